"""The Stanza front end: Stanza parses and resolves, and the built-in model describes its mentions."""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING

from sanaphor.analysis.builtin.front_end import BuiltinFrontEnd
from sanaphor.analysis.builtin.segments import segment
from sanaphor.analysis.from_stanza import from_stanza
from sanaphor.analysis.frontend import Reading
from sanaphor.document import Document, Mention, Span
from sanaphor.given import only_given

if TYPE_CHECKING:
    import stanza

_PROCESSORS = "tokenize,mwt,pos,lemma,depparse,ner,coref"
_ON_GIVEN_WORDS = "pos,lemma,depparse,ner,coref"


class StanzaFrontEnd:
    """A front end that never downloads. Raises ValueError without Stanza, or OSError without its models."""

    def __init__(self, model: Path | None = None) -> None:
        try:
            import stanza

            self._pipeline = stanza.Pipeline(
                "en", processors=_PROCESSORS, download_method=None, verbose=False
            )
        except ImportError as error:
            raise ValueError(
                f"the Stanza front end lacks a package ({error}); run: pip install 'sanaphor[stanza]'"
            ) from error
        except OSError as error:
            raise FileNotFoundError(
                "Stanza's English models are missing; download them with: "
                f"python -c \"import stanza; stanza.Pipeline('en', processors='{_PROCESSORS}')\""
            ) from error
        self._builtin = BuiltinFrontEnd(model)
        self._one_at_a_time = Lock()
        self.version = f"stanza-{stanza.__version__}+{self._builtin.version}"

    def read(self, document: Document) -> Reading:
        if not document.text.strip():
            return self._builtin.read(document)
        with self._one_at_a_time:
            if document.tokens or document.sentences:
                parsed = from_stanza(self._pipeline(_given_words(document), processors=_ON_GIVEN_WORDS))
            else:
                parsed = from_stanza(self._pipeline(document.text))
        chain_of = {mention.span: mention.given_cluster for mention in parsed.mentions}
        given = {mention.span for mention in document.mentions}
        found = ([mention] for mention in parsed.mentions if mention.span not in given)
        document = replace(
            document.grouped([*(cluster.mentions for cluster in document.clusters), *found]),
            tokens=document.tokens or parsed.tokens,
            sentences=document.sentences or parsed.sentences,
        )
        # The built-in model takes Stanza's mentions as given, but only the input's may stay marked so.
        document = only_given(self._builtin.read(document).document, add_missed_names=True)
        unmarked = document.map_mentions(
            lambda m: m if m.span in given else replace(m, given=False, given_cluster=None)
        )
        return _Reading(unmarked, chain_of)


@dataclass(frozen=True, slots=True)
class _Reading:
    document: Document
    _chain_of: dict[Span, str | None]

    def resolve(self, document: Document) -> Document:
        """Use Stanza's chains. If a mention was replaced by a longer name, that name joins its chain."""
        spans = {mention.span for mention in document.mentions}
        dropped = {
            document.tokens[mention.head].end: self._chain_of.get(mention.span)
            for mention in self.document.mentions
            if mention.span not in spans and mention.head is not None
        }
        groups: dict[object, list[Mention]] = {}
        for mention in document.mentions:
            begin, end = mention.name or (0, 0)
            chains_of_parts = filter(None, map(dropped.get, range(begin + 1, end + 1)))
            chain = self._chain_of.get(mention.span) or next(chains_of_parts, None)
            groups.setdefault(chain or mention.span, []).append(mention)
        return document.grouped(groups.values())


def _given_words(document: Document) -> stanza.Document:
    """Return the input's own words and sentences, as if Stanza's tokenizer had found them."""
    import stanza

    segments = segment(document)
    sentences: list[list[dict[str, object]]] = []
    for word, begin, end, starts in zip(
        segments.words, segments.begins, segments.ends, segments.sentence_starts, strict=True
    ):
        if starts:
            sentences.append([])
        sentences[-1].append({"text": word, "start_char": begin, "end_char": end})
    return stanza.Document(sentences, document.text)
