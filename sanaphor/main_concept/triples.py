"""What the working graph says of the profile and of the candidates, as Turtle.

Nothing here reads `Mention.given`: a feature must not tell where a candidate came from.
"""

import math
import re
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterator, Sequence

from sanaphor.document import Document, Gender, Kind, MainConcept, Mention, Span
from sanaphor.english import POSSESSIVE_MARKS, PRONOUNS, Pronoun
from sanaphor.main_concept.strings import (
    Similarity,
    content_words,
    fields,
    head_index,
    parts,
    spelled,
)
from sanaphor.rdf.terms import quoted
from sanaphor.reasoning.graph import mention_node

_PARTS = ("sana:span", "sana:head", "sana:upToHead")
_DETERMINERS = frozenset("the this these that those a an".split())
_PLURAL_TAGS = ("NNS", "NNPS")


def personal_pronoun(mention: Mention) -> Pronoun | None:
    return PRONOUNS.get(mention.text.lower()) if mention.kind is Kind.PRONOUN else None


class Triples:
    """`mentions` are those of the graph: the candidates, whose spans are `asked`, and their context."""

    def __init__(
        self, document: Document, concept: MainConcept, mentions: Sequence[Mention], asked: Collection[Span]
    ) -> None:
        self._document, self._concept, self._mentions, self._asked = document, concept, mentions, asked
        self.similarity = Similarity(document.facts)
        self._fields = [(term, text) for term, text in fields(document.title, concept) if spelled(text)]
        self._field_words = frozenset[str]().union(*(content_words(text) for _, text in self._fields))
        self._strings: dict[str, str] = {}
        self._begins = [token.begin for token in document.tokens]
        self._sentence_begins = [sentence.begin for sentence in document.sentences]
        lines = [line.start() for line in re.finditer("^.", document.text, re.MULTILINE)]
        units = {
            "sentence": self._sentence_begins,
            "paragraph": [begin for begin, _ in document.paragraphs] or lines,
            "section": [begin for begin, _ in document.sections],
            "article": [],
        }
        self._first_words = {
            unit: sorted({0, len(self._begins), *(bisect_left(self._begins, begin) for begin in begins)})
            for unit, begins in units.items()
        }
        self._held = {m.span: m for cluster in document.clusters for m in cluster.mentions}
        self._by_head = {self._key(m): m for m in sorted(self._held.values(), key=lambda m: m.likelihood)}

    def published(self) -> Iterator[str]:
        """The mention and the concept as the thesis represents them."""
        concept = self._concept
        said = [f"{term} {self._string(text)}" for term, text in self._fields]
        said += _attributes(concept.coarse_type, concept.gender, concept.plural)
        yield f"sana:Main {' ; '.join(said)} ; sana:candidates {len(self._asked)} ."
        for index, mention in enumerate(self._mentions):
            pronoun, said = personal_pronoun(mention), []
            if pronoun or mention.name:
                said += self._place(mention, pronoun)
            if mention.span in self._asked:
                said += self._pronoun(mention, pronoun) if pronoun else self._other(mention)
            if said:
                yield f"{mention_node(index)} {' ; '.join(said)} ."
        for text, node in self._strings.items():
            if shared := content_words(text) & self._field_words:
                words = ", ".join(map(quoted, shared))
                yield f"{node} sana:spelling {quoted(f' {text} ')} ; sana:word {words} ."
            if self.similarity.paths(text.lower()):
                yield f"{node} sana:noun {quoted(text.lower())} ."

    def added(self) -> Iterator[str]:
        """What the front end, the resolver and the linker add. It follows `published`."""
        document, concept = self._document, self._concept
        yield from self._hypernyms()
        yield from (f'sana:Main sana:agreesWith "{subject}" .' for subject in _subjects(concept))
        names = {spelled(name).lower() for name in concept.names}
        index_of = {mention.span: index for index, mention in enumerate(self._mentions)}
        cluster_of = {m.span: n for n, cluster in enumerate(document.clusters) for m in cluster.mentions}
        for index, mention in enumerate(self._mentions):
            # A span that no cluster holds speaks through the one that shares its head.
            held = self._standing_for(mention)
            # In an article on a kind of thing, its common noun does the work of a name.
            is_name = mention.name or spelled(mention.text).lower() in names
            said = [
                f'sana:sort "{"pronoun" if personal_pronoun(mention) else "name" if is_name else "noun"}"'
            ]
            if mention.span == concept.first_mention:
                said.append('sana:anchor "definition"')
            if held.span in cluster_of:
                term = "sana:inCluster" if held.span == mention.span else "sana:nearCluster"
                said.append(f"{term} <urn:cluster:{cluster_of[held.span]}>")
            if held.own_link:
                said.append(f'sana:linked "{"to it" if held.own_link == concept.entity else "elsewhere"}"')
            if mention.span in self._asked:
                said += self._shape(mention)
                said += (
                    f"sana:mayFollow [ sana:mention {mention_node(index_of[span])} ; "
                    f"sana:probability {chance:.3f} ]"
                    for span, chance in held.antecedents
                    if span in index_of
                )
            yield f"{mention_node(index)} {' ; '.join(said)} ."

    def _hypernyms(self) -> Iterator[str]:
        """The strings that name or describe a class of the concept: "book" for a novel."""
        facts = self._document.facts
        senses = facts.senses.get(self._concept.inferred_type, ())
        classes = (*self._concept.types, *(sense.type for sense in senses if sense.is_label))
        above = set(classes).union(*(facts.ancestors.get(class_, ()) for class_ in classes))
        for text, node in self._strings.items():
            if any(sense.type in above for sense in facts.senses.get(text.lower(), ())):
                yield f"{node} sana:subsumes sana:Main ."

    def _key(self, mention: Mention) -> tuple[int | None, bool]:
        return mention.head, mention.coordinated

    def _standing_for(self, mention: Mention) -> Mention:
        return self._held.get(mention.span) or self._by_head.get(self._key(mention), mention)

    def _string(self, text: str) -> str:
        return self._strings.setdefault(spelled(text), f"<urn:string:{len(self._strings)}>")

    def _words(self, mention: Mention) -> tuple[int, int]:
        first = max(bisect_right(self._begins, mention.begin) - 1, 0)
        return first, max(bisect_left(self._begins, mention.end) - 1, first)

    def _tag(self, index: int) -> str:
        return (self._document.tokens[index].tag or "?") if 0 <= index < len(self._begins) else "none"

    def _text(self, index: int) -> str:
        tokens = self._document.tokens[max(index, 0) : index + 1]
        return self._document.text[tokens[0].begin : tokens[0].end].lower() if tokens else ""

    def _traits(self, mention: Mention) -> tuple[str, Gender | None, bool]:
        """The coarse type, gender and number. The gender is that of the linked entity."""
        link = self._standing_for(mention).own_link
        entity = self._document.facts.entities.get(link) if link else None
        is_plural = mention.coordinated or self._tag(head_index(self._document, mention)) in _PLURAL_TAGS
        return mention.category, entity.gender if entity else None, is_plural

    def _place(self, mention: Mention, pronoun: Pronoun | None) -> Iterator[str]:
        yield f"sana:inSentence {bisect_right(self._sentence_begins, mention.begin)}"
        yield f"sana:wordNumber {self._words(mention)[0]}"
        if pronoun:
            yield f'sana:subjectForm "{pronoun.subject}"'
        else:
            yield from (f'sana:takes "{subject}"' for subject in _pronouns_for(*self._traits(mention)))

    def _pronoun(self, mention: Mention, pronoun: Pronoun) -> Iterator[str]:
        word, tag = self._words(mention)[0], self._tag
        yield f'sana:form "{mention.text.lower()}" ; sana:person {pronoun.person}'
        yield from _attributes("", pronoun.gender, pronoun.subject in ("we", "they"))
        yield f"sana:tagBefore {quoted(tag(word - 1))} ; sana:secondTagBefore {quoted(tag(word - 2))}"
        yield f"sana:tagAfter {quoted(tag(word + 1))} ; sana:secondTagAfter {quoted(tag(word + 2))}"
        for unit, firsts in self._first_words.items():
            following = bisect_right(firsts, word)
            first, stop = firsts[following - 1], firsts[following]
            yield f'sana:within [ sana:unit "{unit}" ; sana:after {word - first} ; sana:of {stop - first} ]'

    def _other(self, mention: Mention) -> Iterator[str]:
        (first, last), tag = self._words(mention), self._tag
        yield from (
            f"{t} {self._string(s)}" for t, s in zip(_PARTS, parts(self._document, mention), strict=True)
        )
        yield f"sana:firstTag {quoted(tag(first))} ; sana:lastTag {quoted(tag(last))}"
        yield f"sana:tagBefore {quoted(tag(first - 1))} ; sana:tagAfter {quoted(tag(last + 1))}"
        yield from _attributes(*self._traits(mention))

    def _shape(self, mention: Mention) -> Iterator[str]:
        (first, last), head = self._words(mention), head_index(self._document, mention)
        chance = min(max(mention.likelihood, 0.01), 0.99)
        yield f"sana:logOdds {math.log(chance / (1 - chance)):.2f}"
        yield f"sana:relation {quoted(self._document.tokens[mention.head or 0].relation)}"
        if personal_pronoun(mention):
            return
        opening = self._text(first)
        has_article = opening in _DETERMINERS
        if not has_article:
            opening = "possessive" if self._tag(first) == "PRP$" else "bare"
        yield f'sana:opening "{opening}"'
        if mention.name:
            yield f"sana:nameString {self._string_of_name(mention.name)}"
        shapes = {
            "modified before": not mention.name and head - first > has_article,
            "modified after": last - (self._text(last) in POSSESSIVE_MARKS) > head
            and not (mention.name and mention.name[1] >= self._document.tokens[last].end),
            "a list": mention.coordinated,
            "inside a name": mention.inside_name,
            "cut from its possessive mark": self._tag(last + 1) == "POS",
            "cut from its article": not has_article and self._text(first - 1) == "the",
            "first in the text": first == 0,
        }
        yield from (f'sana:shape "{shape}"' for shape, holds in shapes.items() if holds)

    def _string_of_name(self, name: Span) -> str:
        return self._strings.get(spelled(self._document.text[slice(*name)]), "sana:OtherName")


def _attributes(coarse_type: str, gender: Gender | None, is_plural: bool) -> list[str]:
    return [
        f"sana:coarseCategory {quoted(coarse_type or 'none')}",
        f'sana:grammaticalGender "{gender or ("unknown" if coarse_type == "person" else "neutral")}"',
        f'sana:grammaticalNumber "{"plural" if is_plural else "singular"}"',
    ]


def _pronouns_for(coarse_type: str, gender: Gender | None, is_plural: bool) -> tuple[str, ...]:
    if is_plural:
        return ("they",)
    if coarse_type != "person":
        return ("it",)
    return {Gender.MALE: ("he",), Gender.FEMALE: ("she",), None: ("he", "she")}[gender]


def _subjects(concept: MainConcept) -> tuple[str, ...]:
    """A kind of thing, whose names hold its plural, may be "they" too."""
    is_a_kind = any(f"{name}s" in concept.names for name in concept.names)
    return (*_pronouns_for(concept.coarse_type, concept.gender, concept.plural), *("they",) * is_a_kind)
