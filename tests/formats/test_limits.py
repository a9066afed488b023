"""Files that would exhaust a parser are refused, or read, within a cap on memory and processor time."""

import gzip
import json
import subprocess
import sys
import zlib

import pytest

from sanaphor import read
from tests.formats.office.saved import docx, xlsx, zipped
from tests.formats.pdf.drawn import line, pdf
from tests.wikipedia.dumps import export

MANY = 50_000
NIF = "@prefix nif: <http://persistence.uni-leipzig.org/nlp2rdf/ontologies/nif-core#> . @prefix : <urn:a#> ."
RDF = '<RDF xmlns="http://www.w3.org/1999/02/22-rdf-syntax-ns#">'
ROW = "{}\ta\t_\t_\t_\t_\t_\t_\t_\t{}\n"
LONG = "a" * 1_000_000
READ_UNDER_A_CAP = """
import json, pathlib, resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (600_000_000,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
from sanaphor import read
for path in pathlib.Path(sys.argv[1]).glob("*.*"):
    try:
        outcome = f"{len(list(read(path)))} read"
    except ValueError as error:
        outcome = str(error)
    print(json.dumps([path.name, outcome]), flush=True)
"""


def bomb(start=b""):
    return gzip.compress(start) + gzip.compress(LONG.encode()) * 3_000


def long_spans(spell):
    return [spell(begin, len(LONG)) for begin in range(5_000)]


