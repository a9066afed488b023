"""CoNLL-2012: one token a row, the word in the fourth column and the clusters in the last."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from sanaphor.document import Document, Sentence, Token
from sanaphor.formats.conll.brackets import Bracketed, Brackets, Layout, cells
from sanaphor.formats.contract import Format
from sanaphor.rdf.iris import short_name

PENN_ESCAPES = {
    "-LRB-": "(",
    "-RRB-": ")",
    "-LSB-": "[",
    "-RSB-": "]",
    "-LCB-": "{",
    "-RCB-": "}",
    "``": '"',
    "''": '"',
    "`": "'",
}
_BEGIN = re.compile(r"#\s*begin document\s*(.*)")
_END = re.compile(r"#\s*end document")
_BRACKET = re.compile(r"(\()?(\d+)(\))?")
_CELL = re.compile(r"[-_*]?|(?:(?:\(\d++\)?|\d++\))\|?)++")
_BLANK = re.compile(r"[ \t\r\n]")
_WORD, _SPEAKER = 3, 9


def read(text: str) -> Iterator[Document]:
    """Yield the documents of a file. The text of each is its words, with a line for each sentence.

    Raises ValueError, with the line, for a malformed row or a bracket that has no partner.
    """
    builder: _DocumentBuilder | None = None
    for number, line in enumerate(re.split(r"\r\n|\r|\n", text), 1):
        if begin := _BEGIN.match(line):
            if builder:
                raise ValueError(f"line {number}: a document begins before '#end document' ends the last")
            builder = _DocumentBuilder(begin[1].strip())
        elif _END.match(line) and builder:
            yield builder.finish()
            builder = None
        # WikiCoref's files have a stray "null" between documents.
        elif line.startswith("#") or line.strip() == "null":
            continue
        elif not line.strip():
            if builder:
                builder.end_sentence()
        elif builder:
            builder.add(line, number)
        else:
            raise ValueError(f"line {number}: a row stands outside '#begin document' and '#end document'")
    if builder:
        raise ValueError(f"the file ends inside document {builder.id}: '#end document' is missing")


def write(documents: Iterable[Document]) -> Iterator[str]:
    """Yield the text of a file, a document at a time. A singleton is written only if it came as one.

    Raises ValueError for a document with text but no tokens.
    """
    for document in documents:
        name = " ".join((document.id or f"({_short_name(document)}); part 000").split())
        yield f"#begin document {name}\n{''.join(_rows(document, Layout(document, name)))}#end document\n"


def _columns(line: str) -> list[str]:
    # Split on ASCII blanks alone: a token may hold a no-break space.
    columns = list(filter(None, line.replace(" ", "\t").split("\t")))
    # LitBank leaves the last cell empty where there is no bracket.
    return columns if _CELL.fullmatch(columns[-1]) or not line.endswith("\t") else [*columns, ""]


class _DocumentBuilder:
    def __init__(self, id: str) -> None:
        self.id = id
        self.parts: list[str] = []
        self.length = 0
        self.tokens: list[Token] = []
        self.sentences: list[Sentence] = []
        self.sentence_start = self.width = 0
        self.brackets = Brackets()

    def add(self, row: str, line: int) -> None:
        columns = _columns(row)
        if len(columns) < 2:
            raise ValueError(f"line {line}: a row needs its brackets in a last column of their own")
        if not _CELL.fullmatch(columns[-1]):
            raise ValueError(f"line {line}: the last column should hold brackets, not {columns[-1][:40]!r}")
        # A word with a space, or an empty cell, shifts the columns. After a last tab, a cell may be meant.
        if not row.endswith("\t"):
            self.width = self.width or len(columns)
            if len(columns) != self.width:
                counts = f"{len(columns)} columns, and the rows above {self.width}"
                raise ValueError(f"line {line} has {counts}; fill every cell, and put no space in one")
        for opens, cluster, closes in _BRACKET.findall(columns[-1]):
            if opens:
                self.brackets.open(cluster, len(self.tokens), line)
            if closes:
                self.brackets.close(cluster, len(self.tokens), line)
        # The scorer's own samples have rows with no word at all.
        word = columns[min(_WORD, len(columns) - 2)]
        word = PENN_ESCAPES.get(word, word)
        self.tokens.append(Token(self.length, self.length + len(word), columns=tuple(columns[:-1])))
        self.parts += word, " "
        self.length += len(word) + 1

    def end_sentence(self) -> None:
        if self.sentence_start < len(self.tokens):
            first = self.tokens[self.sentence_start]
            speaker = first.columns[_SPEAKER] if len(first.columns) > _SPEAKER else ""
            self.sentences.append(Sentence(first.begin, self.tokens[-1].end, speaker.strip("-_*")))
            self.parts[-1] = "\n"
            self.sentence_start, self.width = len(self.tokens), 0

    def finish(self) -> Document:
        self.end_sentence()
        text, sentences, tokens = "".join(self.parts), tuple(self.sentences), tuple(self.tokens)
        return self.brackets.added_to(
            Document(text, id=self.id, sentences=sentences, tokens=tokens, token_source="conll")
        )


def _short_name(document: Document) -> str:
    return "_".join(short_name(document).split()).lstrip("#")


def _rows(document: Document, layout: Layout) -> Iterator[str]:
    brackets, name = _cells(document, layout), _short_name(document)
    has_rows = document.token_source != "conllu"
    for sentence, speaker in layout.sentences():
        speaker = "_".join(speaker.split()) or "-"
        for number, index in enumerate(sentence):
            token = document.tokens[index]
            columns = token.columns
            if not (columns and has_rows):
                word = _BLANK.sub("\xa0", document.text[token.begin : token.end])
                columns = name, "0", str(number), word, token.tag or "-", "*", "-", "-", "-", speaker, "*"
            yield "\t".join((*columns, "|".join(brackets.get(index, "-")))) + "\n"
        yield "\n"


def _cells(document: Document, layout: Layout) -> dict[int, list[str]]:
    given_sizes = Counter(mention.given_cluster for mention in document.mentions if mention.given)
    given_sizes[None] = 1
    clusters = [
        cluster
        for cluster in document.clusters
        if len(cluster.mentions) > 1
        or (cluster.mentions[0].given and given_sizes[cluster.mentions[0].given_cluster] == 1)
    ]
    return cells(
        Bracketed(*layout.words.first_and_last(mention.span), str(number), str(number))
        for number, cluster in enumerate(clusters)
        for mention in cluster.mentions
    )


FORMATS = [Format("conll", ("conll", "gold_conll", "auto_conll"), read, write)]
