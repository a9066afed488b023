"""Run the stages on a document, in their order."""

import re
from dataclasses import dataclass, replace
from pathlib import Path
from threading import Lock

from rdflib import URIRef

from sanaphor.analysis.clustering.confidence import with_cluster_confidences
from sanaphor.analysis.clustering.decoder import with_clusters
from sanaphor.analysis.clustering.plurals import with_plural_members
from sanaphor.analysis.frontend import FrontEnd
from sanaphor.analysis.references.appositions import with_appositions
from sanaphor.analysis.references.defined_terms import with_defined_terms
from sanaphor.analysis.references.epithets import with_epithets
from sanaphor.analysis.references.former_and_latter import with_former_and_latter
from sanaphor.analysis.references.inverted_names import with_inverted_names
from sanaphor.analysis.references.namings import with_namings
from sanaphor.analysis.references.persons import with_persons
from sanaphor.analysis.references.repeated_roles import with_repeated_roles
from sanaphor.analysis.speech.speakers import with_speakers
from sanaphor.analysis.speech.structure import with_speech
from sanaphor.corrected import with_corrections, without_refused_links
from sanaphor.document import Cluster, Document, Mention, Versions
from sanaphor.given import as_given
from sanaphor.knowledge.genders import with_known_genders
from sanaphor.knowledge.kb.lookup import Lookup
from sanaphor.knowledge.kb.protocol import KnowledgeBase
from sanaphor.knowledge.linkers import Linker
from sanaphor.knowledge.results import with_results
from sanaphor.knowledge.roles import with_roles
from sanaphor.knowledge.spans.hyperlinks import with_hyperlinks
from sanaphor.main_concept.profile import with_profile
from sanaphor.markup import annotated_without_markup
from sanaphor.models import load_model
from sanaphor.presets import PRESETS, front_end_named, preset_for
from sanaphor.reasoning.engine import apply_rules
from sanaphor.reasoning.rules import load_rules

LONGEST_TEXT = 5_000_000
"""In characters. War and Peace has two thirds as many."""
LONGEST_PHRASE = 1_000

_SURROGATE = re.compile(r"[\ud800-\udfff]")


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    """How to annotate. Each field is an option of `sanaphor annotate`."""

    rules: str = "default"
    add_rules: Path | None = None
    linker: str | Linker | None = None
    """A name or a function. With None, the linker is the one that goes with the rules."""
    recluster: bool = False
    model: Path | None = None
    frontend: str = "builtin"
    min_confidence: float | None = None
    """The least probability at which a link is stated. With None, it is the one that the model was given."""

    def __post_init__(self) -> None:
        if not 0 <= (self.min_confidence or 0) <= 1:
            raise ValueError(f"the least confidence is {self.min_confidence}; give a probability from 0 to 1")


