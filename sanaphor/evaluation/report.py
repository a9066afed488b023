"""Scores as a table and as JSON."""

import json
from dataclasses import asdict
from typing import Any

from sanaphor.evaluation.coreference import Score, Scores

_METRICS = {
    "muc": "MUC",
    "bcub": "B-cubed",
    "ceafm": "CEAF-m",
    "ceafe": "CEAF-e",
    "blanc": "BLANC",
    "conll": "CoNLL",
    "links": "Links",
}


def score_report(clusters: Scores | None, links: Score | None) -> str:
    lines = [f"{'':<8}{'precision':>10}{'recall':>10}{'F1':>10}"]
    for name, score in _figures(clusters, links).items():
        values = score.values() if isinstance(score, dict) else [score]
        lines.append(f"{_METRICS[name]:<8}{''.join(f'{value:>10.2f}' for value in values):>30}")
    return "\n".join(lines) + "\n"


def score_json(clusters: Scores | None, links: Score | None) -> str:
    return json.dumps(_figures(clusters, links), indent=2) + "\n"


def _figures(clusters: Scores | None, links: Score | None) -> dict[str, Any]:
    figures = asdict(clusters) | {"conll": clusters.conll} if clusters else {}
    return figures | {"links": asdict(links)} if links else figures
