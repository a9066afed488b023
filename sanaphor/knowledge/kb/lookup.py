"""Fetch what the KB says of a document's names and nouns, remembering the answers for later documents."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace
from itertools import chain
from typing import Generic, TypeVar

from rdflib import URIRef

from sanaphor.document import Candidate, Document, Entity, Facts, Sense
from sanaphor.knowledge.kb.protocol import KnowledgeBase
from sanaphor.knowledge.phrases import name_forms, noun_forms, other_name_forms

_Key = TypeVar("_Key", bound=str)
_Answer = TypeVar("_Answer")

_MOST_CACHED = 50_000


class Lookup:
    """A KB with a cache in front of it. It pickles as the KB alone."""

    def __init__(self, kb: KnowledgeBase) -> None:
        self._kb = kb
        self.candidates = _Cached[str, tuple[Candidate, ...]](kb.candidates, ())
        self.entities = _Cached[URIRef, Entity](kb.entities, Entity())
        self.senses = _Cached[str, tuple[Sense, ...]](kb.senses, ())
        self.ancestors = _Cached[URIRef, frozenset[URIRef]](kb.ancestors, frozenset())

    def __reduce__(self) -> tuple[type["Lookup"], tuple[KnowledgeBase]]:
        return Lookup, (self._kb,)

    def with_facts(self, document: Document, more_names: Iterable[str] = ()) -> Document:
        """Return the document with `facts`: all that the KB says of its mentions, and of `more_names`."""
        mentions = document.mentions
        forms = [name_forms(document, mention) for mention in mentions]
        candidates = self.candidates(chain(*forms, more_names))
        unknown = (m for m, names in zip(mentions, forms, strict=True) if not any(map(candidates.get, names)))
        candidates |= self.candidates(name for m in unknown for name in other_name_forms(document, m))
        senses = self.senses(noun for m in mentions for noun in noun_forms(document, m))
        entities = self.entities(
            [c.entity for found in candidates.values() for c in found]
            + [m.own_link for m in mentions if m.own_link]
        )
        classes = {sense.type for found in senses.values() for sense in found}
        ancestors = self.ancestors(classes.union(*(entity.types for entity in entities.values())))
        facts = Facts(candidates, senses, entities, ancestors, self._kb.disjoint, self._kb.coarse)
        return replace(document, facts=facts)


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
        if missing := sorted(key for key in wanted if key not in answers):
            found = self._ask(missing)
            answers.update({key: found.get(key, self._unknown) for key in missing})
        return {key: answers[key] for key in wanted}
