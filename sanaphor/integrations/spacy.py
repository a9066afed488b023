"""The spaCy component `sanaphor`. spaCy imports this module whenever it starts, so it stays light."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from itertools import tee
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup
from spacy.util import filter_spans

if TYPE_CHECKING:
    from sanaphor.api import Sanaphor
    from sanaphor.document import Document, Mention

_CLUSTERS = "coref_clusters_"
"""The prefix that spaCy's own resolver gives to its span groups."""


@Language.factory("sanaphor", assigns=["doc.spans", "doc.ents", "token.ent_kb_id"])
def make_component(
    nlp: Language,
    name: str,
    kb: str | None = None,
    rules: str = "default",
    add_rules: str | None = None,
    linker: str | None = None,
    model: str | None = None,
    endpoint: str | None = None,
    min_confidence: float | None = None,
) -> Component:
    if nlp.lang not in ("en", "xx"):
        raise ValueError(f"Sanaphor reads only English, not {nlp.lang!r}; leave its component out")
    paths = {"kb": kb, "add_rules": add_rules, "model": model}
    linking = {"linker": linker, "endpoint": endpoint, "min_confidence": min_confidence}
    return Component({**paths, **linking, "rules": rules})


class Component:
    """Annotates a `Doc` with spans and plain values only, so it can still be saved or sent to a process."""

    def __init__(self, settings: dict[str, Any]) -> None:
        self._settings = settings
        self._by_process: dict[int, Sanaphor] = {}
        self._sanaphor()  # a bad setting fails here, not at the first text

    def __call__(self, doc: Doc) -> Doc:
        return _with_annotations(doc, self._sanaphor().annotate(doc))

    def pipe(self, docs: Iterable[Doc], batch_size: int | None = None) -> Iterator[Doc]:
        docs, read_ahead = tee(docs)
        return map(_with_annotations, docs, self._sanaphor().annotate_many(read_ahead))

    def __reduce__(self) -> tuple[type[Component], tuple[dict[str, Any]]]:
        return Component, (self._settings,)

    def _sanaphor(self) -> Sanaphor:
        """Return this process's own instance: the model's threads do not survive `n_process`'s fork."""
        from sanaphor.api import Sanaphor

        if os.getpid() not in self._by_process:
            self._by_process[os.getpid()] = Sanaphor(**self._settings)
        return self._by_process[os.getpid()]


def _with_annotations(doc: Doc, document: Document) -> Doc:
    def span_of(mention: Mention, place: tuple[int, int]) -> Span:
        label, link = (mention.category or "entity").upper(), str(mention.entity or "")
        return doc.char_span(*place, label=label, kb_id=link, alignment_mode="expand")

    for name in [name for name in doc.spans if name.startswith(_CLUSTERS)]:
        del doc.spans[name]
    for number, cluster in enumerate((c for c in document.clusters if len(c.mentions) > 1), 1):
        types = list(map(str, cluster.mentions[0].types))
        about = {"label": cluster.label, "entity": str(cluster.entity or ""), "types": types}
        spans = [span_of(mention, mention.span) for mention in cluster.mentions]
        doc.spans[f"{_CLUSTERS}{number}"] = SpanGroup(
            doc, name=f"{_CLUSTERS}{number}", attrs=about, spans=spans
        )
    doc.spans["sanaphor"] = [span_of(mention, mention.span) for mention in document.mentions]
    if doc.has_annotation("ENT_IOB"):
        links = {(span.start, span.end): span.kb_id for span in doc.spans["sanaphor"]}
        for ent in doc.ents:
            for token in ent:
                token.ent_kb_id = token.ent_kb_id or links.get((ent.start, ent.end), 0)
    else:
        doc.ents = filter_spans(span_of(m, m.name) for m in document.mentions if m.name)
    return doc
