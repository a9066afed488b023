import bz2
import re

import pytest

from sanaphor import read
from sanaphor.formats.markup.mediawiki import read_wikitext
from sanaphor.vocabulary import DBR
from tests.wikipedia.dumps import export

ADA = """{{Infobox person|name=Ada}}
'''Ada King''' ({{IPA|ˈeɪdə}}; {{birth date|1815|12|10}}), or '''Ada''', was a [[poet]].

== Life ==
She met [[Charles Babbage|Babbage]]. Her works are:
* [[Notes (book)|Notes]]
# Letters

She died in [[London]].
== See also ==
Read [[Bo Li]].
=== More ===
And more.
== Legacy ==
A language has her name.
"""
PARSOID = """<html><head><link rel="dc:isVersionOf" href="//en.wikipedia.org/wiki/Ada_King"/>
<base href="//en.wikipedia.org/wiki/"/></head><body><section><table><tr><td>Ada</td></tr></table>
<p><b>Ada King</b> (10 December 1815), or <b>Ada</b>, was a <a href="./Poet">poet</a>.</p></section>
<section><h2>Life</h2><p>She met <a href="./Charles_Babbage">Babbage</a>. Her works are:</p>
<ul><li><a href="./Notes_(book)">Notes</a></li></ul><figure>A portrait</figure>
<p>She died in <a href="./London">London</a>.</p></section>
<h2>See also</h2><p>Read on.</p><h3>More</h3><p>And more.</p><h2>Legacy</h2><p>A language has her name.</p>"""


def texts(document, spans):
    return [document.text[begin:end] for begin, end in spans]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("ada-king.wiki", ADA.encode()),
        ("Ada_King.wiki", ADA.replace("\n", "\r").encode()),
        ("page.html", PARSOID.encode()),
        ("dump.xml", export({"Ada King": ADA})),
        ("enwiki1.xml-p1p9.bz2", bz2.compress(export({"Ada King": ADA}))),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_format_gives_the_same_article(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    (ada,) = read(tmp_path)
    assert (ada.title, str(ada.iri)) == ("Ada King", "https://en.wikipedia.org/wiki/Ada_King")
    assert texts(ada, ada.sections) == [
        "Ada King (10 December 1815), or Ada, was a poet.",
        "She met Babbage.\n\nShe died in London.",
        "A language has her name.",
    ]
    assert texts(ada, ada.paragraphs) == ada.text.split("\n\n")
    assert ada.bold_names == ((0, 8), (32, 35))
    assert [(ada.text[link.begin : link.end], link.target) for link in ada.hyperlinks] == [
        ("poet", DBR.Poet),
        ("Babbage", DBR.Charles_Babbage),
        ("London", DBR.London),
    ]


@pytest.mark.parametrize(
    ("wikitext", "text"),
    [
        ("It is {{convert|5|to|8|km|mi}} long.", "It is 5 to 8 km long."),
        ("He is {{convert|6|ft|2|in|m}} tall.", "He is 6 ft 2 in tall."),
        ("{{As of|2010|5}}, it had {{formatnum:1200}}.", "As of May 2010, it had 1200."),
        ("Bo ({{lang-fr|Beau}}, {{IPA-fr|bo}}; {{circa|965}}) sang.", "Bo (Beau, c. 965) sang."),
        ("Bo (French: {{IPA|bo}}; {{respell|BOH}}), a poet.", "Bo, a poet."),
        ("Bo (born 1941; {{audio|bo.ogg}}) sang.", "Bo (born 1941) sang."),
        ("Bo ran {{frac|1|1|2}} laps.", "Bo ran 1 1/2 laps."),
        ("Bo said:{{quote|text=I sang.|author=Bo}}", "Bo said:\n\nI sang."),
        ("* {{cite book}}\n\nBo sang.", "Bo sang."),
    ],
)
def test_templates_leave_readable_text_and_no_empty_brackets(wikitext, text):
    assert next(read_wikitext(wikitext)).text == text


def test_pages_that_are_no_articles_are_skipped(tmp_path, caplog):
    others = {"A": "#REDIRECT [[Bo]]", "B": "It may be: {{disambig}}"}
    (tmp_path / "dump.xml").write_bytes(export({**others, "Talk:Bo": "Hello.", "Bo": "Bo sang."}))
    for title, wikitext in others.items():
        (tmp_path / f"{title}.wiki").write_text(wikitext)
    (tmp_path / "C.html").write_text(PARSOID.replace("Ada_King", "Talk:Ada_King"))
    assert [document.title for document in read(tmp_path)] == ["Bo"]
    assert caplog.text.count("no article") == 3


def test_a_dump_is_streamed_up_to_its_damage(tmp_path):
    (tmp_path / "dump.xml").write_bytes(export({f"P{n}": "Bo sang. " * 500 for n in range(20)})[:-100])
    documents = read(tmp_path / "dump.xml")
    assert next(documents).title == "P0"
    with pytest.raises(ValueError, match=r"dump\.xml is damaged or cut short"):
        list(documents)


def test_real_pages_are_clean(data):
    documents = {d.title: d for d in read(data / "wikipedia/pages", data / "wikipedia/html")}
    assert {"Alsea (company)", "Elizabeth Gilbert", "Royal Cinema", "Dog", "United States"} < set(documents)
    assert "Britain" in texts(documents["United Kingdom"], documents["United Kingdom"].bold_names)
    for title, document in documents.items():
        assert not re.search(r"\(\s*[,;)]|[,;] ?\)|\[\[|\{\{|\{\|", document.text), title
