"""The order of the stages."""

import re
from dataclasses import dataclass, replace
from pathlib import Path
from threading import Lock

from rdflib import URIRef

from sanaphor.analysis.frontend import FrontEnd, front_end_named
from sanaphor.document import Cluster, Document, LinkSource, Mention, Versions
from sanaphor.knowledge.kb import KnowledgeBase
from sanaphor.knowledge.linkers import linker_named
from sanaphor.knowledge.lookup import Lookup
from sanaphor.knowledge.names import correct_spans
from sanaphor.knowledge.results import concluded, with_results
from sanaphor.reasoning.engine import apply_rules
from sanaphor.reasoning.rules import load_rules

LONGEST_TEXT = 5_000_000
"""In characters: half as much again as War and Peace."""
LONGEST_PHRASE = 1_000

_SURROGATE = re.compile(r"[\ud800-\udfff]")


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    rules: str = "default"
    add_rules: Path | None = None
    linker: str | None = None
    """By default, the paper's for the paper's rules, and ours for the others."""
    recluster: bool = False
    model: Path | None = None
    frontend: str = "builtin"


class Pipeline:
    """Annotates documents. It never writes, and threads may share it."""

    def __init__(self, settings: Settings, kb: KnowledgeBase) -> None:
        self._settings, self._kb = settings, kb
        self._rules = load_rules(settings.rules, settings.add_rules)
        self._link = linker_named(settings.linker or ("paper" if settings.rules == "paper" else "default"))
        self._lookup = Lookup(kb)
        self._loading = Lock()
        self._loaded: FrontEnd | None = None

    @property
    def _front_end(self) -> FrontEnd:
        """Loaded at its first use: a command that only queries never pays for it."""
        with self._loading:
            self._loaded = self._loaded or front_end_named(self._settings.frontend, self._settings.model)
            return self._loaded

    def annotate(self, document: Document) -> Document:
        """Raises ValueError for a text of more than `LONGEST_TEXT` characters."""
        check_text(document)
        document = _as_given(document, self._settings.recluster)
        has_clusters = any(mention.given_cluster is not None for mention in document.mentions)
        reading = self._front_end.read(document)
        document = reading.document
        if self._settings.rules == "default":
            document = correct_spans(document, self._lookup)
        if has_clusters:
            document = _given_and_names(document, with_names=self._settings.rules != "paper")
        else:
            document = reading.resolve(document)
        document = self._link(self._lookup.with_facts(document))
        document = with_results(apply_rules(document, self._rules, self._kb.statements))
        return replace(
            document, versions=Versions(self._front_end.version, self._rules.version, self._kb.version)
        )

    def link(self, text: str) -> Mention:
        """Link and type a phrase that stands alone. Raises ValueError if it is blank or too long."""
        _check(text, LONGEST_PHRASE, "the phrase")
        if not text.strip():
            raise ValueError("the phrase is blank; give a name or a description")
        begin, end = len(text) - len(text.lstrip()), len(text.rstrip())
        phrase = Mention(begin, end, text[begin:end], given=True)
        document = self._front_end.read(Document(text, clusters=(Cluster((phrase,)),))).document
        document = self._link(self._lookup.with_facts(_given_and_names(document, with_names=False)))
        return concluded(document, document.clusters[0]).mentions[0]

    def types(self, text: str) -> tuple[URIRef, ...]:
        return self.link(text).types


def check_text(document: Document) -> None:
    """Raise the ValueError that annotating this text would raise, before any work is done."""
    _check(document.text, LONGEST_TEXT, str(document.iri or "the text"))


def _check(text: str, limit: int, name: str) -> None:
    if len(text) > limit:
        raise ValueError(
            f"{name} has {len(text):,} characters, and the limit is {limit:,}; cut it into parts"
        )
    if broken := _SURROGATE.search(text):
        raise ValueError(
            f"{name} has a lone surrogate at offset {broken.start()}; decode it with its own encoding"
        )


def _as_given(document: Document, recluster: bool) -> Document:
    """Return what the input gave, and none of what an earlier run added.

    In a document that we did not annotate, every mention counts as given.
    """
    groups: dict[object, list[Mention]] = {}
    for number, cluster in enumerate(document.clusters):
        for mention in cluster.mentions:
            if not mention.given and document.versions is None:
                label = str(number) if len(cluster.mentions) > 1 else None
                mention = replace(mention, given=True, given_cluster=label)
            has_link = mention.own_link and mention.link_source is not LinkSource.LINKER
            if not mention.given or (recluster and not has_link):
                continue
            if not has_link:
                mention = replace(
                    mention, entity=None, types=(), confidence=None, own_link=None, link_source=None
                )
            if recluster:
                mention = replace(mention, given_cluster=None)
            groups.setdefault(mention.given_cluster or mention.span, []).append(mention)
    return replace(document.grouped(groups.values()), decisions=())


def _given_and_names(document: Document, with_names: bool) -> Document:
    """Keep the input's mentions, and perhaps the names that it missed."""
    given = [mention for mention in document.mentions if mention.given and not mention.inside_name]
    taken = {mention.name for mention in given if not mention.coordinated}
    names: dict[object, Mention] = {}
    for mention in sorted(document.mentions, key=lambda mention: -mention.likelihood) if with_names else ():
        if mention.name and mention.name not in taken and mention.likelihood > 0.5 and not mention.given:
            names.setdefault(mention.name, mention)
    kept = (cluster.mentions for cluster in document.clusters if cluster.mentions[0].given)
    return document.grouped([*kept, *([mention] for mention in names.values())])
