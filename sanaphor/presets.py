"""The stages that each choice of rules, linker and front end stands for."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from sanaphor.analysis.frontend import FrontEnd
from sanaphor.document import Document, MainConcept
from sanaphor.given import only_given
from sanaphor.knowledge.kb.lookup import Lookup
from sanaphor.knowledge.linkers import Linker, default, linker_named, paper
from sanaphor.knowledge.results import with_one_cluster_per_entity
from sanaphor.knowledge.spans.known_names import correct_spans
from sanaphor.main_concept.features import DEFAULT_METHOD, PAPER_METHOD
from sanaphor.main_concept.sieve import marked_by_name, sieve
from sanaphor.reasoning.engine import without_unused_descriptions
from sanaphor.reasoning.rules import load_rules


def _unchanged(document: Document, *_: object) -> Document:
    return document


@dataclass(frozen=True, slots=True, kw_only=True)
class Preset:
    """The stages that differ between presets, in the order in which they run."""

    correct_spans: Callable[[Document, Lookup], Document]
    keep_given_clusters: Callable[[Document], Document]
    """Runs in place of the front end's clustering, where the input has clusters."""
    drop_unused_mentions: Callable[[Document], Document]
    link: Linker
    find_main_cluster: Callable[[Document, MainConcept], Document]
    settle_links: Callable[[Document], Document] = _unchanged


_DEFAULT = Preset(
    correct_spans=correct_spans,
    keep_given_clusters=partial(only_given, add_missed_names=True),
    drop_unused_mentions=partial(without_unused_descriptions, rule_set=load_rules("default")),
    link=default.link,
    find_main_cluster=partial(sieve, method=DEFAULT_METHOD),
    settle_links=with_one_cluster_per_entity,
)
PRESETS = {
    "default": _DEFAULT,
    "paper": Preset(
        correct_spans=_unchanged,
        keep_given_clusters=partial(only_given, add_missed_names=False),
        drop_unused_mentions=_unchanged,
        link=paper.link,
        find_main_cluster=partial(sieve, method=PAPER_METHOD),
    ),
    "none": replace(
        _DEFAULT, correct_spans=_unchanged, find_main_cluster=marked_by_name, settle_links=_unchanged
    ),
}
"""Each preset runs the rules in the folder of its name under `queries/rules/`."""


def preset_for(rules: str, linker: str | Linker | None, has_added_rules: bool) -> Preset:
    """Return the preset of that name, adapted to the user's own linker and rules."""
    preset = PRESETS[rules]
    if linker:
        preset = replace(preset, link=linker_named(linker) if isinstance(linker, str) else linker)
    # Another linker, or a user's rule, may use any mention.
    uses_any_mention = has_added_rules or preset.link is not default.link
    return replace(preset, drop_unused_mentions=_unchanged) if uses_any_mention else preset


def front_end_named(name: str, model: Path | None) -> FrontEnd:
    """Load the front end "builtin" or "stanza", with the model in that folder or else the built-in one."""
    if name == "builtin":
        from sanaphor.analysis.builtin.front_end import BuiltinFrontEnd

        return BuiltinFrontEnd(model)
    if name == "stanza":
        from sanaphor.analysis.stanza_front_end import StanzaFrontEnd

        return StanzaFrontEnd(model)
    raise ValueError(f"there is no front end {name!r}; choose builtin or stanza")
