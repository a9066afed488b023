"""A text and what is known about it. Offsets count code points, and ends are exclusive."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path
from typing import Any

from rdflib import URIRef

from sanaphor.correction import Correction

Span = tuple[int, int]
WordSpan = tuple[int, int]
"""The indexes of a first and a last word, both included."""

AUDIENCE = "*"
"""The `Speech.listener` of a letter to several people."""


class Kind(StrEnum):
    """Whether a mention is a proper name, a phrase with a common noun, or a pronoun."""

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
    CORRECTION = "correction"
    """With no link, it says that the mention's cluster is no entity of the KB."""


class SpeechKind(StrEnum):
    QUOTATION = "quotation"
    TURN = "turn"
    """One speaker's turn in a transcript or a chat."""
    LETTER = "letter"
    """The body of a letter, or of one message in a thread."""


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
    """The token's cells in a CoNLL-2012 file, or its lines in a CoNLL-U file, kept to be written back."""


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
class Speech:
    """A stretch of text that one speaker says or writes. A quotation may lie inside a turn or a letter."""

    begin: int
    end: int
    kind: SpeechKind = SpeechKind.QUOTATION
    speaker: Span | None = None
    """A mention of the speaker, or None where the text leaves that unsure."""
    voice: str = field(default="", compare=False, repr=False)
    """A key that all the turns or messages of one speaker share."""
    names: tuple[Span, ...] = field(default=(), compare=False, repr=False)
    """Where a label, a header or a signature names the speaker."""
    addressees: tuple[Span, ...] = field(default=(), compare=False, repr=False)
    """Where a header or a greeting names the one person who is addressed."""
    listener: str = field(default="", compare=False, repr=False)
    """The voice that it answers or questions, where the layout shows that, or else `AUDIENCE`."""


@dataclass(frozen=True, slots=True)
class Constraint:
    """The mentions at `a` and `b` belong together, or apart, whatever the model thinks.

    Where they belong together, `a` follows `b`, and chooses no antecedent of its own.
    """

    a: Span
    b: Span
    together: bool
    reason: str
    """A clause for explanations: "that is who speaks"."""
    is_correction: bool = False
    """A user's correction outranks all else. Any other constraint gives way to what contradicts it."""


@dataclass(frozen=True, slots=True)
class Candidate:
    """An entity that a name may refer to."""

    entity: URIRef
    count: int = 0
    """How often the name links to the entity in the KB's sources."""
    exact: bool = False
    """Whether the name is the entity's label, or the label of a redirect to it."""
    probability: float | None = None
    """The probability that the mention refers to this entity, if the linker gives one."""
    reasons: tuple[tuple[str, float], ...] = ()
    """The strongest reasons for it and against it: each a sentence, and what it adds to the log odds."""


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
    is_prominent: bool = False
    """Whether it is among Wikipedia's vital articles, however few links to it the KB has counted."""
    own_names: tuple[str, ...] = ()
    """The names that the user's own files give it."""
    description: str = ""
    """What the user's own files say of it: their texts, and the names of what it is related to."""


@dataclass(frozen=True, slots=True)
class Facts:
    """The part of the KB that concerns one document."""

    candidates: Mapping[str, tuple[Candidate, ...]] = field(default_factory=dict)
    """The candidates of each name that was looked up, the most linked first."""
    senses: Mapping[str, tuple[Sense, ...]] = field(default_factory=dict)
    """The senses of each noun that was looked up."""
    entities: Mapping[URIRef, Entity] = field(default_factory=dict)
    ancestors: Mapping[URIRef, frozenset[URIRef]] = field(default_factory=dict)
    """Each class's superclasses and equivalent classes, and the class itself."""
    disjoint: Mapping[URIRef, frozenset[URIRef]] = field(default_factory=dict)
    """The classes that are declared to share no member with a class."""
    coarse: Mapping[URIRef, URIRef] = field(default_factory=dict)
    """For each upper class, the class that stands for it in the output."""


