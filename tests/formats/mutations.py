"""Good files of each format, and seeded damage to them."""

import gzip
import json
import os
import re
from dataclasses import replace
from datetime import date
from io import BytesIO
from random import Random
from zipfile import ZipFile

from sanaphor.formats.registry import writer_for
from tests.formats.examples import CONLLU, parsed
from tests.formats.markup import test_html_page, test_mediawiki
from tests.formats.markup.test_subtitles import SRT, VTT
from tests.formats.office.saved import docx, paragraph, run, xlsx, zipped
from tests.formats.pdf.drawn import PICTURE, line, lines, pdf
from tests.formats.pdf.test_reader import LEFT, RIGHT
from tests.formats.standoff import test_brat, test_corenlp, test_mmax2
from tests.rdf.test_reader import NIF_20
from tests.samples import CONLL, mubarak
from tests.test_markup import MARKED
from tests.wikipedia import test_wikitext
from tests.wikipedia.dumps import export

ROUNDS = int(os.environ.get("SANAPHOR_FUZZ", 100))
PIECE = re.compile(rb"\w+|\s|.", re.DOTALL)
_VALUE = re.compile(rb'"[^"]*"(?!:)|\b\d+\b|(?<=>)[^<>]+(?=<)')
_MARKS = [bytes([byte]) for byte in b" \t\r\n\0\"'\\<>()[]{}|=,;:.#&%-_*\xff"] + ["é🎻".encode()]
_VALUES = [
    *rb"""0 1 2 7 -1 1.5 1e999 99999999999 null true [] {} [1] "" "x" "nan" "-1" "\ud800" &x; &#0;""".split(),
    *b'"0" "7" "1.5" "1e999" "99999999999"'.split(),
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
MAIL = """From: Ada King <ada@example.org>
X-From: King, Ada
To: team: bo@example.org, (Li) li@example.org;
Date: Wed, 1 May 2024 09:30:00 -0000
Subject: =?iso-8859-1?b?Wm/r?=
 =?utf-8?q?_sang?=
Content-Type: multipart/mixed; boundary=a

--a
Content-Type: multipart/alternative; boundary=b

--b
Content-Type: text/plain; charset*=us-ascii'en'latin-1; format=flowed; delsp=yes
Content-Transfer-Encoding: quoted-printable

Zo=EB sang.=20
She left.

On 1 May 2024, Bo Li wrote:
> Who sang?
--b
Content-Type: text/html

<meta charset="utf-8"><p>Zo&euml; sang.<blockquote>Who sang?</blockquote>
--b--
--a
Content-Type: message/rfc822; name*0="old"; name*1=".eml"

From: Bo <bo@example.org>
Content-Type: text/csv; name="=?utf-8?q?a.csv?="

text
Who sang?
--a--
"""
SPOKEN = """[10:02:11] Ada King: Hello, Bo. He said, "I left."
BO LI (clerk): Thank you.
Q. Who rang?
A. I did.
<ada> bo: hi
12/03/2021, 14:02 - Bo Li: ‘Yes,’ she said.
"""
LETTER = """From: Ada King <ada@example.org>
To: Li, Bo
Subject: Fwd: pier

Dear Mr Li,

I thank you.

Best regards,
Ada

-----Original Message-----
On 1 May 2024, at 9:30 AM, Bo Li wrote:
> > Hi Ada,
> — Yes, said Bo.
"""
README = f"""---
title: Ada
---
{MARKED}
> - [x] Zo&euml;[^1] \\* `a` ![b](c "d") [e][1] <urn:f> <b>g</b>\\
>   ~~h~~

| Ada | Bo<br>Li |
|---|---|
| 1 | *2* |

<div><!-- i --></div>

```
j
```
[1]: urn:k
[^1]: Bo
"""
_WORD_BODY = (
    paragraph(
        run("Ada", '<w:rPr><w:vanish w:val="0"/></w:rPr>'), '<w:r><w:footnoteReference w:id="1"/></w:r>'
    )
    + paragraph("<w:pPr><w:pageBreakBefore/><w:sectPr/></w:pPr>", run(" sang.", '<w:br w:type="page"/>'))
    + f"<w:tbl><w:tr><w:tc>{paragraph(run('Bo', '<w:lastRenderedPageBreak/><w:tab/>'))}</w:tc></w:tr></w:tbl>"
    + paragraph('<w:ddList><w:result w:val="0"/><w:listEntry w:val="Li"/></w:ddList>')
    + paragraph(f"<w:r><w:txbxContent>{paragraph('Cy')}</w:txbxContent></w:r>")
    + '<w:sectPr><w:type w:val="oddPage"/></w:sectPr>'
)
_PAGE = (
    line("Page 1", 30)
    + lines(LEFT)
    + lines(RIGHT, x=330)
    + line("1", 96, x=300, size=6)
    + line("Filed", 400, x=20, matrix="0 1 -1 0")
    + b"q 1 0 0 1 0 0 cm 72 100 100 1 re f Q\n"
    + line("1 A note.", 710, size=7)
)


def _members(archive):
    """The parts of an archive, with a line for each tag so that mutations can move whole elements."""
    with ZipFile(BytesIO(archive)) as opened:
        names = [name for name in opened.namelist() if "theme" not in name and "docProps" not in name]
        return {name: re.sub(rb">(?=<\w)", b">\n", opened.read(name)) for name in names}


def saved(name, files):
    """The files to write. Damage to a packed file only breaks its checksum, so some are packed afterwards."""
    if not name.startswith("inside."):
        return files
    return {name: pdf(*files.values()) if name.endswith(".pdf") else zipped(files)}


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
        "readme.md": README,
        "a.srt": SRT,
        "a.eml": MAIL,
        "a.tsv": 'Posts\n\nid\ttext\tlikes\n1\t"Ada" sang.\t2\n2\t"She\nleft."\t\nTotal\t\t2\n',
        "spoken.txt": SPOKEN,
        "letter.txt": LETTER,
    }
    rows = [["Posts"], ["id", "text", "date"], [1, "Ada sang.", date(2024, 5, 1)], [2.5, True, "=1+1"]]
    return {
        **{name: {name: content.encode()} for name, content in alone.items()},
        "dump.xml": {"dump.xml": export({"Ada": test_mediawiki.ADA, "Bo": "#REDIRECT [[Ada]]"})},
        "a.pdf": {"a.pdf": pdf(lines(LEFT), lines(RIGHT))},
        "a.docx": {"a.docx": docx(paragraph("Ada sang."))},
        "inside.pdf": {"1": _PAGE, "2": line("Page 2", 30) + lines(RIGHT), "3": PICTURE},
        "inside.docx": _members(
            docx(_WORD_BODY, f'<w:footnote w:id="1">{paragraph("A note.")}</w:footnote>')
        ),
        "inside.xlsx": _members(xlsx(posts=rows)),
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
    pieces = content.splitlines(keepends=True) if choice < 0.6 else PIECE.findall(content)
    at, mark = random.randrange(len(pieces)), random.choice(_MARKS)
    own, other = pieces[at], random.choice(pieces)
    pieces[at] = random.choice([b"", own * 2, other, own + other, mark, mark + own])
    return b"".join(pieces)
