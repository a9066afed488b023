"""Scores as a table and as JSON."""

import json
from dataclasses import asdict

from sanaphor.evaluation.coreference import Scores

_METRICS = {"muc": "MUC", "bcub": "B-cubed", "ceafm": "CEAF-m", "ceafe": "CEAF-e", "blanc": "BLANC"}


def score_report(scores: Scores) -> str:
    lines = [f"{'':<8}{'precision':>10}{'recall':>10}{'F1':>10}"]
    for name, score in asdict(scores).items():
        lines.append(f"{_METRICS[name]:<8}" + "".join(f"{value:>10.2f}" for value in score.values()))
    return "\n".join([*lines, f"{'CoNLL':<8}{scores.conll:>30.2f}\n"])


def score_json(scores: Scores) -> str:
    return json.dumps(asdict(scores) | {"conll": scores.conll}, indent=2) + "\n"
