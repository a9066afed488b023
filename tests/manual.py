"""Runs the examples of a Markdown page, in this process and in the current folder.

docs/architecture.md says how to write them.
"""

import ast
import doctest
import io
import re
import runpy
import shlex
import sys
import warnings
from contextlib import redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from unittest.mock import patch

from rdflib import URIRef

from sanaphor.cli import main
from sanaphor.vocabulary import PREFIXES

_BLOCK = re.compile(
    r"(?:<!-- (?P<note>not run|may vary): [^\n]+ -->\n+)?^```(?P<language>\w*)\n(?P<code>.*?)^```\n"
    r"(?:\n```text\n(?P<output>.*?)^```\n)?",
    re.DOTALL | re.MULTILINE,
)
_FILE_NAME = re.compile(r"# (\w[\w/-]*\.(?:rq|ttl|toml|py))(?::.*)?\n")
_VALUE = re.compile(r"""  # (["\[({].*|URIRef\(.*|[\d.]+|True|False|None|\w+:\S+)$""")
_NOT_OFFLINE = {"serve", "download", "--endpoint", "--scheduler", "--frontend"}
_OPERATOR = re.compile(r"[();<>|&]+")
_OUTSIDE_THE_FOLDER = re.compile(r"/|~|\$|\.\.")


@dataclass(frozen=True)
class Block:
    language: str
    code: str
    output: str | None
    is_excused: bool
    may_vary: bool


def blocks(page):
    return [
        Block(
            *found.group("language", "code", "output"),
            found["note"] == "not run",
            found["note"] == "may vary",
        )
        for found in _BLOCK.finditer(page)
    ]


def run_block(block, names):
    """`names` are the page's Python variables."""
    screen = _Terminal(io.BytesIO(), encoding="utf-8", write_through=True)
    with redirect_stdout(screen):
        if block.language in ("sh", ""):
            _run_shell(block.code, runs=block.language == "sh" and not block.is_excused)
        elif block.is_excused:
            return
        elif name := _FILE_NAME.match(block.code):
            _save(Path(name[1]), block.code[name.end() :])
        elif block.language == "python":
            _run_python(block.code, names)
        elif block.language == "sparql":
            _sanaphor("query", block.code, "--store", "corpus.db")
    if block.output is not None and not block.is_excused:
        _compare(block, screen.buffer.getvalue().decode())


def _compare(block, printed):
    if doctest.OutputChecker().check_output(
        _comparable(block.output), _comparable(printed), doctest.ELLIPSIS
    ):
        return
    difference = f"{block.code}printed:\n{printed}"
    assert block.may_vary, difference
    warnings.warn(f"the manual shows other output for\n{difference}", stacklevel=1)


class _Terminal(io.TextIOWrapper):
    def isatty(self):
        return True


def _comparable(output):
    """Without colours, layout, and the probabilities that each new model changes."""
    plain = re.sub(r"\x1b\[[\d;]*m|─", "", output)
    return " ".join(re.sub(r"\b[01]\.\d+", "0.5", plain).split())


def _save(file, content):
    assert not file.exists() or file.read_text(encoding="utf-8") == content, f"{file} is misquoted"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(content, encoding="utf-8")
    if file.parent.name in ("split", "attach", "merge"):
        _sanaphor("annotate", "examples/mubarak.txt", "--add-rules", str(file.parents[1]))


def _run_python(code, names):
    lines = code.splitlines()
    for statement in ast.parse(code).body:
        shown = _VALUE.search(lines[statement.end_lineno - 1])
        if isinstance(statement, ast.Expr) and shown:
            value = eval(ast.unparse(statement), names)
            assert value == _value(shown[1]), f"{ast.unparse(statement)} is {value!r}"
        else:
            exec(ast.unparse(statement), names)


def _value(comment):
    prefix, _, name = comment.partition(":")
    return URIRef(PREFIXES[prefix] + name) if prefix in PREFIXES else eval(comment, {"URIRef": URIRef})


def _run_shell(code, runs):
    """From the first command that cannot run here, only check that ours have those options."""
    for words in _commands(code):
        text = ""
        if words[0] == "echo" and words[2:3] == ["|"]:
            text, words = words[1] + "\n", words[3:]
        runs = runs and _can_run(words)
        if runs and words[0] == "python":
            with patch.object(sys, "argv", words[1:]):
                runpy.run_path(words[1], run_name="__main__")
        elif runs:
            with patch.object(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode()))):
                _sanaphor(*_expanded(words[1:]))
        elif words[0] == "sanaphor":
            _sanaphor(*words[1:], "--help")


def _commands(code):
    code = re.sub(r"(^|\s)# .*", "", code).replace("\\\n", " ")
    for line in re.findall(r"""(?:[^\n'"]|'[^']*'|"[^"]*")+""", code):
        lexer = shlex.shlex(line.removeprefix("uv run "), posix=True, punctuation_chars=True)
        lexer.whitespace_split, lexer.commenters = True, ""
        if words := list(lexer):
            yield words


def _can_run(words):
    is_ours = words[0] == "sanaphor" or (words[0] == "python" and words[1].endswith(".py"))
    return is_ours and not any(
        word in _NOT_OFFLINE or _OPERATOR.fullmatch(word) or _OUTSIDE_THE_FOLDER.match(word) for word in words
    )


def _expanded(words):
    """Expand patterns as a shell does. Workers change no result, and each takes seconds to start."""
    if "--jobs" in words:
        _sanaphor(*words, "--help")
        words = words[: words.index("--jobs")] + words[words.index("--jobs") + 2 :]
    for word in words:
        yield from sorted(map(str, Path().glob(word))) if "*" in word and " " not in word else [word]


def _sanaphor(*arguments):
    assert main(arguments) == 0, shlex.join(["sanaphor", *arguments])