@dataclass(frozen=True)
class Mention:
    """A phrase that refers to something.

    `entity`, `types` and `confidence` are the results, and follow from the whole cluster.
    The fields that take no part in comparison are working data, and are not written or stored.

    >>> mention = nlp.annotate("Hosni Mubarak resigned. He left.").mentions[1]
    >>> mention.text, mention.span, str(mention.entity)
    ('He', (24, 26), 'http://dbpedia.org/resource/Hosni_Mubarak')
    """

    begin: int
    end: int
    text: str
    kind: Kind | None = None
    entity: URIRef | None = None
    types: tuple[URIRef, ...] = ()
    """The most specific classes, then the coarse one."""
    confidence: float | None = None
    """The probability, to two decimals, that `entity` is right. It includes doubt about the cluster."""
    own_link: URIRef | None = None
    """The link of this mention by itself, before its cluster is considered."""
    link_source: LinkSource | None = None
    given: bool = False
    """Whether the input marked this span."""
    given_cluster: str | None = None
    """The input's id for the cluster that it put this mention in."""
    cluster_confidence: float | None = None
    """The probability that it refers to the same thing as its cluster's first name, or else first mention."""
    roles: tuple[str, ...] = ()
    """What the text calls the person or organisation here: "harbour master"."""
    page: int | None = None
    """The number, from 1, of the page on which it begins, if the file has pages."""

    head: int | None = field(default=None, compare=False, repr=False)
    """Index in `Document.tokens` of the head word."""
    name: Span | None = field(default=None, compare=False, repr=False)
    """The proper name itself: "Ada King" in "the poet Ada King's"."""
    category: str = field(default="", compare=False, repr=False)
    """The kind of thing that it refers to, by the front end: "person", "place", "organization", "time"..."""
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
    apposed: Span | None = field(default=None, compare=False, repr=False)
    """The description that stands beside the name: "the mayor" in "the mayor, Tom Blake"."""
    persons: tuple[str, ...] = field(default=(), compare=False, repr=False)
    """For a person's name, the fullest name of each person in the text whom it can mean."""
    known_gender: Gender | None = field(default=None, compare=False, repr=False)
    """The gender of the person in the KB who usually goes by this name."""
    is_defined: bool = field(default=False, compare=False, repr=False)
    """Whether it is a term or an acronym that the text defines, and so no name to look up."""

    @property
    def span(self) -> Span:
        return self.begin, self.end


def changed(mention: Mention, /, **fields: Any) -> Mention:
    """Return a copy of a mention with other values, ten times as fast as `dataclasses.replace` does."""
    values = mention.__dict__.copy()
    values.update(fields)
    assert len(values) == len(mention.__dict__), f"not all of {set(fields)} are fields of a mention"
    copy = object.__new__(Mention)
    object.__setattr__(copy, "__dict__", values)
    return copy


@dataclass(frozen=True, slots=True)
class Cluster:
    """The mentions of one thing, in the order of the text. A mention that stands alone is a cluster too.

    >>> cluster = nlp.annotate("Hosni Mubarak resigned. He left.").clusters[0]
    >>> cluster.label, [mention.text for mention in cluster.mentions]
    ('Hosni Mubarak', ['Hosni Mubarak', 'He'])
    """

    mentions: tuple[Mention, ...]
    label: str = ""
    entity: URIRef | None = None
    members: tuple[Span, ...] = ()
    """For a plural that stands for several clusters, the first mention of each of those, in text order."""

    @property
    def roles(self) -> tuple[str, ...]:
        """The roles that its mentions give it, each once."""
        return tuple(dict.fromkeys(role for mention in self.mentions for role in mention.roles))

    @property
    def category(self) -> str:
        """The category that most of its mentions have."""
        if len(self.mentions) == 1:
            return self.mentions[0].category
        categories = [mention.category for mention in self.mentions if mention.category]
        return max(dict.fromkeys(categories), key=categories.count, default="")


@dataclass(frozen=True, slots=True)
class Quotation:
    """Words that someone says or writes: a quotation, a turn of a transcript, or the body of a letter."""

    begin: int
    end: int
    text: str
    kind: SpeechKind
    speaker: Cluster | None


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
    """The thing that an article is about, as its page and the KB describe it. Its tuples are sorted."""

    entity: URIRef
    inferred_type: str = ""
    """The noun that the first sentence defines it by: "college"."""
    names: tuple[str, ...] = ()
    types: tuple[URIRef, ...] = ()
    professions: tuple[str, ...] = ()
    coarse_type: str = ""
    """One of the categories of mentions: "person", "place", "organization"..."""
    gender: Gender | None = None
    plural: bool = False
    first_mention: Span | None = None
    """The first mention of its cluster, or None if the text never mentions it."""


@dataclass(frozen=True, slots=True)
class Versions:
    """The versions of the model (with its linker and classifiers), rules and KB that annotated a text."""

    model: str
    rules: str
    kb: str


