"""A text and what is known about it. Offsets count code points, and ends are exclusive."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path

from rdflib import URIRef

Span = tuple[int, int]
WordSpan = tuple[int, int]
"""The indexes of a first and a last word, both included."""


class Kind(StrEnum):
    """How a mention refers."""

    NAME = "name"
    DESCRIPTION = "description"
    PRONOUN = "pronoun"


class Gender(StrEnum):
    MALE = "male"
    FEMALE = "female"


class LinkSource(StrEnum):
    """Where a mention's own link came from. Only the linker's links may be overruled."""

    LINKER = "linker"
    HYPERLINK = "hyperlink"
    INPUT = "input"


class Action(StrEnum):
    """The phases of the rules, in the order in which they run."""

    SPLIT = "split"
    ATTACH = "attach"
    MERGE = "merge"


@dataclass(frozen=True, slots=True)
class Token:
    begin: int
    end: int
    pos: str = ""
    """Universal Dependencies part of speech."""
    tag: str = ""
    """Penn Treebank tag."""
    head: int | None = None
    """Index in `Document.tokens` of the governing word. A root has its own index."""
    relation: str = ""
    columns: tuple[str, ...] = ()
    """Kept to be written back: the token's cells in a CoNLL-2012 file, or its lines in a CoNLL-U file."""


@dataclass(frozen=True, slots=True)
class Sentence:
    begin: int
    end: int
    speaker: str = ""


@dataclass(frozen=True, slots=True)
class Hyperlink:
    begin: int
    end: int
    target: URIRef


@dataclass(frozen=True, slots=True)
class Candidate:
    """An entity that a name may refer to."""

    entity: URIRef
    count: int = 0
    """How often the name links to the entity in the KB's sources."""
    exact: bool = False
    """Whether the name is the entity's label, or the label of a redirect to it."""
    probability: float | None = None
    """That the mention refers to this entity, where the linker weighs its candidates."""
    reasons: tuple[tuple[str, float], ...] = ()
    """What counted for it (above 0) and against it, in words and in log odds, weightiest first."""


@dataclass(frozen=True, slots=True)
class Sense:
    """A class that a noun may stand for."""

    type: URIRef
    is_label: bool = True
    """Whether the noun is the class's name, and not just a way to describe its members."""
    is_usual: bool = False


@dataclass(frozen=True, slots=True)
class Entity:
    """What the KB says of an entity."""

    label: str = ""
    types: tuple[URIRef, ...] = ()
    gender: Gender | None = None
    link_count: int = 0
    is_common_noun: bool = False
    """Whether it is a concept, such as algebra, and not a thing with a proper name."""


@dataclass(frozen=True, slots=True)
class Facts:
    """The part of the KB that concerns one document."""

    candidates: Mapping[str, tuple[Candidate, ...]] = field(default_factory=dict)
    """For each name that was looked up, most linked first."""
    senses: Mapping[str, tuple[Sense, ...]] = field(default_factory=dict)
    """For each noun that was looked up."""
    entities: Mapping[URIRef, Entity] = field(default_factory=dict)
    ancestors: Mapping[URIRef, frozenset[URIRef]] = field(default_factory=dict)
    """Each class's superclasses and equivalent classes, and the class itself."""
    disjoint: Mapping[URIRef, frozenset[URIRef]] = field(default_factory=dict)
    """The classes that are declared to share no member with a class."""
    coarse: Mapping[URIRef, URIRef] = field(default_factory=dict)
    """For each upper class, the class that stands for it in the output."""


@dataclass(frozen=True, slots=True)
class Mention:
    """A phrase that refers to something.

    `entity`, `types` and `confidence` are the results, and follow from the whole cluster.
    The fields that take no part in comparison are working data, and are not written or stored.
    """

    begin: int
    end: int
    text: str
    kind: Kind | None = None
    entity: URIRef | None = None
    types: tuple[URIRef, ...] = ()
    """The most specific classes, then the coarse one."""
    confidence: float | None = None
    """Of `entity`, doubt about the cluster included; rounded to two decimals."""
    own_link: URIRef | None = None
    """The link that this mention earned alone."""
    link_source: LinkSource | None = None
    given: bool = False
    """Whether the input marked this span."""
    given_cluster: str | None = None
    """The input's id for the cluster that it put this mention in."""

    head: int | None = field(default=None, compare=False, repr=False)
    """Index in `Document.tokens` of the head word."""
    name: Span | None = field(default=None, compare=False, repr=False)
    """The proper name itself: "Ada King" in "the poet Ada King's"."""
    category: str = field(default="", compare=False, repr=False)
    """What the front end takes it for: "person", "place", "organization", "time"..."""
    coordinated: bool = field(default=False, compare=False, repr=False)
    """Whether it lists several things: "France and Spain"."""
    inside_name: bool = field(default=False, compare=False, repr=False)
    """Whether it is only a part of a longer name."""
    likelihood: float = field(default=1.0, compare=False, repr=False)
    """The front end's probability that the span is a mention."""
    candidates: tuple[Candidate, ...] = field(default=(), compare=False, repr=False)
    own_confidence: float = field(default=1.0, compare=False, repr=False)
    own_types: tuple[URIRef, ...] = field(default=(), compare=False, repr=False)
    """The classes that a description names: singer for "the singer"."""
    antecedents: tuple[tuple[Span, float], ...] = field(default=(), compare=False, repr=False)
    """The front end's best few antecedents with their probabilities, best first."""

    @property
    def span(self) -> Span:
        return self.begin, self.end