class Pipeline:
    """Annotates documents. It never writes, threads may share it, and it pickles if its KB does."""

    def __init__(self, settings: Settings, kb: KnowledgeBase) -> None:
        self._settings, self._kb = settings, kb
        self._rules = load_rules(settings.rules, settings.add_rules)
        self._preset = preset_for(settings.rules, settings.linker, bool(settings.add_rules))
        self._lookup = Lookup(kb)
        self._loading = Lock()
        self._loaded: FrontEnd | None = None

    def __reduce__(self) -> tuple[object, ...]:
        return Pipeline, (self._settings, self._kb)

    @property
    def _front_end(self) -> FrontEnd:
        """The front end is loaded at its first use, so a command that only queries starts quickly."""
        with self._loading:
            self._loaded = self._loaded or front_end_named(self._settings.frontend, self._settings.model)
            return self._loaded

    @property
    def versions(self) -> Versions:
        """What each result records. Settings that could change a result change the versions too."""
        settings = self._settings
        # The network is not loaded for this, since a run that finds nothing new needs no more.
        model = (
            load_model(settings.model).version if settings.frontend == "builtin" else self._front_end.version
        )
        if settings.linker and self._preset.link is not PRESETS[settings.rules].link:
            link = self._preset.link
            model += f"+linker-{link.__module__}:{getattr(link, '__name__', type(link).__name__)}"
        if settings.min_confidence is not None:
            model += f"+least-{settings.min_confidence}"
        return Versions(model, self._rules.version + "+added" * bool(settings.add_rules), self._kb.version)

    def annotate(self, document: Document) -> Document:
        """Run every stage. Raises ValueError for a text of more than `LONGEST_TEXT` characters."""
        check_text(document)
        return annotated_without_markup(self._annotate, document)

    def _annotate(self, document: Document) -> Document:
        document = self.prepare(document)
        if document.main_concept:
            document = self._preset.find_main_cluster(document, document.main_concept)
        return self.conclude(document)

    def prepare(self, document: Document) -> Document:
        """Run the first stages: mentions, clusters, links, and the profile of an article's main concept."""
        return self._prepare(as_given(document, self._settings.recluster))

    def _prepare(self, document: Document) -> Document:
        document = self.before_clustering(document)
        if document.corrections or not _has_given_clusters(document):
            document = with_clusters(document)
        return self.linked(document)

    def before_clustering(self, document: Document) -> Document:
        """Find the mentions and their antecedents, and what the wording settles about them."""
        preset, lookup, settings = self._preset, self._lookup, self._settings
        document = replace(document, model_folder=settings.model, min_confidence=settings.min_confidence)
        reading = self._front_end.read(with_speech(document))
        found = preset.correct_spans(with_hyperlinks(with_inverted_names(reading.document), lookup), lookup)
        has_clusters = _has_given_clusters(document)
        document = preset.keep_given_clusters(found) if has_clusters else reading.resolve(found)
        document = with_repeated_roles(with_defined_terms(with_appositions(document)))
        document = with_corrections(with_speakers(document))
        document = with_former_and_latter(with_namings(with_persons(document)))
        document = with_known_genders(with_epithets(document), lookup)
        if has_clusters:
            document = preset.keep_given_clusters(document)
        # An article's main concept may claim any span that was found.
        return replace(document, spare_mentions=tuple(found.mentions)) if document.title.strip() else document

    def linked(self, document: Document) -> Document:
        """Link the mentions of a clustered document, and make the profile of an article's main concept."""
        document = self._preset.drop_unused_mentions(document)
        if not document.title.strip():
            return self._link(self._lookup.with_facts(document))
        taken = {s for m in document.mentions for s in (m.span, m.name if m.persons or m.apposed else m.span)}
        spare = tuple(m for m in document.spare_mentions if taken.isdisjoint((m.span, m.name)))
        every_span = document.grouped([mention] for mention in (*document.mentions, *spare))
        document = replace(document, facts=self._lookup.with_facts(every_span).facts, spare_mentions=spare)
        return with_profile(self._link(document), self._lookup)

    def _link(self, document: Document) -> Document:
        if not isinstance(linked := self._preset.link(document), Document):
            raise ValueError(f"the linker returned {type(linked).__name__}; make it return the Document")
        return without_refused_links(linked)

    def conclude(self, document: Document) -> Document:
        """Run the last stages: the rules, each cluster's entity and types, and the roles."""
        document = apply_rules(document, self._rules, self._kb.statements)
        document = with_cluster_confidences(with_plural_members(document))
        document = with_roles(with_results(self._preset.settle_links(document)), self._lookup)
        return replace(document, versions=self.versions, word_vectors=None)

    def link(self, text: str, context: str | None = None) -> Mention:
        """Link and type a phrase where it first occurs in `context`, or else as the heading of `context`.

        Raises ValueError if the phrase is blank or too long.
        """
        _check(text, LONGEST_PHRASE, "the phrase")
        if not (phrase := text.strip()):
            raise ValueError("the phrase is blank; give a name or a description")
        # "Jordan" after "Michael" is no occurrence of the name "Jordan".
        uses = list(re.finditer(rf"(?<!\w){re.escape(phrase)}(?!\w)", context or ""))
        found = min(uses, key=_is_part_of_longer_name, default=None)
        whole, begin = (found.string, found.start()) if found else (f"{phrase}\n\n{context or ''}", 0)
        given = Mention(begin, begin + len(phrase), phrase, given=True)
        check_text(document := Document(whole, clusters=(Cluster((given,)),)))
        document = self.conclude(self._prepare(document))
        return next(mention for mention in document.mentions if mention.span == given.span)

    def types(self, text: str, context: str | None = None) -> tuple[URIRef, ...]:
        """Return the classes that `link` gives the phrase."""
        return self.link(text, context).types


def _has_given_clusters(document: Document) -> bool:
    return any(m.given_cluster is not None for cluster in document.clusters for m in cluster.mentions)


def _is_part_of_longer_name(use: re.Match[str]) -> bool:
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
