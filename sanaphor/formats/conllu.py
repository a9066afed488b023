"""CoNLL-U, with mentions and clusters in CorefUD's `Entity=`."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from rdflib import URIRef

from sanaphor.document import Document, Sentence, Span, Token
from sanaphor.formats.brackets import Brackets
from sanaphor.wikipedia.titles import article_title, dbpedia_iri

_ENTITY = re.compile(r"\(([^()]+)(\))?|([^()]+)\)")
_ROW_ID = re.compile(r"(\d{1,9})(?:([-.])(\d{1,9}))?")
_COLUMN_COUNT = 10


def read(text: str) -> Iterator[Document]:
    """Yield the documents of a file. Their text follows `SpaceAfter=No`, with blank lines between paragraphs.

    A mention of empty nodes alone has no text and is left out. Each part of a discontinuous mention
    becomes a mention. Raises ValueError, with the line, for a malformed row or an unpaired bracket.
    """
    draft = _Draft("", [])
    for number, line in enumerate(re.split(r"\r\n|\r|\n", text), 1):
        if line.startswith("#"):
            key, _, value = (part.strip() for part in line[1:].partition("="))
            if key in ("newdoc", "newdoc id"):
                if draft.tokens:
                    yield draft.finish()
                draft = _Draft(value, draft.entity_fields)
            elif key in ("newpar", "newpar id"):
                draft.end_paragraph()
            elif key == "speaker":
                draft.speaker = value
            elif key == "global.Entity":
                draft.entity_fields = value.split("-")
        elif line.strip():
            draft.add(line.split("\t"), number)
        else:
            draft.end_sentence()
    if draft.tokens:
        yield draft.finish()


@lru_cache(maxsize=4096)
def _link(identity: str) -> URIRef | None:
    """The entity that GUM's `identity` names: a Wikipedia title, with "-" and brackets percent-encoded."""
    title = article_title(identity)
    return URIRef(dbpedia_iri(title)) if title else None


class _Draft:
    def __init__(self, id: str, entity_fields: list[str]) -> None:
        self.id = id
        self.entity_fields = entity_fields
        self.speaker = ""
        self.parts: list[str] = []
        self.length = 0
        self.gap = ""
        self.tokens: list[Token] = []
        self.sentences: list[Sentence] = []
        self.paragraphs: list[Span] = []
        self.sentence_start = self.paragraph_start = 0
        self.multiword_end, self.multiword_gap = 0, ""
        self.brackets = Brackets()

    def add(self, columns: list[str], line: int) -> None:
        row_id = _ROW_ID.fullmatch(columns[0])
        if len(columns) != _COLUMN_COUNT or not row_id:
            raise ValueError(f"line {line}: a CoNLL-U row has a word's number and nine more cells, with tabs")
        _, form, _, pos, tag, _, head, relation, _, misc = columns
        attributes = dict(item.partition("=")[::2] for item in misc.strip().split("|"))
        gap = "" if attributes.get("SpaceAfter") == "No" else " "
        if row_id[2] == "-":
            self.multiword_end, self.multiword_gap = int(row_id[3]), gap
            return
        first = len(self.tokens)
        if not row_id[2]:
            begin = self.length + len(self.gap)
            governor = (
                (self.sentence_start + int(head) - 1 if int(head) else first) if head.isdecimal() else None
            )
            pos, tag, relation = (cell.strip("_") for cell in (pos, tag, relation))
            self.tokens.append(Token(begin, begin + len(form), pos, tag, governor, relation))
            self.parts += self.gap, form
            self.length = begin + len(form)
            word = int(row_id[1])
            self.gap = gap if word > self.multiword_end else self.multiword_gap * (word == self.multiword_end)
        self._add_brackets(attributes.get("Entity", ""), first, line)

    def _add_brackets(self, cell: str, first: int, line: int) -> None:
        for opening, closes_at_once, closing in _ENTITY.findall(cell):
            cluster = re.split(r"[-\[]", opening or closing, maxsplit=1)[0]
            if opening:
                fields = dict(zip(self.entity_fields, opening.split("-"), strict=False))
                link = _link(fields["identity"]) if "identity" in fields else None
                self.brackets.open(cluster, first, line, fields.get("etype", ""), link)
            if closes_at_once or closing:
                self.brackets.close(cluster, len(self.tokens) - 1, line)

    def end_sentence(self) -> None:
        if self.sentence_start < len(self.tokens):
            self.sentences.append(Sentence(self.tokens[self.sentence_start].begin, self.length, self.speaker))
            self.sentence_start, self.multiword_end = len(self.tokens), 0
            self.speaker, self.gap = "", " "

    def end_paragraph(self) -> None:
        if self.paragraph_start < len(self.tokens):
            self.paragraphs.append((self.tokens[self.paragraph_start].begin, self.length))
            self.paragraph_start, self.gap = len(self.tokens), "\n\n"

    def finish(self) -> Document:
        self.end_sentence()
        self.end_paragraph()
        count = len(self.tokens)
        # A file cut short can name a governor that it lacks.
        tokens = (t if t.head is None or t.head < count else replace(t, head=None) for t in self.tokens)
        document = Document(
            "".join(self.parts),
            id=self.id,
            sentences=tuple(self.sentences),
            tokens=tuple(tokens),
            paragraphs=tuple(self.paragraphs),
        )
        return self.brackets.cluster(document)
