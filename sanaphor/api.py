"""The class `Sanaphor`, which joins a pipeline and a store for use from Python."""

from __future__ import annotations

import re
import warnings
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeAlias, get_args, get_type_hints

from rdflib import Graph, URIRef

from sanaphor.batch.items import as_document
from sanaphor.batch.threads import map_ahead
from sanaphor.batch.twins import Twins, in_processes
from sanaphor.corpus.calls import CorpusCalls
from sanaphor.document import Document, Mention, Versions
from sanaphor.ingest.starter import open_starter, unpacked_starter
from sanaphor.knowledge.kb.local import LocalKB
from sanaphor.knowledge.kb.protocol import KnowledgeBase
from sanaphor.pipeline import Pipeline, Settings
from sanaphor.rdf.iris import document_iri
from sanaphor.store.sparql.query import run_query
from sanaphor.store.sparql.rows import Row, to_result
from sanaphor.store.store import Store
from sanaphor.store.version import kb_version

if TYPE_CHECKING:
    import spacy.tokens
    import stanza

    Input: TypeAlias = (
        str | Document | stanza.Document | spacy.tokens.Doc | tuple[str | Document, Mapping[str, object]]
    )

_PATH_SETTINGS = [name for name, hint in get_type_hints(Settings).items() if Path in get_args(hint)]


