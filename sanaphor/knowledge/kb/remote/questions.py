"""The queries of queries/remote/, asked in batches and never twice for the same key."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from threading import Lock
from typing import NamedTuple

import pyoxigraph as ox
from rdflib import XSD

from sanaphor.knowledge.kb.local import kb_query
from sanaphor.knowledge.kb.manifests import manifests
from sanaphor.knowledge.kb.remote.cache import AnswerCache
from sanaphor.knowledge.kb.remote.endpoint import Endpoint, TooMuchAsked
from sanaphor.wikipedia.titles import canonical_iri

_BATCH = 50
_LANGUAGES = sorted({language for source in manifests().values() for language in source.languages})


class Row(NamedTuple):
    predicate: str
    value: str
    is_iri: bool
    language: str
    datatype: str

    @property
    def term(self) -> ox.NamedNode | ox.Literal:
        if self.is_iri:
            return ox.NamedNode(self.value)
        if self.language:
            return ox.Literal(self.value, language=self.language)
        return ox.Literal(self.value, datatype=ox.NamedNode(self.datatype or XSD.string))


class Questions:
    """Asks an endpoint, and answers for every key. Keys are sent sorted, to hide their order in the text."""

    def __init__(self, endpoint: Endpoint, cache: AnswerCache) -> None:
        self._endpoint, self._cache = endpoint, cache
        self._one_at_a_time = Lock()

    def of_names(self, names: Iterable[str], predicates: Iterable[str]) -> dict[str, list[Row]]:
        return _only_iris(self._ask("named", names, predicates, _literals))

    def of_iris(self, query: str, iris: Iterable[str], predicates: Iterable[str]) -> dict[str, list[Row]]:
        return self._ask(query, iris, predicates, _iri)

    def of_articles(self, addresses: Iterable[str], predicates: Iterable[str]) -> dict[str, list[Row]]:
        return _only_iris(self._ask("twins", addresses, predicates, _iri_and_literal))

    def _ask(
        self, name: str, keys: Iterable[str], predicates: Iterable[str], spell: Callable[[str], str]
    ) -> dict[str, list[Row]]:
        languages = ", ".join(f'"{language}"' for language in ("", *_LANGUAGES))
        query = kb_query(f"remote/{name}").replace("$LANGUAGES", languages)
        query = query.replace("$PREDICATES", " ".join(map(_iri, sorted(set(predicates)))))
        question, wanted = f"{self._endpoint.identity} {query}", set(keys)
        with self._one_at_a_time:
            answers = self._cache.get(question, wanted) if wanted else {}
            missing = sorted(wanted - answers.keys())
            for start in range(0, len(missing), _BATCH):
                fetched = self._fetch(query, missing[start : start + _BATCH], spell)
                self._cache.put(question, fetched)
                answers |= fetched
        return {key: [Row(*row) for row in rows] for key, rows in answers.items()}

    def _fetch(self, query: str, keys: Sequence[str], spell: Callable[[str], str]) -> dict[str, list[Row]]:
        try:
            filled = query.replace("$KEYS", " ".join(map(spell, keys)))
            bindings = self._endpoint.select(filled, can_shrink=len(keys) > 1)
        except TooMuchAsked:
            if len(keys) == 1:
                raise
            half = len(keys) // 2
            return self._fetch(query, keys[:half], spell) | self._fetch(query, keys[half:], spell)
        rows: dict[str, set[Row]] = {key: set() for key in keys}
        try:
            for binding in bindings:
                if (key := binding["key"]["value"]) in rows and (row := _row(binding)):
                    rows[key].add(row)
        except KeyError as error:
            raise self._endpoint.bad_result_error() from error
        return {key: sorted(found) for key, found in rows.items()}


def _iri(iri: str) -> str:
    return str(ox.NamedNode(iri))


def _iri_and_literal(address: str) -> str:
    """Write an article's address in both ways, since YAGO 4.5 has it as a literal."""
    return f'{_iri(address)} "{address}"^^<{XSD.anyURI}>'


def _only_iris(answers: dict[str, list[Row]]) -> dict[str, list[Row]]:
    """Drop rows whose value is no IRI, which a faulty server may send, as the next query needs IRIs."""
    return {key: [row for row in rows if row.is_iri] for key, rows in answers.items()}


def _literals(name: str) -> str:
    """Write a name as each literal that may hold it. Virtuoso tells a plain literal from a string."""
    text = str(ox.Literal(name))
    return " ".join((text, f"{text}^^<{XSD.string}>", *(f"{text}@{language}" for language in _LANGUAGES)))


def _row(binding: dict[str, dict[str, str]]) -> Row | None:
    """Read one row. An invalid IRI is mended if it is DBpedia's, and otherwise gives None."""
    cell = binding["value"]
    about = cell["type"] == "uri", cell.get("xml:lang", ""), cell.get("datatype", "")
    for spelled in (str, canonical_iri):
        with suppress(ValueError):
            row = Row(ox.NamedNode(binding["predicate"]["value"]).value, spelled(cell["value"]), *about)
            return row if row.term else None
    return None
