"""Measures the reading of people's own files.

python -m benchmarks.files same-text    one text, saved by LibreOffice and Pandoc, against its plain form
python -m benchmarks.files samples      the time to read and to annotate each file of SANAPHOR_DATA/files
python -m benchmarks.files rerun        a first and a second run on 2,000 small files
"""

import os
import resource
import subprocess
import sys
import time
from collections.abc import Iterator
from email.message import EmailMessage
from html import escape
from itertools import islice, product
from pathlib import Path
from tempfile import TemporaryDirectory

import sanaphor
from sanaphor import Document, Sanaphor

ROOT = Path(__file__).parents[1]
DATA = Path(os.environ.get("SANAPHOR_DATA", ROOT.parent / "shared" / "data"))
MINUTES = """\
The harbour board of Port Isaac met on Monday. Orla Penhale, the harbour master, presented her survey of \
the old pier. She said that the foundations had deteriorated considerably since the previous inspection.
Tom Blake asked whether the ferries could still call there. He had spoken to representatives of the \
operator, and they were unwilling to move. "I cannot recommend it," Penhale answered.
Zoë Lindqvist-Hale, a well-known engineer from Plymouth, offered to prepare an independent estimate. The \
board thanked her, and Blake promised that he would write to Cornwall Council."""
_NAMESPACES = {"office": "office", "text": "text", "style": "style", "fo": "xsl-fo-compatible"}
_STYLES = """<office:styles><style:style style:name="Body" style:family="paragraph">
<style:paragraph-properties fo:margin-bottom="0.3cm" fo:text-align="{align}"/>
<style:text-properties fo:font-size="12pt" fo:language="en" fo:country="US" fo:hyphenate="{dense}"/>
</style:style>
<text:linenumbering-configuration text:number-lines="{dense}" text:increment="1" text:offset="0.3cm"/>
</office:styles><office:automatic-styles>
<style:style style:name="P" style:family="paragraph" style:parent-style-name="Body">
<style:paragraph-properties text:number-lines="true"/></style:style>
<style:style style:name="I" style:family="text"><style:text-properties fo:font-style="italic"/></style:style>
<style:page-layout style:name="L"><style:page-layout-properties fo:page-width="21cm" fo:page-height="14.8cm"
fo:margin="1.5cm"><style:columns fo:column-count="{columns}" fo:column-gap="1.6cm"/>
</style:page-layout-properties>
<style:header-style><style:header-footer-properties fo:margin-bottom="0.5cm"/></style:header-style>
<style:footer-style><style:header-footer-properties fo:margin-top="0.5cm"/></style:footer-style>
</style:page-layout></office:automatic-styles><office:master-styles>
<style:master-page style:name="Standard" style:page-layout-name="L">{furniture}</style:master-page>
</office:master-styles>"""
_FURNITURE = """<style:header><text:p>Prepared by Angela Merkel</text:p></style:header>
<style:footer><text:p>Page <text:page-number/></text:p></style:footer>"""


def same_text() -> None:
    articles = (file.read_text() for file in sorted((ROOT / "examples/articles").iterdir()))
    paragraphs = [line for text in (MINUTES, *articles) for line in text.splitlines() if line]
    with TemporaryDirectory() as name, Sanaphor() as nlp:
        plain = nlp.annotate("\n\n".join(paragraphs))
        print(f"{len(plain.text.split())} words\n\n| Saved as | Pages | Same words | Clusters the same |")
        print("|---|---|---|---|")
        for label, path in _saved(paragraphs, Path(name)):
            (document,) = nlp.annotate_many(sanaphor.read(path))
            start = document.text.index("The harbour board")
            found, expected = _clusters(document, start), _clusters(plain, 0)
            is_same = _words(document, start) == _words(plain, 0)
            agreed = f"{len(found & expected)} of {len(found | expected)}"
            print(f"| {label} | {len(document.pages) or ''} | {'yes' if is_same else 'no'} | {agreed} |")
            for cluster in found ^ expected:
                print(f"{'found' if cluster in found else 'missed'}: {cluster}", file=sys.stderr)


def _saved(paragraphs: list[str], folder: Path) -> Iterator[tuple[str, Path]]:
    (folder / "simple.fodt").write_text(_office_text(paragraphs, is_dense=False, furniture=_FURNITURE))
    (folder / "dense.fodt").write_text(_office_text(paragraphs, is_dense=True, furniture=_FURNITURE))
    (folder / "bare.fodt").write_text(_office_text(paragraphs, is_dense=False, furniture=""))
    office = ["soffice", f"-env:UserInstallation={folder.as_uri()}/profile", "--headless", "--convert-to"]
    for command in (
        [*office, "pdf", "simple.fodt", "dense.fodt"],
        [*office, "docx", "simple.fodt"],
        [*office, "html", "bare.fodt"],
        ["pandoc", "simple.docx", "--to", "gfm", "-o", "simple.md"],
    ):
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
    mail = EmailMessage()
    mail["From"], mail["To"], mail["Subject"] = "clerk@example.org", "board@example.org", "Minutes"
    mail.set_content("\n\n".join(paragraphs), cte="quoted-printable")
    (folder / "plain.eml").write_bytes(bytes(mail))
    yield "DOCX, by LibreOffice", folder / "simple.docx"
    yield "PDF, by LibreOffice, with a header and a footer", folder / "simple.pdf"
    yield "The same in two hyphenated columns, with line numbers", folder / "dense.pdf"
    yield "HTML, by LibreOffice", folder / "bare.html"
    yield "Markdown, by Pandoc", folder / "simple.md"
    yield "Mail, by Python's `email`", folder / "plain.eml"


