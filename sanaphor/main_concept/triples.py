"""The facts that only the main concept's features need, as Turtle for the working graph.

Nothing here reads `Mention.given`: a feature must not tell where a candidate came from.
"""

import math
import re
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterator, Sequence

from sanaphor.document import Document, Gender, MainConcept, Mention, Span
from sanaphor.english import PLURAL_TAGS, POSSESSIVE_MARKS, Pronoun, personal_pronoun
from sanaphor.main_concept import strings
from sanaphor.main_concept.strings import content_words, head_index, normalized
from sanaphor.rdf.terms import quoted
from sanaphor.reasoning.graph import cluster_node, may_follow, mention_node
from sanaphor.word_index import WordIndex

_DETERMINERS = frozenset("the this these that those a an".split())


class Triples:
    """Facts of the profile and of `mentions`. The candidates' spans are `wanted`; the rest is context."""

    def __init__(
        self, document: Document, concept: MainConcept, mentions: Sequence[Mention], wanted: Collection[Span]
    ) -> None:
        self._document, self._concept, self._mentions, self._candidates = document, concept, mentions, wanted
        self.similarity = strings.Similarity(document.facts)
        self._strings: dict[str, str] = {}
        self._index = WordIndex.of_tokens(document.tokens)
        lines = [line.start() for line in re.finditer("^.", document.text, re.MULTILINE)]
        units = {
            "sentence": [sentence.begin for sentence in document.sentences],
            "paragraph": [begin for begin, _ in document.paragraphs] or lines,
            "section": [begin for begin, _ in document.sections],
            "article": [],
        }
        self._first_words = {
            unit: sorted({0, len(document.tokens), *(bisect_left(self._index.begins, b) for b in begins)})
            for unit, begins in units.items()
        }
        self._clustered = {m.span: m for cluster in document.clusters for m in cluster.mentions}
        likeliest_last = sorted(self._clustered.values(), key=lambda mention: mention.likelihood)
        self._by_head = {(m.head, m.coordinated): m for m in likeliest_last}

    def published(self) -> Iterator[str]:
        """Yield the facts that the thesis's features read."""
        concept = self._concept
        profile = strings.profile_strings(self._document.title, concept)
        facts = [f"{term} {self._string(text)}" for term, text in profile if normalized(text)]
        facts.append(f"sana:coarseCategory {quoted(concept.coarse_type or 'none')}")
        facts += _gender_and_number(concept.coarse_type, concept.gender, concept.plural)
        yield f"sana:Main {' ; '.join(facts)} ; sana:candidateCount {len(self._candidates)} ."
        for index, mention in enumerate(self._mentions):
            pronoun, facts = personal_pronoun(mention), []
            if pronoun or mention.name:
                facts.append(f"sana:wordNumber {self._index.first_and_last(mention.span)[0]}")
            if mention.name and not pronoun:
                subjects = _pronouns_for(*self._type_gender_number(mention))
                facts += (f'sana:takesPronoun "{subject}"' for subject in subjects)
            if mention.span in self._candidates:
                facts += self._pronoun(mention, pronoun) if pronoun else self._other(mention)
            if facts:
                yield f"{mention_node(index)} {' ; '.join(facts)} ."
        profile_words = strings.profile_words(self._document.title, concept)
        for text, node in self._strings.items():
            if shared := content_words(text) & profile_words:
                words = ", ".join(map(quoted, shared))
                yield f"{node} sana:spelling {quoted(f' {text} ')} ; sana:profileWord {words} ."
            if self.similarity.paths(text.lower()):
                yield f"{node} sana:noun {quoted(text.lower())} ."

    def added(self) -> Iterator[str]:
        """Yield the facts that our own features read. `published` must first have collected the strings."""
        document, concept = self._document, self._concept
        yield from self._hypernyms()
        yield from (f'sana:Main sana:agreesWith "{subject}" .' for subject in _pronouns_for_concept(concept))
        names = {normalized(name).lower() for name in concept.names}
        index_of = {mention.span: index for index, mention in enumerate(self._mentions)}
        cluster_of = {m.span: n for n, cluster in enumerate(document.clusters) for m in cluster.mentions}
        for index, mention in enumerate(self._mentions):
            clustered = self._clustered_variant(mention)
            # In an article on a kind of thing, its common noun does the work of a name.
            is_name = mention.name or normalized(mention.text).lower() in names
            works_as = "pronoun" if personal_pronoun(mention) else "name" if is_name else "noun"
            facts = [f'sana:worksAs "{works_as}"']
            if mention.span == concept.first_mention:
                facts.append('sana:anchoredBy "definition"')
            if clustered.span in cluster_of:
                term = "sana:inCluster" if clustered.span == mention.span else "sana:nearCluster"
                facts.append(f"{term} {cluster_node(cluster_of[clustered.span])}")
            if link := clustered.own_link:
                facts.append(f'sana:linked "{"to it" if link == concept.entity else "elsewhere"}"')
            if mention.span in self._candidates:
                facts += self._shape(mention)
                facts += may_follow(clustered, index_of)
            yield f"{mention_node(index)} {' ; '.join(facts)} ."

    def _hypernyms(self) -> Iterator[str]:
        """Mark the strings that name or describe a class of the concept: "book" for a novel."""
        facts = self._document.facts
        senses = facts.senses.get(self._concept.inferred_type, ())
        classes = (*self._concept.types, *(sense.type for sense in senses if sense.is_label))
        above = set(classes).union(*(facts.ancestors.get(class_, ()) for class_ in classes))
        for text, node in self._strings.items():
            if any(sense.type in above for sense in facts.senses.get(text.lower(), ())):
                yield f"{node} sana:subsumes sana:Main ."

    def _clustered_variant(self, m: Mention) -> Mention:
        """Return the mention in a cluster that has this span or else this head, if there is one."""
        return self._clustered.get(m.span) or self._by_head.get((m.head, m.coordinated), m)

    def _string(self, text: str) -> str:
        return self._strings.setdefault(normalized(text), f"<urn:string:{len(self._strings)}>")

    def _tag(self, index: int) -> str:
        return (self._document.tokens[index].tag or "?") if 0 <= index < len(self._index.ends) else "none"

    def _text(self, index: int) -> str:
        return self._document.word(index).lower() if index >= 0 else ""

    def _type_gender_number(self, mention: Mention) -> tuple[str, Gender | None, bool]:
        """Return the mention's category, its linked entity's gender, and whether it is plural."""
        link = self._clustered_variant(mention).own_link
        entity = self._document.facts.entities.get(link) if link else None
        is_plural = mention.coordinated or self._tag(head_index(self._document, mention)) in PLURAL_TAGS
        return mention.category, entity.gender if entity else None, is_plural

    def _pronoun(self, mention: Mention, pronoun: Pronoun) -> Iterator[str]:
        word, tag = self._index.first_and_last(mention.span)[0], self._tag
        yield f'sana:pronounForm "{mention.text.lower()}" ; sana:grammaticalPerson {pronoun.person}'
        yield from _gender_and_number("", pronoun.gender, pronoun.subject in ("we", "they"))
        yield f"sana:tagBefore {quoted(tag(word - 1))} ; sana:secondTagBefore {quoted(tag(word - 2))}"
        yield f"sana:tagAfter {quoted(tag(word + 1))} ; sana:secondTagAfter {quoted(tag(word + 2))}"
        for unit, firsts in self._first_words.items():
            following = bisect_right(firsts, word)
            first, stop = firsts[following - 1], firsts[following]
            counts = f"sana:wordsBefore {word - first} ; sana:wordCount {stop - first}"
            yield f'sana:position [ sana:unit "{unit}" ; {counts} ]'

    def _other(self, mention: Mention) -> Iterator[str]:
        (first, last), tag = self._index.first_and_last(mention.span), self._tag
        for term, text in strings.mention_strings(self._document, mention).items():
            yield f"{term} {self._string(text)}"
        yield f"sana:firstTag {quoted(tag(first))} ; sana:lastTag {quoted(tag(last))}"
        yield f"sana:tagBefore {quoted(tag(first - 1))} ; sana:tagAfter {quoted(tag(last + 1))}"
        yield from _gender_and_number(*self._type_gender_number(mention))

    def _shape(self, mention: Mention) -> Iterator[str]:
        (first, last), head = self._index.first_and_last(mention.span), head_index(self._document, mention)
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
            name = normalized(self._document.text[slice(*mention.name)])
            yield f"sana:nameString {self._strings.get(name, 'sana:OtherName')}"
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


def _gender_and_number(coarse_type: str, gender: Gender | None, is_plural: bool) -> list[str]:
    return [
        f'sana:grammaticalGender "{gender or ("unknown" if coarse_type == "person" else "neutral")}"',
        f'sana:grammaticalNumber "{"plural" if is_plural else "singular"}"',
    ]


def _pronouns_for(coarse_type: str, gender: Gender | None, is_plural: bool) -> tuple[str, ...]:
    if is_plural:
        return ("they",)
    if coarse_type != "person":
        return ("it",)
    return {Gender.MALE: ("he",), Gender.FEMALE: ("she",), None: ("he", "she")}[gender]


def _pronouns_for_concept(concept: MainConcept) -> tuple[str, ...]:
    """Return the pronouns that fit the concept. One with a plural among its names may be "they" too."""
    is_a_kind = any(f"{name}s" in concept.names for name in concept.names)
    return (*_pronouns_for(concept.coarse_type, concept.gender, concept.plural), *("they",) * is_a_kind)