def cases():
    yield "bomb.txt.gz", bomb(), "200 times its size"
    yield "bomb.xml.gz", bomb(b"<mediawiki><page><title>"), "over 20 MB"
    yield "dump.xml", "<mediawiki>" + "<a>" * MANY, "over 64 deep"
    yield "deep.xml", "<a>" * MANY, "depth"
    yield "deep.rdf", RDF + "<Description><value>" * MANY, "depth"
    yield "deep.html", "<div>" * MANY, "nested too deeply"
    yield "crowded.html", f"<p {' '.join(f'a{n}=1' for n in range(MANY))}>", "a thousand attributes"
    yield "deep.json", '{"text": "a", "b": ' + "[" * 900 + "]" * 900 + "}", "64 deep"
    yield "deep.ttl", NIF + ":a :p " + "<<( :a :p " * MANY + "1" + " )>>" * MANY + ".", "64 deep"
    yield "arrows.ttl", NIF + f''':a nif:isString """"{"<<" * MANY}""" . # {"<<" * MANY}''', "1 read"
    yield "long.ttl", NIF + f':a nif:isString "{LONG * 17}" .', "16 MB"
    yield (
        "chain.jsonld",
        json.dumps({"@context": {f"t{n}": f"t{n + 1}:a" for n in range(MANY)}}),
        "256 others",
    )

    spans = long_spans(":offset_{}_{} nif:referenceContext :a .".format)
    yield "spans.ttl", " ".join([NIF, f':a nif:isString "{LONG}" .', *spans]), "50 times over"
    mentions = long_spans(lambda begin, end: {"begin": begin, "end": end})
    yield "spans.jsonl", json.dumps({"text": LONG, "clusters": [{"mentions": mentions}]}), "50 times over"
    rows = "a (1\n" * 10_000 + "abcdefghij 1)\n" * 10_000
    yield "spans.conll", f"#begin document\n{rows}#end document", "50 times over"
    yield "spans.txt", LONG, "1 read"
    yield "spans.ann", "T1\tA " + ";".join(long_spans("{} {}".format)) + "\ta", "50 times over"
    tokens = [{"word": "a", "characterOffsetBegin": 10**10, "characterOffsetEnd": 10**10 + 1}]
    yield "gap.json", json.dumps({"sentences": [{"tokens": tokens}]}), "cannot lie at"

    yield "lines.conllu", "# a\n" * MANY + ROW.format(1, "_") + ROW.format(1.1, "_") * MANY, "1 read"
    yield "cell.conllu", ROW.format(1, f"Entity={LONG}"), "should hold brackets"
    for number, opening in enumerate(["{{a|", "[[a|", "[http://a ", "<b>", '<b a="', "\n{|", "{{a|} }"]):
        yield f"open{number}.wiki", opening * MANY, "open at once"
    yield "heading.wiki", "=a" * MANY, "a heading with"
    yield "braces.wiki", "{" * 900 + "a" + "}" * 900, "braces in a row"
    yield "bomb.pdf", pdf(zlib.compress(b"0 0 m " * 6_000_000, 1)), "unpacks to more than"
    yield "pages.pdf", pdf(*[zlib.compress(b" ")] * 10_001), "10,001 pages"
    yield (
        "scattered.pdf",
        pdf(b"".join(line("a", n * 37 % 700, n * 91 % 500) for n in range(5_000))),
        "1 read",
    )
    yield "bomb.docx", zipped({"a.bin": bytes(130_000_000)}), "times its size"
    yield "parts.docx", zipped(dict.fromkeys(map(str, range(10_001)), "")), "10,000 parts"
    yield "tags.docx", docx("<w:p/>" * 4_100_000), "too many elements"
    yield "deep.docx", docx("<w:sdt>" * MANY + "</w:sdt>" * MANY), "depth"
    cites = '<w:p><w:footnoteReference w:id="{}"/></w:p>'.format
    notes = "".join(f'<w:footnote w:id="{n}">{cites(n + 1)}</w:footnote>' for n in range(2_000))
    yield "notes.docx", docx(cites(0), notes), "nested too deeply"
    yield "name.eml", "Content-Type: text/plain; name*=a; name*0=b\n\na", "damaged file name"
    yield "parameters.eml", f'Content-Type: text/plain; a="{";" * MANY}\n\na', "100 parameters"
    yield "wide.xlsx", xlsx(a=[{"A": "text", "XFD": 1}] + [["a"]] * 1_000), "cells; split it"
    part = "Content-Type: multipart/mixed; boundary={0}\n\n--{0}\n"
    yield "parts.eml", "".join(map(part.format, range(MANY))), "1,000 parts"
    yield "bare.eml", part.format("a") + "\n--a\n\na" * MANY, "1,000 parts"
    opened = "".join(map(part.format, range(900)))
    yield "cut.eml", opened, "cut short"
    yield "deep.eml", opened + "".join(f"\n--{n}--" for n in reversed(range(900))), "too deeply"
    yield "inner.eml", "Content-Type: message/rfc822\n\n" * 20 + "From: a\n\na", "9 read"
    yield "header.eml", f"To: {'(' * MANY}a@b\n\n{'>' * MANY}\n{'- ' * MANY}", "nested too deeply"
    yield "open.md", "[a](" * 5_000 + "\n\n" + "> " * 5_000 + "\n\n" + "<!--" * 5_000, "1 read"
    yield "open.srt", "0:01 --> 0:02\n" + "<v " * MANY + "\n" + "[" * MANY + "A " * MANY, "1 read"
    yield "runs.wiki", f"#REDIRECT{' ' * 200_000}({'a' * MANY} [[&#{'1' * 5000};]]", "1 read"


@pytest.mark.skipif(sys.platform != "linux", reason="memory can be capped on Linux only")
def test_each_is_refused_with_its_cause_or_read(tmp_path):
    causes = {}
    for name, content, cause in cases():
        causes[name] = cause
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    done = subprocess.run([sys.executable, "-c", READ_UNDER_A_CAP, tmp_path], capture_output=True, text=True)
    outcomes = dict(map(json.loads, done.stdout.splitlines()))
    assert {name: outcomes.get(name) for name in causes if causes[name] not in outcomes.get(name, "")} == {}


def test_a_tangled_page_is_skipped_and_its_dump_is_read_on(tmp_path, caplog):
    (tmp_path / "dump.xml").write_bytes(
        export({"Ada": "{{a|" * 2_000, "Bo": "[[Ada]] {{a}} <b>b</b> " * 400})
    )
    assert [document.title for document in read(tmp_path)] == ["Bo"]
    assert "the page 'Ada' is skipped" in caplog.text