@dataclass(frozen=True, slots=True)
class Document:
    """A text with its sentences, and with the clusters of its mentions once it is annotated.

    >>> document = nlp.annotate(sanaphor.Document("Hosni Mubarak resigned. He left.", id="news-1"))
    >>> document.id, len(document.sentences), [cluster.label for cluster in document.clusters]
    ('news-1', 2, ['Hosni Mubarak'])
    """

    text: str
    iri: URIRef | None = None
    """The document's name in RDF, with no fragment. If it is None, one is made from a hash of the text."""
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
    """The other cells of the table row that held the text, such as its author. Any JSON value may occur."""
    title: str = ""
    """The title of the Wikipedia article that the text is. Its main concept is then looked for."""
    sections: tuple[Span, ...] = field(default=(), compare=False, repr=False)
    """An article's sections, each from its heading to the next. The lead is the first."""
    bold_names: tuple[Span, ...] = field(default=(), compare=False, repr=False)
    """The spans that are bold in an article's lead."""
    token_source: str = field(default="", repr=False)
    """What gave the tokens, such as "conll". NIF, JSON and the store hold tokens only where this is set."""
    main_concept: MainConcept | None = None
    """Set by annotating a document that has a title."""
    spare_mentions: tuple[Mention, ...] = field(default=(), compare=False, repr=False)
    """Spans that the front end found and that are in no cluster. The main concept may still take them."""
    model_folder: Path | None = field(default=None, compare=False, repr=False)
    """Where the stages find their weights while the document is annotated. None is the built-in model."""
    speech: tuple[Speech, ...] = ()
    """In the order of the text, an outer one first. No two share a span. See also `quotations`."""
    pages: tuple[Span, ...] = ()
    """The text of each page, where the file has pages. A page with no text has an empty span."""
    constraints: tuple[Constraint, ...] = field(default=(), compare=False, repr=False)
    corrections: tuple[Correction, ...] = field(default=(), compare=False, repr=False)
    """What a user has put right in this text. Annotating obeys them, and a store keeps them apart."""
    min_confidence: float | None = field(default=None, compare=False, repr=False)
    """The least probability at which a link is stated. With None, the model's folder says."""
    word_vectors: Any = field(default=None, compare=False, repr=False)
    """The encoder's vector for each token, as the rows of an array, while the document is annotated."""
    markup: tuple[Span, ...] = field(default=(), compare=False, repr=False)
    """The parts that are no prose, such as Markdown's addresses and code. They are not annotated."""

    def to_dict(self) -> dict[str, Any]:
        """Return the document as its JSON object, made of dicts, lists, strings and numbers alone.

        >>> nlp.annotate("Hosni Mubarak resigned. He left.").to_dict()["clusters"][0]["label"]
        'Hosni Mubarak'
        """
        from sanaphor.formats.tables.plain import document_dict

        return document_dict(self)

    @property
    def quotations(self) -> list[Quotation]:
        """What people say in the text, with who says it."""
        cluster_of = {mention.span: cluster for cluster in self.clusters for mention in cluster.mentions}
        return [
            Quotation(
                s.begin, s.end, self.text[s.begin : s.end], s.kind, s.speaker and cluster_of.get(s.speaker)
            )
            for s in self.speech
        ]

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
    def found_mentions(self) -> list[Mention]:
        """The mentions and the spare mentions, in the order of the text."""
        return sorted((*self.mentions, *self.spare_mentions), key=text_order)

    @property
    def words(self) -> list[str]:
        return [self.text[token.begin : token.end] for token in self.tokens]

    def word(self, index: int) -> str:
        """Return the text of the token with this index."""
        return self.text[self.tokens[index].begin : self.tokens[index].end]

    def grouped(self, groups: Iterable[Iterable[Mention]]) -> Document:
        """Return this document with one cluster for each group that is not empty, all in order."""
        filled = filter(None, map(tuple, groups))
        ordered = (group if len(group) == 1 else tuple(sorted(group, key=text_order)) for group in filled)
        clusters = sorted(ordered, key=lambda mentions: text_order(mentions[0]))
        return replace(self, clusters=tuple(map(Cluster, clusters)))

    def map_mentions(self, change: Callable[[Mention], Mention]) -> Document:
        """Return this document with each mention changed. Spans must stay as they are."""
        clusters = (
            Cluster(tuple(map(change, c.mentions)), c.label, c.entity, c.members) for c in self.clusters
        )
        return replace(self, clusters=tuple(clusters))


def text_order(part: Mention | Speech) -> tuple[int, int]:
    """Return the key that sorts spans by their start, and an outer one before those inside it."""
    return part.begin, -part.end
