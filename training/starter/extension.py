"""Extend the learned KB with the vital articles, and with what else of `data/kb` earns its bytes."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from pyoxigraph import Literal, NamedNode, Quad
from rdflib import RDFS

from sanaphor.document import Gender
from sanaphor.ingest import terms
from sanaphor.ingest.names import could_be_name, is_date, short_names
from sanaphor.ingest.taxonomy import CONCEPT, NAMED_TYPES, PERSON, Taxonomy
from sanaphor.knowledge.linkers.features.topics import Topics
from sanaphor.knowledge.spellings import unqualified, without_legal_form, words_of
from sanaphor.knowledge.types.classes import most_specific
from sanaphor.names.person import parse_name
from sanaphor.vocabulary import DBO, SANA, YAGO
from sanaphor.wikipedia.titles import dbpedia_iri, split_qualifier, title_of
from training.starter.entries import Entry, Learned
from training.starter.neighbours import agreed
from training.starter.public_facts import PublicFacts
from training.starter.renames import renames

_MOVED = (terms.LINK_COUNT, terms.TYPE, terms.GENDER, terms.COMMON_NOUN, terms.ALIAS)
_TRUE = Literal(True)
_KIND_SHARE, _CLASS_SHARE = 0.55, 0.7
_FEWEST_REDIRECTS = 3
"""An entity with this many redirects is much written about, though the sample seldom links to it."""
_LINKS_FOR_REDIRECTS = 10
_MOST_OCCUPATIONS = 3
_SURE_LOG_ODDS = 4
_BUSINESSPERSON = str(YAGO.wordnet_businessperson_109882716)


class Extension:
    def __init__(self, quads: Sequence[Quad], vital: list[str], facts: PublicFacts, topics: Topics) -> None:
        self._quads, self._vital, self._facts = quads, vital, facts
        self._taxonomy, self._learned = Taxonomy(quads), Learned(quads)
        self._place = {title: place for place, title in enumerate(vital)}
        self._entries = dict(self._learned.entries)
        self._guessable = [*self._taxonomy.middle_classes, _BUSINESSPERSON]
        self._middle_classes = cache(self._middle_classes_of)
        self._former: dict[str, list[str]] = defaultdict(list)
        self.renames = renames(vital, self._learned, self._kind, topics, self._taxonomy)
        for old, new in self.renames.items():
            self._former[new].append(old)
        for new, olds in self._former.items():
            merged = [self._entries.pop(title) for title in (new, *olds) if title in self._entries]
            best = max(merged, key=lambda entry: entry.links, default=Entry())
            links = sum(entry.links for entry in merged)
            self._entries[new] = Entry(links, best.types, best.has_gender, best.is_common_noun)

    def quads(self) -> Iterator[Quad]:
        """Yield the whole KB: the learned quads under today's titles, and then the additions."""
        yield from self._renamed_quads()
        yield Quad(terms.ADDED_TYPE, NamedNode(RDFS.subPropertyOf), NamedNode(SANA.type))
        titles = {*self._entries, *self._vital, *self._much_discussed()}
        names = self._redirect_names(titles)
        for title in sorted(titles):
            yield from self._added_quads(title, names[title])

    def links(self, title: str) -> int:
        return self._entries[title].links if title in self._entries else 0

    def people(self) -> set[str]:
        """Return the titles of all the people whom the learned layer or DBpedia knows."""
        return {title for title in (*self._entries, *self._facts.types) if self._is_person(title)}

    def _is_person(self, title: str) -> bool:
        types = self._facts.types.get(title) or self._entries[title].types
        return bool(types) and self._taxonomy.coarse(types[0]) == PERSON

    def guessed_types(self, title: str) -> list[str]:
        """Return the types that a vital article's neighbours agree on."""
        place, coarse = self._place[title], self._taxonomy.coarse
        kinds = agreed(self._vital, place, lambda t: set(map(coarse, self._known_types(t))), _KIND_SHARE)
        if len(kinds) != 1 or not kinds[0]:
            return []
        middle = agreed(self._vital, place, self._middle_classes, _CLASS_SHARE)
        return most_specific((c for c in middle if coarse(c) == kinds[0]), self._taxonomy.is_a) or kinds

    def _known_types(self, title: str) -> list[str]:
        """Return the stated and the learned types. Where their coarse types differ, the stated ones hold."""
        coarse = self._taxonomy.coarse
        stated = [c for t in (title, *self._former.get(title, ())) for c in self._facts.types.get(t, ())]
        learned = self._entries[title].types if title in self._entries else []
        occupations = self._facts.occupations.get(title, [])
        kind = coarse(next(iter([*stated, *learned, *occupations]), ""))
        types = [class_ for class_ in learned if coarse(class_) == kind]
        if set(types) <= {kind}:
            types += (class_ for class_ in stated if coarse(class_) == kind)
        if kind == PERSON and set(types) <= {PERSON}:
            types += [class_ for class_, _ in Counter(occupations).most_common(_MOST_OCCUPATIONS)]
        return most_specific(types, self._taxonomy.is_a)

    def _middle_classes_of(self, title: str) -> set[str]:
        types = self._known_types(title)
        return {c for c in self._guessable if any(self._taxonomy.is_a(class_, c) for class_ in types)}

    def _kind(self, title: str) -> str | None:
        types = self._known_types(title) or (self.guessed_types(title) if title in self._place else [])
        return self._taxonomy.coarse(types[0]) if types else None

    def _types(self, title: str) -> list[str]:
        known = self._known_types(title)
        is_person = bool(known) and self._taxonomy.coarse(known[0]) == PERSON
        is_learned = title in self._entries and known == self._entries[title].types != [PERSON]
        if title not in self._place or (known and (is_learned or not is_person)):
            return known
        guessed = self.guessed_types(title)
        kind = self._taxonomy.coarse(guessed[0]) if guessed else None
        if known:
            # The dumps are old, and know many of today's people only by what they were before.
            return most_specific([*guessed, *known], self._taxonomy.is_a) if kind == PERSON else known
        if self._is_common_noun(title) and (not kind or kind in NAMED_TYPES):
            return [CONCEPT]
        return guessed

    def _is_common_noun(self, title: str) -> bool:
        if title in self._entries:
            return self._entries[title].is_common_noun
        if without_legal_form(title) != title:
            return False
        first, *later = split_qualifier(title)[0].split()
        if title not in self._place or self._known_types(title) or not first[1:].islower():
            return False
        if later:
            return all(word.islower() for word in later)

        def is_common(other: str) -> list[bool]:
            return [self._entries[other].is_common_noun] if other in self._entries else []

        share = 0.15 if self._taxonomy.senses(first.lower()) else 0.5
        return True in agreed(self._vital, self._place[title], is_common, share)

    def _much_discussed(self) -> Iterator[str]:
        facts, learned = self._facts, self._learned
        redirects = Counter(facts.redirects.values())
        for title, types in facts.types.items():
            is_taken = title in learned.redirects or title in learned.ambiguous or title in self.renames
            if is_taken or title in facts.redirects or not could_be_name(title):
                continue
            # A single word, or a title such as "The Future", is in the news for other reasons.
            is_in_news = " " in title and title in facts.in_news
            is_named = self._taxonomy.coarse(types[0]) in NAMED_TYPES - {str(DBO.Work)}
            if title in facts.in_freebase or (
                is_named and (is_in_news or redirects[title] >= _FEWEST_REDIRECTS)
            ):
                yield title

    def _redirect_names(self, titles: set[str]) -> dict[str, list[str]]:
        """Return the redirects worth having: those in the news, and other forms of well-known names."""
        names, learned = defaultdict(list), self._learned
        for name, old in self._facts.redirects.items():
            title = self.renames.get(old, old)
            is_known = name in titles or name in learned.redirects or name in learned.ambiguous
            if title not in titles or is_known or not could_be_name(name) or self._is_common_noun(title):
                continue
            is_well_known = title in self._place or self.links(title) >= _LINKS_FOR_REDIRECTS
            own, its = words_of(name), words_of(unqualified(title))
            is_other_form = is_well_known and len(own) > 1 and len(own ^ its) <= 1 and "(" not in name
            is_ordinary_word = " " not in name and self._taxonomy.senses(name.lower().rstrip("."))
            is_in_news = name in self._facts.in_news and own != its and not is_ordinary_word
            if is_in_news or (is_other_form and self._kind(title) in (PERSON, str(DBO.Organisation))):
                names[title].append(name)
        return names

    def _renamed_quads(self) -> Iterator[Quad]:
        for quad in self._quads:
            title = title_of(quad.subject.value)
            if quad.predicate == terms.CANONICAL:
                target = title_of(quad.object.value)
                if title not in self._place:
                    yield Quad(quad.subject, quad.predicate, _entity(self.renames.get(target, target)))
            elif quad.predicate in _MOVED and (title in self.renames or title in self._former):
                if quad.predicate in (terms.GENDER, terms.ALIAS):
                    yield Quad(_entity(self.renames.get(title, title)), quad.predicate, quad.object)
            elif not (quad.predicate == terms.AMBIGUOUS and title in self._place):
                yield quad
        for new, olds in sorted(self._former.items()):
            entry, entity = self._entries[new], _entity(new)
            yield from (Quad(_entity(old), terms.CANONICAL, entity) for old in olds)
            yield Quad(entity, terms.LINK_COUNT, Literal(entry.links))
            yield from (Quad(entity, terms.TYPE, NamedNode(class_)) for class_ in entry.types)
            yield from [Quad(entity, terms.COMMON_NOUN, _TRUE)] * entry.is_common_noun

    def _added_quads(self, title: str, redirect_names: list[str]) -> Iterator[Quad]:
        entity, entry, types = _entity(title), self._entries.get(title, Entry()), self._types(title)
        is_common_noun = self._is_common_noun(title)
        is_person = bool(types) and self._taxonomy.coarse(types[0]) == PERSON
        if title not in self._learned.entries and not is_date(title):
            yield Quad(entity, terms.LABEL, terms.english(title))
        if title in self._place:
            yield Quad(entity, terms.VITAL, _TRUE)
        if set(types) != set(entry.types):
            yield from (Quad(entity, terms.ADDED_TYPE, NamedNode(class_)) for class_ in types)
        if is_common_noun and not entry.is_common_noun:
            yield Quad(entity, terms.COMMON_NOUN, _TRUE)
        if is_person and not entry.has_gender and (gender := self._gender(title)):
            yield Quad(entity, terms.GENDER, terms.GENDERS[gender])
        if not is_common_noun and (title in self._place or title not in self._learned.entries):
            names = short_names(title, is_person and title in self._place) | {without_legal_form(title)}
            new = (name for name in sorted(names - {title}) if (title, name) not in self._learned.aliases)
            yield from (Quad(entity, terms.ALIAS, terms.english(name)) for name in new)
        for name in redirect_names:
            # The letter case of these redirects is guessed, so a single word may well be another one.
            yield Quad(entity, terms.ADDED_LABEL if " " in name else terms.ALIAS, terms.english(name))

    def _gender(self, title: str) -> Gender | None:
        odds = parse_name(unqualified(title)).female_log_odds
        guessed = Gender.FEMALE if odds > 0 else Gender.MALE
        return self._facts.genders.get(title) or (guessed if abs(odds) >= _SURE_LOG_ODDS else None)


def _entity(title: str) -> NamedNode:
    return NamedNode(dbpedia_iri(title))
