import pytest

from sanaphor import read, write
from sanaphor.formats.markup import html_page
from sanaphor.vocabulary import DBR
from tests.samples import mubarak

PAGE = """<?xml version="1.0" encoding="utf-8"?><!DOCTYPE html>
<html><head><title>Ada &amp;
 Bo</title><style>p {}</style></head><body>
<header>The site</header><nav><a href="/">Home</a></nav>
<h1>Zoë</h1>
<P>🎻 <a href="https://en.wikipedia.org/wiki/Ada_Lovelace"> <b>Ada</b> King </a>met<!-- x --> B<i>o</i>.<sup
 class="reference">[1]</sup>
   She <a href="https://example.org/wiki/Leaving">left</a>.<script>var a = "<p>";</script>
<p hidden>Gone</p><ul><li>One<br>two<li><a href="//en.wikipedia.org/wiki/Dog#Diet">1 &lt; 2</a></ul>
<footer>Rights</footer></body></html>"""


def page(text):
    return next(html_page.read(text))


def test_a_page_reads_as_a_browser_shows_it_without_its_furniture():
    document = page(PAGE)
    assert document.text == "Zoë\n\n🎻 Ada King met Bo. She left.\n\nOne\ntwo\n\n1 < 2"
    assert document.columns == {"title": "Ada & Bo"}
    assert [(document.text[link.begin : link.end], link.target) for link in document.hyperlinks] == [
        ("Ada King", DBR.Ada_Lovelace)
    ]


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("", ""),
        ("<!-- nothing -->", ""),
        ("Ada sang.", "Ada sang."),
        ("<p>Menu</p><main><header>Ada</header>sang</main>Ads", "Ada\n\nsang"),
        ("<pre>Ada\n  sang</pre>", "Ada\n  sang"),
        ("<meta charset=cp1252><p>Zoë", "Zoë"),
        ("<html><body>Ada</body></html><p>sang", "Ada\n\nsang"),
        pytest.param("<div>" * 1000 + "Ada", "Ada", id="deep"),
    ],
)
def test_odd_pages(html, text):
    assert page(html).text == text


def test_a_page_is_never_cut_short_in_silence():
    with pytest.raises(ValueError, match="nested too deeply"):
        page("<div>" * 5000 + "Ada")


def test_html_output_is_the_view(tmp_path):
    write(mubarak(), tmp_path / "a.html")
    assert "Hosni Mubarak left Egypt." in next(read(tmp_path / "a.html")).text


def test_a_wikipedia_article_loses_its_infobox_and_references(data):
    (document,) = read(data / "wikipedia/html/Dog.html.gz")
    assert "The domestic dog (Canis" in document.text[:100] and "[1]" not in document.text
    assert DBR.Genus in {link.target for link in document.hyperlinks}


def test_wikipedias_class_names_mean_nothing_on_another_site():
    html = '<div class="page sidebar"><p>By <a class="reference external" href="/a">Ada</a>.</div>'
    assert page(html).text == "By Ada."
    assert page(f'<meta name="generator" content="MediaWiki 1.41">{html}<p>Bo').text == "Bo"


def test_a_body_that_a_script_would_show_is_read():
    assert page('<body style="display: none"><h2>Ada<a class="headerlink">¶</a></h2>').text == "Ada"
