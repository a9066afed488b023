"""Reads CoNLL-U, with clusters in CorefUD's `Entity=` or in Stanza's `coref_chains=`."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from sanaphor.document import Document, Sentence, Span, Token
from sanaphor.formats.conll.brackets import Brackets
from sanaphor.formats.conll.conllu_writer import write
from sanaphor.formats.conll.misc_column import gap_after, link, unescaped
from sanaphor.formats.contract import Format

_ENTITY = re.compile(r"\(([^()]++)(\))?|([^()]++)\)")
_ENTITIES = re.compile(f"(?:{_ENTITY.pattern})*+")
_DEFAULT_FIELDS = ["eid", "etype", "head", "other"]
# As GUM spells them, or once did.
_FIELD_NAMES = {"GRP": "eid", "entity": "etype"}
_CHAIN = re.compile(r"(start|end|unit)-(?:repr-)?id(\d+)")
_ROW_ID = re.compile(r"(\d{1,9})(?:([-.])(\d{1,9}))?")
_HEAD = re.compile(r"_|\d{1,9}")
_COLUMN_COUNT = 10
_LONGEST_GAP = 1_000
_OWN_COMMENTS = ("newdoc", "newdoc id", "global.Entity", "speaker")


def read(text: str) -> Iterator[Document]:
    """Yield the documents of a file. Their text follows the stated spacing; a blank line ends a paragraph.

    A mention of empty nodes alone has no text and is left out. Each part of a discontinuous mention
    becomes a mention. Raises ValueError, with the line, for a malformed row or an unpaired bracket.
    """
    builder = _DocumentBuilder("", _DEFAULT_FIELDS)
    for number, line in enumerate(re.split(r"\r\n|\r|\n", text), 1):
        if line.startswith("#"):
            key, _, value = (" ".join(part.split()) for part in line[1:].partition("="))
            if key in ("newdoc", "newdoc id"):
                if builder.tokens:
                    yield builder.finish()
                builder = _DocumentBuilder(value, builder.entity_fields)
            elif key in ("newpar", "newpar id"):
                builder.end_paragraph()
            elif key == "speaker":
                builder.speaker = value
            elif key == "global.Entity":
                builder.entity_fields = [_FIELD_NAMES.get(name, name) for name in value.split("-")]
            if key not in _OWN_COMMENTS:
                builder.lines.append(line)
        elif line.strip():
            builder.add(line, number)
        else:
            builder.end_sentence()
    if builder.tokens:
        yield builder.finish()


class _DocumentBuilder:
    def __init__(self, id: str, entity_fields: list[str]) -> None:
        self.id = id
        self.entity_fields = entity_fields
        self.speaker = ""
        self.lines: list[str] = []
        """The lines since the last word: comments, and the row of a multiword token."""
        self.empty_nodes: dict[int, list[str]] = {}
        """For each word, the rows of the empty nodes that follow it."""
        self.farthest_head = 0, 0
        """The highest head number in this sentence, and the line that states it."""
        self.parts: list[str] = []
        self.length = 0
        self.gap, self.gap_is_stated = "", False
        self.tokens: list[Token] = []
        self.sentences: list[Sentence] = []
        self.paragraphs: list[Span] = []
        self.sentence_start = self.paragraph_start = 0
        self.multiword_end, self.multiword_misc = 0, {"": ""}
        self.multiword_rest = ""
        self.brackets = Brackets()

    def add(self, row: str, line: int) -> None:
        columns = row.split("\t")
        row_id = _ROW_ID.fullmatch(columns[0])
        if len(columns) != _COLUMN_COUNT or not row_id:
            raise ValueError(f"line {line}: a CoNLL-U row has a word's number and nine more cells, with tabs")
        misc = {} if columns[9] == "_" else dict(i.partition("=")[::2] for i in columns[9].strip().split("|"))
        first = len(self.tokens)
        if not row_id[2]:
            self._check_word(int(row_id[1]), columns, line)
            self._add_word(int(row_id[1]), columns, misc, row)
        elif row_id[2] == "." and first > self.sentence_start:
            self.empty_nodes.setdefault(first - 1, []).append(row)
        else:
            self.lines.append(row)
            if row_id[2] == "-":
                self.multiword_end, self.multiword_misc = int(row_id[3]), misc
                self.multiword_rest = columns[1]
                self._note_gap_before(misc)
        if "Entity" in misc:
            self._add_entities(misc["Entity"], first, line)
        elif "coref_chains" in misc:
            self._add_chains(misc["coref_chains"], first, line)

    def _check_word(self, word: int, columns: list[str], line: int) -> None:
        if word != (due := len(self.tokens) - self.sentence_start + 1):
            raise ValueError(
                f"line {line}: word {word} stands for word {due}; a row or a blank line is missing"
            )
        if not (columns[1] and _HEAD.fullmatch(columns[6])):
            raise ValueError(f"line {line}: a word needs its form in column 2, and a number or _ in column 7")
        if columns[6] != "_":
            self.farthest_head = max(self.farthest_head, (int(columns[6]), line))

    def _share_of_multiword(self, word: int, form: str) -> str:
        """Return this word's part of the written token: "will" and "not" must share "won't"."""
        rest, later_words = self.multiword_rest, self.multiword_end - word
        shared = len(list(takewhile(bool, map(str.__eq__, form, rest))))
        length = max(min(shared, len(rest) - later_words), 1) if later_words else len(rest)
        self.multiword_rest = rest[length:]
        return rest[:length] or form

    def _add_word(self, word: int, columns: list[str], misc: dict[str, str], row: str) -> None:
        _, form, _, pos, tag, _, head, relation, _, _ = columns
        if word <= self.multiword_end:
            form = self._share_of_multiword(word, form)
        self._note_gap_before(misc)
        begin = self.length + len(self.gap)
        governor = None
        # Where it did not parse, Stanza fills in heads but no relations.
        if head != "_" and relation != "_":
            governor = self.sentence_start + int(head) - 1 if int(head) else len(self.tokens)
        pos, tag, relation = pos.strip("_"), tag.strip("_"), relation.strip("_")
        self.tokens.append(Token(begin, begin + len(form), pos, tag, governor, relation, (*self.lines, row)))
        self.parts += self.gap, form
        self.length, self.lines = begin + len(form), []
        misc = self.multiword_misc if word == self.multiword_end else misc
        self.gap = "" if word < self.multiword_end else gap_after(misc)
        self.gap_is_stated = "SpacesAfter" in misc

    def _note_gap_before(self, misc: dict[str, str]) -> None:
        if "SpacesBefore" in misc:
            self.gap = self.gap * self.gap_is_stated + unescaped(misc["SpacesBefore"])
        elif (start := misc.get("start_char", "")).isdecimal():
            width = float(start) - self.length
            if 0 <= width <= _LONGEST_GAP and width != len(self.gap):
                self.gap = " " * int(width)

    def _add_entities(self, cell: str, first: int, line: int) -> None:
        if not _ENTITIES.fullmatch(cell):
            raise ValueError(f"line {line}: Entity= should hold brackets, not {cell[:40]!r}")
        for opening, closes_at_once, closing in _ENTITY.findall(cell):
            values = (opening or closing).split("-")
            fields = dict(zip(self.entity_fields, values, strict=False))
            cluster = (fields.get("eid", values[0]) if len(values) > 1 else values[0]).partition("[")[0]
            if opening:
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
        (head, line), self.farthest_head = self.farthest_head, (0, 0)
        if head > len(self.tokens) - self.sentence_start:
            raise ValueError(
                f"line {line}: its head is word {head}, which the sentence lacks; is it cut short?"
            )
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
        for index, rows in self.empty_nodes.items():
            self.tokens[index] = replace(self.tokens[index], columns=(*self.tokens[index].columns, *rows))
        document = Document(
            text,
            id=self.id,
            sentences=tuple(self.sentences),
            tokens=tuple(self.tokens),
            paragraphs=tuple(self.paragraphs),
            token_source="conllu",
        )
        return self.brackets.added_to(document)


FORMATS = [Format("conllu", ("conllu",), read, write)]
