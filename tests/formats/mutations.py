"""Good files of each format, and seeded damage to them."""

import gzip
import json
import os
import re
from dataclasses import replace
from random import Random

from sanaphor.formats.registry import writer_for
from tests.formats.examples import CONLLU, parsed
from tests.formats.markup import test_html_page, test_mediawiki
from tests.formats.markup.test_subtitles import VTT
from tests.formats.office.saved import docx, paragraph
from tests.formats.pdf.drawn import lines, pdf
from tests.formats.pdf.test_reader import LEFT, RIGHT
from tests.formats.standoff import test_brat, test_corenlp, test_mmax2
from tests.rdf.test_reader import NIF_20
from tests.samples import CONLL, mubarak
from tests.test_markup import MARKED
from tests.wikipedia import test_wikitext
from tests.wikipedia.dumps import export

ROUNDS = int(os.environ.get("SANAPHOR_FUZZ", 100))
_PIECE = re.compile(rb"\w+|\s|.", re.DOTALL)
_VALUE = re.compile(rb'"[^"]*"(?!:)|\b\d+\b|(?<=>)[^<>]+(?=<)')
_MARKS = [bytes([byte]) for byte in b" \t\r\n\0\"'\\<>()[]{}|=,;:.#&%-_*\xff"] + ["é🎻".encode()]
_VALUES = [
    *rb"""0 1 2 7 -1 1.5 1e999 99999999999 null true [] {} [1] "" "x" "nan" "-1" "\ud800" &x; &#0;""".split(),
    *(b"", b" ", b'"a b"', b"9" * 5000, "²".encode()),
]
MAILBOX = """From - Wed May  1 09:30:00 2024
From: =?utf-8?q?Zo=C3=AB?= <zoe@example.org>
To: "Li, Bo" <bo@example.org>
Date: 1 May 2024 09:30:00 +0100
Content-Type: multipart/mixed; boundary="a"

--a
Content-Type: text/plain; charset="utf-8"; format=flowed

Ada sang.
--a
Content-Disposition: attachment; filename*=utf-8''a.txt
Content-Transfer-Encoding: base64

Qm8=
--a--
"""


def _written(name):
    return "".join(writer_for(None, name)([mubarak(), replace(parsed(), title="Ada")]))


def good_files():
    """For each file to read, the content of all that are read with it, itself first."""
    alone = {
        **{f"a.{name}": _written(name) for name in ("ttl", "nq", "jsonld", "rdf", "jsonl")},
        "gerbil.ttl": NIF_20,
        "a.conll": CONLL,
        "a.conllu": CONLLU.replace("Entity=(e1", "Bridge=e2<e1|Entity=(e1"),
        "corenlp.json": json.dumps(json.loads(test_corenlp.as_json())),
        "corenlp.xml": test_corenlp.as_xml(),
        "a.csv": 'id,text,author\n1,"Ada, a poet, sang.\nShe left.",Bo\n2,Yes,\n',
        "rows.jsonl": '{"id": 1, "text": "Ada sang.", "tags": [0.5]}\n{"text": "She left."}\n',
        "a.html": test_html_page.PAGE,
        "parsoid.html": test_mediawiki.PARSOID,
        "a.wiki": test_wikitext.ADA,
        "a.md": MARKED,
        "a.vtt": VTT,
        "a.mbox": MAILBOX,
    }
    return {
        **{name: {name: content.encode()} for name, content in alone.items()},
        "dump.xml": {"dump.xml": export({"Ada": test_mediawiki.ADA, "Bo": "#REDIRECT [[Ada]]"})},
        "a.pdf": {"a.pdf": pdf(lines(LEFT), lines(RIGHT))},
        "a.docx": {"a.docx": docx(paragraph("Ada sang."))},
        "a.txt.gz": {"a.txt.gz": gzip.compress(b"Ada sang. She left.", mtime=0)},
        "a.ann": {"a.ann": test_brat.ANNOTATIONS.encode(), "a.txt": test_brat.TEXT.encode()},
        "Ada.mmax": {name: content.encode() for name, content in test_mmax2.FILES.items()},
    }


def mutated(content: bytes, random: Random) -> bytes:
    """Cut it short, give a value another type, or drop, repeat, move or replace a piece or a line."""
    choice = random.random()
    if choice < 0.05:
        return content[: random.randrange(len(content))]
    if choice < 0.45 and (values := list(_VALUE.finditer(content))):
        value = random.choice(values)
        return content[: value.start()] + random.choice(_VALUES) + content[value.end() :]
    pieces = content.splitlines(keepends=True) if choice < 0.6 else _PIECE.findall(content)
    at, mark = random.randrange(len(pieces)), random.choice(_MARKS)
    own, other = pieces[at], random.choice(pieces)
    pieces[at] = random.choice([b"", own * 2, other, own + other, mark, mark + own])
    return b"".join(pieces)