@dataclass(frozen=True, slots=True)
class Cluster:
    """The mentions of one thing, in the order of the text. A mention that stands alone is a cluster too."""

    mentions: tuple[Mention, ...]
    label: str = ""
    entity: URIRef | None = None

    @property
    def category(self) -> str:
        """The category that most of its mentions have."""
        categories = [mention.category for mention in self.mentions if mention.category]
        return max(dict.fromkeys(categories), key=categories.count, default="")


@dataclass(frozen=True, slots=True)
class Decision:
    """A change that a rule made to the clusters of the mentions at `a` and `b`."""

    action: Action
    rule: str
    """The rule's file, without its extension: "default/merge/same-entity"."""
    a: Span
    b: Span
    evidence: str


@dataclass(frozen=True, slots=True)
class MainConcept:
    """What an article is about, by its page and by the KB. Its tuples are sorted."""

    entity: URIRef
    inferred_type: str = ""
    """The noun that the first sentence defines it by: "college"."""
    names: tuple[str, ...] = ()
    """Its name variants."""
    types: tuple[URIRef, ...] = ()
    professions: tuple[str, ...] = ()
    coarse_type: str = ""
    """One of the categories of mentions: "person", "place", "organization"..."""
    gender: Gender | None = None
    plural: bool = False
    first_mention: Span | None = None
    """Of its cluster, if the text mentions it at all."""


@dataclass(frozen=True, slots=True)
class Versions:
    """What annotated a document."""

    model: str
    rules: str
    kb: str


@dataclass(frozen=True, slots=True)
class Document:
    text: str
    iri: URIRef | None = None
    """Has no fragment. Where it is missing, a hash of the text stands in."""
    id: str = ""
    """The document's id inside its file, where the format has one."""
    sentences: tuple[Sentence, ...] = ()
    clusters: tuple[Cluster, ...] = ()
    """In the order of their first mentions. No two mentions of a document share a span."""
    decisions: tuple[Decision, ...] = ()
    versions: Versions | None = None
    tokens: tuple[Token, ...] = field(default=(), compare=False, repr=False)
    hyperlinks: tuple[Hyperlink, ...] = field(default=(), compare=False, repr=False)
    paragraphs: tuple[Span, ...] = field(default=(), compare=False, repr=False)
    facts: Facts = field(default_factory=Facts, compare=False, repr=False)
    columns: Mapping[str, object] = field(default_factory=dict, hash=False)
    """What else a table's row says of the text, such as its author: strings, or any values of JSON."""
    title: str = ""
    """The title of the Wikipedia article that the text is. Its main concept is then looked for."""
    sections: tuple[Span, ...] = field(default=(), compare=False, repr=False)
    """Each from its heading to the next heading. The lead is the first."""
    bold_names: tuple[Span, ...] = field(default=(), compare=False, repr=False)
    """What an article's lead sets in bold."""
    token_source: str = field(default="", repr=False)
    """What gave the tokens, such as "conll". NIF, JSON and the store hold tokens only where this is set."""
    main_concept: MainConcept | None = None
    """Set by annotating a document that has a title."""
    spare_mentions: tuple[Mention, ...] = field(default=(), compare=False, repr=False)
    """Spans that the front end found and no cluster holds. The main concept may yet claim them."""
    model_folder: Path | None = field(default=None, compare=False, repr=False)
    """Where the stages find their weights while the document is annotated. None is the built-in model."""

    @property
    def main_cluster(self) -> Cluster | None:
        """The mentions of the main concept."""
        first = self.main_concept and self.main_concept.first_mention
        return next((c for c in self.clusters if c.mentions[0].span == first), None) if first else None

    @property
    def mentions(self) -> list[Mention]:
        """Every mention, in the order of the text."""
        return sorted((m for cluster in self.clusters for m in cluster.mentions), key=text_order)

    @property
    def words(self) -> list[str]:
        return [self.text[token.begin : token.end] for token in self.tokens]

    def word(self, index: int) -> str:
        """Return the text of the token with this index."""
        return self.text[self.tokens[index].begin : self.tokens[index].end]

    def grouped(self, groups: Iterable[Iterable[Mention]]) -> Document:
        """Return this document with one cluster for each group that is not empty, all in order."""
        ordered = (tuple(sorted(group, key=text_order)) for group in groups)
        clusters = sorted(filter(None, ordered), key=lambda mentions: text_order(mentions[0]))
        return replace(self, clusters=tuple(map(Cluster, clusters)))

    def map_mentions(self, change: Callable[[Mention], Mention]) -> Document:
        """Return this document with each mention changed. Spans must stay as they are."""
        clusters = (Cluster(tuple(map(change, c.mentions)), c.label, c.entity) for c in self.clusters)
        return replace(self, clusters=tuple(clusters))


def text_order(mention: Mention) -> tuple[int, int]:
    """Sort key: by start, and an outer mention before those that it holds."""
    return mention.begin, -mention.end