class Sanaphor(CorpusCalls):
    """Annotates text against a KB, and keeps the results where SPARQL can reach them.

    `store` is opened for writing, and is created if it is missing: as a copy of the starter KB, or empty if
    `starter` is false. `kb` opens a store for reading only, or gives a new `store` its KB.
    With neither, the starter KB is used.
    A store stays locked until `close`, or the end of the `with` block.
    `endpoint` adds a SPARQL endpoint's entities to the KB. Names and IRIs are sent to it.
    The other keywords are the fields of `sanaphor.pipeline.Settings`, such as `rules`, `linker` and `model`.

    Raises ValueError for a bad setting or a folder that is no store, and BlockingIOError for a locked store.
    With an endpoint that fails, annotating and linking raise ConnectionError.

    >>> with Sanaphor(rules="paper") as nlp:
    ...     document = nlp.annotate("Barack Obama visited Canada.")
    >>> [cluster.label for cluster in document.clusters]
    ['Barack Obama', 'Canada']
    """

    def __init__(
        self,
        store: str | PathLike[str] | None = None,
        *,
        kb: str | PathLike[str] | None = None,
        starter: bool = True,
        endpoint: str | None = None,
        **settings: Any,
    ) -> None:
        settings |= {name: _path(settings[name]) for name in _PATH_SETTINGS if name in settings}
        self._settings = Settings(**settings)
        self._endpoint = endpoint
        opened = _open_store(_path(store), _path(kb), starter)
        self._kb_folder = opened.shared_folder if store or kb else unpacked_starter()
        self._twins = Twins(type(self), opened, _path(store or kb), {**settings, "endpoint": endpoint})
        try:
            with opened.undo_on_error():
                super().__init__(opened)
                self._build_pipeline()
        except BaseException:
            opened.close()
            raise

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process gets the same settings and KB, for reading only."""
        return self._twins.reduced()

    @property
    def versions(self) -> Versions:
        """The versions of the model, the rules and the KB, as each annotated document records them.

        >>> nlp.annotate("Ada sang.").versions == nlp.versions
        True
        """
        return self._pipeline.versions

    def annotate(self, document: Input, *, title: str | None = None) -> Document:
        """Find the mentions, clusters, links and types. Nothing is stored: see `add`.

        Takes a string, or a document of ours, of Stanza's or of spaCy's, and keeps what that one gives.
        It obeys the document's corrections, and those that the store has for it.
        With a `title`, the text is taken for the article of that name: see `main_concept` and `main_cluster`.

        >>> [mention.text for mention in nlp.annotate("Barack Obama spoke. He left.").clusters[0].mentions]
        ['Barack Obama', 'He']
        """
        document = as_document(document)
        if title is not None:
            document = replace(document, title=title)
        return self._corrector.annotate(replace(document, iri=document_iri(document)))

    def annotate_many(self, documents: Iterable[Input], *, jobs: int | None = None) -> Iterator[Document]:
        """Annotate lazily and in order, on every core: in threads, or with `jobs` in that many processes.

        An item may be a pair of a text and a dict of metadata, which become the document's `columns`.

        >>> [document.clusters[0].label for document in nlp.annotate_many(["Canada won.", "Egypt lost."])]
        ['Canada', 'Egypt']
        """
        if isinstance(documents, str | Document | PathLike):
            raise TypeError(
                f"expected several texts, not one {type(documents).__name__}; "
                "use annotate, or for a file annotate_many(sanaphor.read(path))"
            )
        items = map(as_document, documents)
        return map_ahead(self.annotate, items) if jobs is None else in_processes(self.annotate, items, jobs)

    def link(self, text: str, context: str | None = None) -> Mention:
        """Link a phrase, alone or in a text. The result has its `entity`, `types` and `candidates`.

        >>> print(nlp.link("Obama").entity)
        http://dbpedia.org/resource/Barack_Obama
        """
        return self._pipeline.link(text, context)

    def types(self, text: str, context: str | None = None) -> tuple[URIRef, ...]:
        """Return the classes of a name or of a description such as "rock singer", ranked by `context`.

        >>> print(nlp.types("Barack Obama")[-1])
        http://dbpedia.org/ontology/Person
        """
        return self._pipeline.types(text, context)

    def add(self, document: Document, *, replace: bool = False) -> URIRef:
        """Store a document whole or not at all, and return its IRI. Adding it again is safe.

        Its clusters get their identities, and the store's corrections are applied to it.
        Raises PermissionError without a `store`. Unless `replace` is true, raises ValueError if the stored
        document of that IRI has another text, or has what its input or an endpoint gave and this one lacks.

        >>> print(nlp.add(sanaphor.Document("Ada sang.", iri="urn:news:1")))
        urn:news:1
        """
        if not isinstance(document, Document):
            raise TypeError(f"expected a Document, not {type(document).__name__}; use add(annotate(text))")
        with self._changing():
            return self._corrector.add(document, overwrite=replace)

    def documents(self) -> list[URIRef]:
        """Return the IRIs of the stored documents, sorted.

        >>> iri = nlp.add(nlp.annotate("Ada sang."))
        >>> nlp.documents() == [iri]
        True
        """
        return self.store.iris()

    def get(self, name: str) -> Document:
        """Return a stored document, by its IRI or by a name such as "news/a.txt". Raises LookupError.

        >>> nlp.get(nlp.add(nlp.annotate("Ada sang."))).text
        'Ada sang.'
        """
        return self.store.get(name)

    def remove(self, name: str, *, erase: bool = True) -> None:
        """Remove a stored document, with its corrections and all that only it said. Raises LookupError.

        Its words are erased from the store's files when the store is closed. That takes longer the more
        documents there are, and `erase=False` leaves it out.

        >>> nlp.remove(nlp.add(nlp.annotate("Ada sang.")))
        >>> nlp.documents()
        []
        """
        with self._changing():
            self.store.remove(name, erase=erase)

    def load(
        self,
        *paths: str | PathLike[str],
        everything: bool = False,
        classify: bool = False,
        encoding: str = "utf-8",
    ) -> None:
        """Load dumps, your own RDF files, or a CSV or Excel list of names, as `sanaphor kb load` does.

        Raises PermissionError without a `store`, and ValueError for a file that is mostly bad or cut short.

        >>> with open("staff.ttl", "w") as file:
        ...     print('<urn:orla> <http://www.w3.org/2000/01/rdf-schema#label> "Orla Penhale" .', file=file)
        >>> with Sanaphor("staff.db", starter=False) as staff:
        ...     staff.load("staff.ttl")
        ...     print(staff.link("Orla Penhale").entity)
        urn:orla
        """
        from sanaphor.ingest.load.files import load

        try:
            for report in load(
                self.store, paths, everything=everything, classify=classify, encoding=encoding
            ):
                if report.bad_places:
                    warnings.warn(
                        f"bad lines skipped: {report.bad_lines}, from {report.bad_places[0]}", stacklevel=2
                    )
        finally:
            self._build_pipeline()

    def unload(self, path: str | PathLike[str]) -> None:
        """Take one of your own files out of the KB. Raises LookupError.

        >>> with open("staff.ttl", "w") as file:
        ...     print("<urn:orla> a <urn:Pilot> .", file=file)
        >>> with Sanaphor("staff.db", starter=False) as staff:
        ...     staff.load("staff.ttl")
        ...     staff.unload("staff.ttl")
        ...     staff.query("ASK { <urn:orla> ?p ?o }")
        False
        """
        from sanaphor.ingest.load.files import remove

        remove(self.store, path)
        self._build_pipeline()

    def _build_pipeline(self) -> None:
        local = LocalKB(self.store.database, self._kb_folder)
        self._pipeline = Pipeline(self._settings, _with_endpoint(local, self._endpoint))
        self._corrector.annotator = self._pipeline
        self._twins.outdate()

    def _corrections_changed(self) -> None:
        self._twins.outdate()

    def query(self, sparql: str, bindings: Mapping[str, object] | None = None) -> Any:
        """Run SPARQL on the KB and the documents. Return rows, triples for CONSTRUCT, or a bool for ASK.

        The usual prefixes are known. `bindings` gives values to selected variables, with no need for escapes.
        Raises ValueError for broken SPARQL, an update, or SERVICE.

        >>> [str(row.name) for row in nlp.query("SELECT ?name { dbr:Canada rdfs:label ?name }")]
        ['Canada']
        """
        result = to_result(run_query(self.store.database, sparql, bindings=bindings))
        if result.type == "SELECT":
            return [Row(row, result.vars or []) for row in result.bindings]
        return result.askAnswer if result.type == "ASK" else list(result)

    @cached_property
    def graph(self) -> Graph:
        """The KB and the documents, as one read-only rdflib graph.

        >>> nlp.graph.query("ASK { dbr:Canada rdfs:label ?name }").askAnswer
        True
        """
        from sanaphor.store.sparql.graph import read_only_graph

        return read_only_graph(self.store)

    def close(self) -> None:
        """Close the store and release its lock, as the end of a `with` block does.

        >>> Sanaphor("new.db", starter=False).close()
        """
        self._twins.close()
        self.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _open_store(store: Path | None, kb: Path | None, starter: bool) -> Store:
    if store and kb:
        return _store_from_kb(store, kb, starter)
    if store:
        return Store.open_or_create(store, unpacked_starter if starter else None)
    if not starter:
        raise ValueError("only a new store can do without the starter KB; name one (--store)")
    return Store.open(kb) if kb else Store(open_starter())


def _store_from_kb(store: Path, kb: Path, starter: bool) -> Store:
    if not starter or store.resolve() == kb.resolve():
        raise ValueError(
            "a new store starts from another store's KB (--kb), or empty (--no-starter), not both"
        )
    with Store.open(kb) as source:
        version, folder = kb_version(source.database), source.shared_folder
        assert folder
        # The starter's own files can be shared, while those of a store with documents must be written anew.
        is_starter = re.fullmatch(r"starter-\w+", version) and unpacked_starter().name.startswith(version)
        opened = Store.open_or_create(store, unpacked_starter if is_starter else lambda: folder)
    if kb_version(opened.database) != version:
        opened.close()
        raise ValueError(f"{store} exists, and has another KB than {kb}; leave out --kb, or name a new store")
    return opened


def _with_endpoint(local: LocalKB, endpoint: str | None) -> KnowledgeBase:
    if endpoint is None:
        return local
    from sanaphor.knowledge.kb.remote.kb import RemoteKB

    return RemoteKB(endpoint, local)


def _path(path: str | PathLike[str] | None) -> Path | None:
    return None if path is None else Path(path)
