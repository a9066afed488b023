"""The order of the stages."""

import re
from dataclasses import dataclass, replace
from pathlib import Path
from threading import Lock

from rdflib import URIRef

from sanaphor.analysis.frontend import FrontEnd, front_end_named
from sanaphor.document import Cluster, Document, Mention, Versions
from sanaphor.given import as_given, only_given
from sanaphor.knowledge.kb.lookup import Lookup
from sanaphor.knowledge.kb.protocol import KnowledgeBase
from sanaphor.knowledge.linkers import Linker, linker_named
from sanaphor.knowledge.results import with_results
from sanaphor.knowledge.roles import with_roles
from sanaphor.knowledge.spans.hyperlinks import with_hyperlinks
from sanaphor.knowledge.spans.known_names import correct_spans
from sanaphor.main_concept.classifier import classifier_name, shipped_classifier
from sanaphor.main_concept.profile import with_profile
from sanaphor.main_concept.sieve import marked_by_name, sieve
from sanaphor.reasoning.engine import apply_rules
from sanaphor.reasoning.idle import without_idle_mentions
from sanaphor.reasoning.rules import load_rules

LONGEST_TEXT = 5_000_000
"""In characters: half as much again as War and Peace."""
LONGEST_PHRASE = 1_000

_SURROGATE = re.compile(r"[\ud800-\udfff]")


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    rules: str = "default"
    add_rules: Path | None = None
    linker: str | Linker | None = None
    """By default, the paper's for the paper's rules, and ours for the others."""
    recluster: bool = False
    model: Path | None = None
    frontend: str = "builtin"


class Pipeline:
    """Annotates documents. It never writes, and threads may share it."""

    def __init__(self, settings: Settings, kb: KnowledgeBase) -> None:
        self._settings, self._kb = settings, kb
        self._rules = load_rules(settings.rules, settings.add_rules)
        linker = settings.linker or ("paper" if settings.rules == "paper" else "default")
        self._linker = linker_named(linker) if isinstance(linker, str) else linker
        self._skips_idle_mentions = (
            linker == "default" and settings.rules != "paper" and not settings.add_rules
        )
        self._links_roles = linker == "default"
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
        return self.conclude(self._sieved(self.prepare(document)))

    def prepare(self, document: Document) -> Document:
        """The stages before the sieve: mentions, clusters, links, and the main concept's profile."""
        return self._prepare(document, self._settings.recluster)

    def _prepare(self, document: Document, recluster: bool) -> Document:
        check_text(document)
        document = replace(as_given(document, recluster), model_folder=self._settings.model)
        has_clusters = any(mention.given_cluster is not None for mention in document.mentions)
        reading = self._front_end.read(document)
        document = with_hyperlinks(reading.document, self._lookup)
        if self._settings.rules == "default":
            document = correct_spans(document, self._lookup)
        found = document
        if has_clusters:
            document = only_given(document, and_missed=self._settings.rules != "paper")
        else:
            document = reading.resolve(document)
        if self._skips_idle_mentions:
            document = without_idle_mentions(document)
        if not document.title.strip():
            return self._link(self._lookup.with_facts(document))
        held = {mention.span for mention in document.mentions}
        spare = tuple(mention for mention in found.mentions if mention.span not in held)
        document = replace(document, facts=self._lookup.with_facts(found).facts, spare_mentions=spare)
        return with_profile(self._link(document), self._lookup)

    def _link(self, document: Document) -> Document:
        if not isinstance(linked := self._linker(document), Document):
            raise ValueError(f"the linker returned {type(linked).__name__}; make it return the Document")
        return linked

    def _sieved(self, document: Document) -> Document:
        if document.main_concept is None:
            return document
        if self._settings.rules == "none":
            return marked_by_name(document, document.main_concept)
        classifier = shipped_classifier(classifier_name(self._settings.rules, document))
        return sieve(document, document.main_concept, classifier)

    def conclude(self, document: Document) -> Document:
        """The stages after the sieve: the rules, and each cluster's entity and types."""
        document = with_results(apply_rules(document, self._rules, self._kb.statements))
        if self._links_roles:
            document = with_roles(document, self._lookup)
        return replace(
            document, versions=Versions(self._front_end.version, self._rules.version, self._kb.version)
        )

    def link(self, text: str, context: str | None = None) -> Mention:
        """Link and type a phrase, as it first occurs in `context` or else as its heading.

        Raises ValueError if the phrase is blank or too long.
        """
        _check(text, LONGEST_PHRASE, "the phrase")
        if not (phrase := text.strip()):
            raise ValueError("the phrase is blank; give a name or a description")
        # "Jordan" after "Michael" is no occurrence of the name "Jordan".
        uses = list(re.finditer(rf"(?<!\w){re.escape(phrase)}(?!\w)", context or ""))
        found = next((use for use in uses if not _continues_name(use)), uses[0] if uses else None)
        whole, begin = (found.string, found.start()) if found else (f"{phrase}\n\n{context or ''}", 0)
        given = Mention(begin, begin + len(phrase), phrase, given=True)
        document = self.conclude(
            self._prepare(Document(whole, clusters=(Cluster((given,)),)), recluster=False)
        )
        return next(mention for mention in document.mentions if mention.span == given.span)

    def types(self, text: str, context: str | None = None) -> tuple[URIRef, ...]:
        return self.link(text, context).types


def _continues_name(use: re.Match[str]) -> bool:
    before, after = use.string[max(use.start() - 30, 0) : use.start()], use.string[use.end() : use.end() + 2]
    return bool(re.search(r"[A-Z]\w+ $", before) or re.match(r" [A-Z]", after))


def check_text(document: Document) -> None:
    """Raise the ValueError that annotating this text would raise, before any work is done."""
    _check(document.text, LONGEST_TEXT, str(document.iri or "the text"))
    _check(document.title, LONGEST_PHRASE, "the title")


def _check(text: str, limit: int, name: str) -> None:
    if len(text) > limit:
        raise ValueError(
            f"{name} has {len(text):,} characters, and the limit is {limit:,}; cut it into parts"
        )
    if broken := _SURROGATE.search(text):
        raise ValueError(
            f"{name} has a lone surrogate at offset {broken.start()}; decode it with its own encoding"
        )
