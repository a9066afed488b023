"""Read Turtle, N-Triples and N-Quads in blocks, so that a bad line is skipped and the rest is kept."""

import re
from collections.abc import Iterator
from io import BufferedReader
from urllib.parse import quote

import pyoxigraph as ox

BLOCK = 1 << 21
DIRECTIVE = re.compile(rb"^[ \t]*@?(prefix|base)\s", re.IGNORECASE | re.MULTILINE)
_LONGEST_STATEMENT = 1 << 25
MOST_EMPTY_LINES = 500_000
# Each fault means reading the statement again.
_MOST_FAULTS_IN_STATEMENT = 20
# Oxigraph recurses into triple terms, and a stack overflow would kill the process.
_DEEPEST = 100

_STRING_OR_IRI = re.compile(r'"(?:[^"\\\n]|\\.)*+"?|<([^\s<>]++)>')
# Strings, IRIs, escapes and comments are matched only so as to be passed over.
_TRIPLE_TERM_BRACKET = re.compile(
    rb"""(<<\(|\)>>)|("{3}|'{3}|["'])(?:\\.|(?!\2).)*+\2?|<<|<[^\s<>]*+>|\\.|\#[^\r\n]*+""", re.DOTALL
)
_CODE_POINT = re.compile(r"\\u([0-9A-Fa-f]{4})")
# A backslash before "u" is an escape that was cut, and what it stood for is lost.
_BARRED_FROM_IRI = re.compile(r'[\x00-\x20"<>{}|^`]|\\(?![uU])|%(?![0-9A-Fa-f]{2})|[\[\]]')
_PLACE = re.compile(r"^Parser error [^:]*: ")

_Lines = tuple[int, list[bytes]]
"""The number of the first line, and the lines."""


def blocks(head: bytes, stream: BufferedReader, syntax: ox.RdfFormat) -> Iterator[bytes]:
    """Cut `head` and the rest of the stream between statements."""
    is_turtle = syntax == ox.RdfFormat.TURTLE
    while block := head + stream.read(BLOCK):
        head, parts = b"", [block + stream.readline(_LONGEST_STATEMENT)]
        quotes, size, empty = _long_quotes(parts[0]) if is_turtle else 0, 0, 0
        while is_turtle and size < _LONGEST_STATEMENT and (line := stream.readline(BLOCK)):
            parts.append(line)
            quotes, size = quotes + _long_quotes(line), size + len(line)
            empty += line.lstrip()[:1] in (b"", b"#")
            if (quotes % 2 == 0 and _ends_statement(line)) or empty > MOST_EMPTY_LINES:
                break
        yield b"".join(parts)


