"""Fetch what the KB says of a document's names and nouns, remembering the answers for later documents."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace
from itertools import chain
from typing import Generic, NamedTuple, TypeVar

from rdflib import URIRef

from sanaphor.document import Candidate, Document, Entity, Facts, Mention, Sense, Span
from sanaphor.english import plain
from sanaphor.knowledge.kb.protocol import KnowledgeBase
from sanaphor.knowledge.kb.sure_names import is_surely_name
from sanaphor.knowledge.phrases import capitalised_noun, name_forms, name_of, noun_forms, other_name_forms
from sanaphor.knowledge.role_phrases import role_phrases
from sanaphor.knowledge.spellings import words_of

_Key = TypeVar("_Key", bound=str)
_Answer = TypeVar("_Answer")

_MOST_CACHED = 10_000


class Lookup:
    """A KB with a cache in front of it. It pickles as the KB alone."""

    def __init__(self, kb: KnowledgeBase) -> None:
        self._kb = kb
        self.candidates = _Cached[str, tuple[Candidate, ...]](kb.candidates, ())
        self.entities = _Cached[URIRef, Entity](kb.entities, Entity())
        self.senses = _Cached[str, tuple[Sense, ...]](kb.senses, ())
        self.ancestors = _Cached[URIRef, frozenset[URIRef]](kb.ancestors, frozenset())
        self.own_keys = _Cached[str, bool](kb.own_keys, False)
        self.has_own_labels = kb.has_own_labels
        self.local: Lookup = self if kb.local is kb else Lookup(kb.local)
        """Looks up what must not leave the machine."""

    def __reduce__(self) -> tuple[type["Lookup"], tuple[KnowledgeBase]]:
        return Lookup, (self._kb,)

    def with_facts(self, document: Document, more_names: Iterable[str] = ()) -> Document:
        """Return the document with `facts`: all that the KB says of its mentions, and of `more_names`."""
        mentions = document.mentions
        forms = [name_forms(document, mention) for mention in mentions]
        candidates = self.candidates(more_names)
        named = self._of_mentions(document, zip(mentions, forms, strict=True))
        unknown = (m for m, names in zip(mentions, forms, strict=True) if not any(map(named.known, names)))
        named.add(self._of_mentions(document, ((m, other_name_forms(document, m)) for m in unknown)))
        roles = (noun for phrases in role_phrases(document) for phrase in phrases for noun in phrase.nouns)
        nouns = (noun for m in mentions for noun in noun_forms(document, m))
        senses = self.senses(
            chain(roles, nouns, filter(None, (capitalised_noun(m) for m in mentions if m.name)))
        )
        linked = [c.entity for found in candidates.values() for c in found]
        entities = named.entities | self.entities(linked + [m.own_link for m in mentions if m.own_link])
        candidates = named.candidates | candidates
        classes = {sense.type for found in senses.values() for sense in found}
        ancestors = self.ancestors(classes.union(*(entity.types for entity in entities.values())))
        facts = Facts(candidates, senses, entities, ancestors, self._kb.disjoint, self._kb.coarse)
        return replace(document, facts=facts)

    def of_phrases(self, document: Document, phrases: Iterable[tuple[str, Span | None]]) -> "Found":
        """Look up phrases, each with the span that vouches for it, or None if it needs none.

        One is asked of an endpoint only if its span is surely a name.
        """
        if self.local is self:
            return self._found(phrase for phrase, _ in phrases)
        phrases = list(phrases)
        sure = {phrase for phrase, span in phrases if span is None or is_surely_name(document, span)}
        found = self.local._found(phrase for phrase, _ in phrases if phrase not in sure)
        found.add(self._found(sure))
        return found

    def _found(self, phrases: Iterable[str]) -> "Found":
        candidates = self.candidates(phrases)
        return Found(candidates, self.entities(c.entity for found in candidates.values() for c in found))

    def _of_mentions(self, document: Document, forms: Iterable[tuple[Mention, Iterable[str]]]) -> "Found":
        def span(mention: Mention, form: str) -> Span | None:
            if self.local is self or (mention.given and mention.span == (mention.name or mention.span)):
                return None
            adds_words = words_of(form) > words_of(name_of(document, mention)) and form in plain(mention.text)
            return mention.span if adds_words or not mention.name else mention.name

        return self.of_phrases(document, ((form, span(m, form)) for m, of in forms for form in of))


class Found(NamedTuple):
    """The candidates of some phrases, and what the KB says of each candidate."""

    candidates: dict[str, tuple[Candidate, ...]]
    entities: dict[URIRef, Entity]

    def add(self, other: "Found") -> None:
        self.candidates.update(other.candidates)
        self.entities.update(other.entities)

    def known(self, phrase: str) -> bool:
        """Say whether a phrase is a name in the KB, and not just like a name in the user's files."""
        return any(
            c.exact or c.count or not self.entities[c.entity].own_names for c in self.candidates[phrase]
        )


class _Cached(Generic[_Key, _Answer]):
    """Wraps one of the KB's batch calls. It asks only for new keys, and gives `unknown` for a missing one."""

    def __init__(self, ask: Callable[[Collection[_Key]], Mapping[_Key, _Answer]], unknown: _Answer) -> None:
        self._ask, self._unknown = ask, unknown
        self._answers: dict[_Key, _Answer] = {}

    def __call__(self, keys: Iterable[_Key]) -> dict[_Key, _Answer]:
        if len(self._answers) > _MOST_CACHED:
            # Do not clear it in place: another thread may be reading it.
            self._answers = {}
        answers, wanted = self._answers, dict.fromkeys(keys)
        if missing := sorted([key for key in wanted if key not in answers], key=str):
            found = self._ask(missing)
            answers.update({key: found.get(key, self._unknown) for key in missing})
        return {key: answers[key] for key in wanted}
