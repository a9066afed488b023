"""Reads CoNLL-U, with clusters in CorefUD's `Entity=` or in Stanza's `coref_chains=`."""

import re
from collections.abc import Iterator
from dataclasses import replace

from sanaphor.document import Document, Sentence, Span, Token
from sanaphor.formats.brackets import Brackets
from sanaphor.formats.misc_column import gap_after, link, unescaped

_ENTITY = re.compile(r"\(([^()]+)(\))?|([^()]+)\)")
_CHAIN = re.compile(r"(start|end|unit)-(?:repr-)?id(\d+)")
_ROW_ID = re.compile(r"(\d{1,9})(?:([-.])(\d{1,9}))?")
_COLUMN_COUNT = 10
_LONGEST_GAP = 1_000
_OWN_COMMENTS = ("newdoc", "newdoc id", "global.Entity", "speaker")


def read(text: str) -> Iterator[Document]:
    """Yield the documents of a file. Their text follows the stated spacing; a blank line ends a paragraph.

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
            if key not in _OWN_COMMENTS:
                draft.lines += (line,)
        elif line.strip():
            draft.add(line, number)
        else:
            draft.end_sentence()
    if draft.tokens:
        yield draft.finish()


class _Draft:
    def __init__(self, id: str, entity_fields: list[str]) -> None:
        self.id = id
        self.entity_fields = entity_fields
        self.speaker = ""
        self.lines: tuple[str, ...] = ()
        """Those since the last word: comments, and the row of a multiword token."""
        self.parts: list[str] = []
        self.length = 0
        self.gap, self.gap_is_stated = "", False
        self.tokens: list[Token] = []
        self.sentences: list[Sentence] = []
        self.paragraphs: list[Span] = []
        self.sentence_start = self.paragraph_start = 0
        self.multiword_end, self.multiword_misc = 0, {"": ""}
        self.brackets = Brackets()

    def add(self, row: str, line: int) -> None:
        columns = row.split("\t")
        row_id = _ROW_ID.fullmatch(columns[0])
        if len(columns) != _COLUMN_COUNT or not row_id:
            raise ValueError(f"line {line}: a CoNLL-U row has a word's number and nine more cells, with tabs")
        misc = {} if columns[9] == "_" else dict(i.partition("=")[::2] for i in columns[9].strip().split("|"))
        first = len(self.tokens)
        if not row_id[2]:
            self._add_word(int(row_id[1]), columns, misc, row)
        elif row_id[2] == "." and first > self.sentence_start:
            self.tokens[-1] = replace(self.tokens[-1], columns=(*self.tokens[-1].columns, row))
        else:
            self.lines += (row,)
            if row_id[2] == "-":
                self.multiword_end, self.multiword_misc = int(row_id[3]), misc
                self._note_gap_before(misc)
        if "Entity" in misc:
            self._add_entities(misc["Entity"], first, line)
        elif "coref_chains" in misc:
            self._add_chains(misc["coref_chains"], first, line)

    def _add_word(self, word: int, columns: list[str], misc: dict[str, str], row: str) -> None:
        _, form, _, pos, tag, _, head, relation, _, _ = columns
        self._note_gap_before(misc)
        begin = self.length + len(self.gap)
        governor = None
        # Where it did not parse, Stanza fills in heads but no relations.
        if head.isdecimal() and relation != "_":
            governor = self.sentence_start + int(head) - 1 if int(head) else len(self.tokens)
        pos, tag, relation = pos.strip("_"), tag.strip("_"), relation.strip("_")
        self.tokens.append(Token(begin, begin + len(form), pos, tag, governor, relation, (*self.lines, row)))
        self.parts += self.gap, form
        self.length, self.lines = begin + len(form), ()
        misc = self.multiword_misc if word == self.multiword_end else misc
        self.gap = "" if word < self.multiword_end else gap_after(misc)
        self.gap_is_stated = "SpacesAfter" in misc

    def _note_gap_before(self, misc: dict[str, str]) -> None:
        if "SpacesBefore" in misc:
            self.gap = self.gap * self.gap_is_stated + unescaped(misc["SpacesBefore"])
        elif (start := misc.get("start_char", "")).isdecimal():
            width = int(start) - self.length
            if 0 <= width <= _LONGEST_GAP and width != len(self.gap):
                self.gap = " " * width

    def _add_entities(self, cell: str, first: int, line: int) -> None:
        for opening, closes_at_once, closing in _ENTITY.findall(cell):
            cluster = (opening or closing).partition("-")[0].partition("[")[0]
            if opening:
                fields = dict(zip(self.entity_fields, opening.split("-"), strict=False))
                self.brackets.open(
                    cluster, first, line, fields.get("etype", ""), link(fields.get("identity"))
                )
            if closes_at_once or closing:
                self.brackets.close(cluster, len(self.tokens) - 1, line)

    def _add_chains(self, cell: str, first: int, line: int) -> None:
        for position, cluster in sorted(_CHAIN.findall(cell)):
            if position != "end":
                self.brackets.open(cluster, first, line)
            if position != "start":
                self.brackets.close(cluster, len(self.tokens) - 1, line)

    def end_sentence(self) -> None:
        if self.sentence_start < len(self.tokens):
            self.sentences.append(Sentence(self.tokens[self.sentence_start].begin, self.length, self.speaker))
            self.sentence_start, self.multiword_end, self.speaker = len(self.tokens), 0, ""

    def end_paragraph(self) -> None:
        if self.paragraph_start < len(self.tokens):
            self.paragraphs.append((self.tokens[self.paragraph_start].begin, self.length))
            self.paragraph_start, self.gap = len(self.tokens), self.gap if self.gap_is_stated else "\n\n"

    def finish(self) -> Document:
        text = "".join(self.parts) + self.gap * self.gap_is_stated
        self.end_sentence()
        self.end_paragraph()
        count = len(self.tokens)
        # A file cut short can name a governor that it lacks.
        tokens = (t if t.head is None or t.head < count else replace(t, head=None) for t in self.tokens)
        document = Document(
            text,
            id=self.id,
            sentences=tuple(self.sentences),
            tokens=tuple(tokens),
            paragraphs=tuple(self.paragraphs),
            token_source="conllu",
        )
        return self.brackets.cluster(document)