class LineParser:
    """Parses a file's blocks in turn, and keeps the prefixes, the base and the line number between them."""

    def __init__(self, syntax: ox.RdfFormat, base: str, preamble: bytes = b"") -> None:
        self._syntax, self._base = syntax, base
        self._prefixes = b""
        self._next_line = 1
        self._bad: list[tuple[int, str]] = []
        if syntax == ox.RdfFormat.TURTLE:
            self._strict(preamble)

    def skip(self, block: bytes) -> None:
        """Skip a block, but read the prefixes and the base that it declares."""
        if self._syntax == ox.RdfFormat.TURTLE and DIRECTIVE.search(block):
            self.parse(block)
        else:
            self._next_line += block.count(b"\n")

    def parse(self, block: bytes) -> tuple[list[ox.Quad], list[tuple[int, str]]]:
        """Return the quads, and each bad line's number and fault. Raises EOFError for a text cut short."""
        first, self._bad = self._next_line, []
        self._next_line += block.count(b"\n")
        try:
            return self._strict(block), []
        except SyntaxError:
            quads = self._salvage(self._statements(first, block.split(b"\n")))
        text = block.rstrip()
        last = first + text.count(b"\n")
        stops_short = text.endswith((b";", b",")) or not (block.endswith(b"\n") or text.endswith(b"."))
        if stops_short and len(quads) >= len(self._bad) and any(line == last for line, _ in self._bad):
            raise EOFError(f"it ends within a statement, on line {last}")
        return quads, sorted(self._bad)

    def _strict(self, text: bytes) -> list[ox.Quad]:
        _check_depth(text)
        parser = ox.parse(self._prefixes + text, self._syntax, base_iri=self._base)
        quads = list(parser)
        # All on the first line, so that errors keep their line numbers.
        self._prefixes = "".join(f"PREFIX {name}: <{iri}> " for name, iri in parser.prefixes.items()).encode()
        self._base = parser.base_iri or self._base
        return quads

    def _statements(self, first: int, lines: list[bytes]) -> list[_Lines]:
        statements: list[_Lines] = []
        quotes, ended = 0, True
        for number, line in enumerate(lines, first):
            if ended:
                statements.append((number, []))
            statements[-1][1].append(line)
            quotes += _long_quotes(line)
            ended = self._syntax != ox.RdfFormat.TURTLE or (quotes % 2 == 0 and _ends_statement(line))
        return statements

    def _salvage(self, statements: list[_Lines]) -> list[ox.Quad]:
        try:
            return self._strict(b"\n".join(line for _, lines in statements for line in lines))
        except SyntaxError:
            if len(statements) == 1:
                return self._mend(*statements[0])
        middle = len(statements) // 2
        return self._salvage(statements[:middle]) + self._salvage(statements[middle:])

    def _mend(self, first: int, lines: list[bytes]) -> list[ox.Quad]:
        """Read one faulty statement: with its IRIs escaped, and then without each line that still fails."""
        lines = list(map(_with_escaped_iris, lines))
        starts = [i for i, line in enumerate(lines) if line[:1].strip(b" \t\r#])")]
        faults = 0
        while True:
            try:
                return self._strict(b"\n".join(lines))
            except SyntaxError as error:
                fault, at = _PLACE.sub("", error.msg)[:200], (error.lineno or 1) - 1
            if len(starts) > 1:
                # A line that lost its end ran into the next statement, which starts at the margin.
                cuts = zip([0, *starts[1:]], [*starts[1:], len(lines)], strict=True)
                return self._salvage([(first + begin, lines[begin:end]) for begin, end in cuts])
            filled = [i for i, line in enumerate(lines) if line.strip()[:1] not in (b"", b"#")] or [0]
            at, faults = min(at, filled[-1]), faults + 1
            if at not in filled[1:] or lines[at] == b" ." or faults > _MOST_FAULTS_IN_STATEMENT:
                self._bad += [(first + i, fault) for i in filled if lines[i] != b" ."]
                return []
            self._bad.append((first + at, fault))
            lines[at] = b" ." if at == filled[-1] else b""


def _check_depth(text: bytes) -> None:
    if text.count(b"<<(") > _DEEPEST:
        depth = 0
        for token in _TRIPLE_TERM_BRACKET.finditer(text):
            depth += (token[1] == b"<<(") - (token[1] == b")>>")
            if depth > _DEEPEST:
                raise SyntaxError(f"triple terms nest more than {_DEEPEST} deep")


def _long_quotes(text: bytes) -> int:
    return text.count(b'"""')


def _ends_statement(line: bytes) -> bool:
    return line.rstrip().endswith(b".") and not line.lstrip().startswith(b"#")


def _with_escaped_iris(line: bytes) -> bytes:
    text = line.decode(errors="surrogateescape")
    return _STRING_OR_IRI.sub(_escaped, text).encode(errors="surrogateescape")


def _escaped(term: re.Match[str]) -> str:
    if not term[1]:
        return term[0]
    iri = _CODE_POINT.sub(lambda code: chr(point) if (point := int(code[1], 16)) < 128 else code[0], term[1])
    address, hash_, fragment = _BARRED_FROM_IRI.sub(lambda barred: quote(barred[0]), iri).partition("#")
    return f"<{address}{hash_}{fragment.replace('#', '%23')}>"