def _office_text(paragraphs: list[str], is_dense: bool, furniture: str) -> str:
    """Return the text in OpenDocument's flat XML, with one name in italics and one as a link."""
    body = "".join(f'<text:p text:style-name="P">{escape(paragraph)}</text:p>' for paragraph in paragraphs)
    body = body.replace("Orla Penhale", '<text:span text:style-name="I">Orla Penhale</text:span>')
    body = body.replace(
        "Tom Blake", '<text:a xlink:href="https://example.org/Staff/Ann_Lee">Tom Blake</text:a>'
    )
    layout = {"align": "justify", "dense": "true", "columns": 2}
    layout = layout if is_dense else {"align": "start", "dense": "false", "columns": 1}
    names = " ".join(
        f'xmlns:{p}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for p, n in _NAMESPACES.items()
    )
    return (
        f'<?xml version="1.0"?><office:document {names} xmlns:xlink="http://www.w3.org/1999/xlink" '
        'office:version="1.3" office:mimetype="application/vnd.oasis.opendocument.text">'
        f"{_STYLES.format(**layout, furniture=furniture)}"
        f"<office:body><office:text>{body}</office:text></office:body></office:document>"
    )


def _words(document: Document, start: int) -> list[str]:
    return [word for word, token in zip(document.words, document.tokens, strict=True) if token.begin >= start]


def _clusters(document: Document, start: int) -> set[tuple[object, ...]]:
    """Return each cluster's link and the words of its mentions, from `start` on."""
    tokens = [token for token in document.tokens if token.begin >= start]
    first, last = ({getattr(token, edge): n for n, token in enumerate(tokens)} for edge in ("begin", "end"))
    return {
        (cluster.label, cluster.entity, *places)
        for cluster in document.clusters
        if (places := [(first.get(m.begin), last.get(m.end)) for m in cluster.mentions if m.begin >= start])
    }


def samples() -> None:
    print("| File | Words | Warning | Reading, as a share of annotating |\n|---|---|---|---|")
    files = sorted((DATA / "files").iterdir())
    totals = {".pdf": [0.0, 0.0], ".docx": [0.0, 0.0], ".eml": [0.0, 0.0]}
    with Sanaphor() as nlp:
        # The libraries and the model are loaded once in a run, and that is left out on both sides.
        nlp.annotate(MINUTES)
        list(sanaphor.read(*files, warn=lambda _: None))
        for file in files:
            warnings: list[str] = []
            start = time.process_time()
            documents = list(sanaphor.read(file, warn=warnings.append))
            reading = time.process_time() - start
            list(map(nlp.annotate, documents))
            annotating = time.process_time() - start - reading
            totals[file.suffix] = [totals[file.suffix][0] + reading, totals[file.suffix][1] + annotating]
            warning = "; ".join(w.removeprefix(f"{file}: ").partition(";")[0] for w in warnings)
            words = sum(len(document.text.split()) for document in documents)
            print(f"| {file.name} | {words:,} | {warning} | {reading / annotating:.0%} |")
    for suffix, (reading, annotating) in totals.items():
        print(f"| All {suffix} | | | {reading / annotating:.1%} |")


def rerun(count: int = 2_000) -> None:
    first_names = "Orla Tom Zoë Bo Ada Piers Nadia Kofi Ines Ravi".split()
    surnames = "Penhale Blake Lindqvist Okafor Marsh Duarte Novak Haddad Quill Tanaka".split()
    places = "Canada Egypt Berlin Paris Ottawa Oslo Kenya Peru Tokyo Madrid".split()
    with TemporaryDirectory() as name:
        (folder := Path(name, "notes")).mkdir()
        facts = product(("visited", "left"), places, surnames, first_names)
        for number, (verb, place, surname, first) in enumerate(islice(facts, count)):
            (folder / f"{number}.txt").write_text(
                f"{first} {surname} {verb} {place}. The trip took a week.\n"
            )
        command = [sys.executable, "-m", "sanaphor", "annotate", str(folder), "--store", f"{name}/db"]
        times = [_processor_time(command) for _ in range(2)]
    print("| First run | Second run | Ratio |\n|---|---|---|")
    print(f"| {times[0]:.1f} s | {times[1]:.2f} s | {times[0] / times[1]:.0f} |")


def _processor_time(command: list[str]) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


if __name__ == "__main__":
    {"same-text": same_text, "samples": samples, "rerun": rerun}[sys.argv[1]]()
