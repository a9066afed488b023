from dataclasses import replace
from html.parser import HTMLParser

from hypothesis import given
from rdflib import URIRef

from sanaphor.document import Cluster, Document, Mention
from sanaphor.views.html import fragment, page
from sanaphor.views.printable import printable
from tests.samples import documents, mubarak


class Parsed(HTMLParser):
    """The tags of a page, its text, and the words under each mention's marks."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.text, self.marked = [], "", {}
        self._open, self._in_text = [], False
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.tags.append((tag, attributes))
        self._in_text |= attributes.get("class") == "text"
        if tag == "mark":
            self._open.append(attributes["data-span"])
            self.marked.setdefault(attributes["data-span"], "")

    def handle_endtag(self, tag):
        self._in_text &= tag != "div"
        if tag == "mark":
            self._open.pop()

    def handle_data(self, data):
        self.text += data * self._in_text
        for span in self._open:
            self.marked[span] += data


def test_a_page_holds_each_document_and_refers_to_no_other_file():
    parsed = Parsed("".join(page([mubarak("a.txt"), mubarak("b.txt")])))
    assert parsed.text == mubarak().text * 2
    assert not [tag for tag, attributes in parsed.tags if "src" in attributes or tag == "link"]


def test_a_fragment_has_the_clusters_their_links_and_the_rules():
    html = fragment(mubarak())
    assert Parsed(html).marked == {
        "0:13": "Hosni Mubarak",
        "19:24": "Egypt",
        "26:28": "He",
        "33:41": "Zed Quux",
    }
    assert 'href="http://dbpedia.org/resource/Egypt"' in html
    assert "default/attach/pronoun" in html
    assert "<html" not in html


@given(documents())
def test_nested_crossing_and_empty_mentions_mark_just_their_words(document):
    document = replace(document, text=document.text.replace("\r", " "))
    parsed = Parsed(fragment(document))
    shown = printable(document.text)
    assert parsed.text == shown
    assert parsed.marked == {f"{m.begin}:{m.end}": shown[m.begin : m.end] for m in document.mentions}


def test_markup_in_a_text_a_name_or_a_link_stays_text():
    text = '"><img src=x></script>'
    link = URIRef("javascript:alert(1)")
    cluster = Cluster((Mention(0, len(text), text, entity=link, given_cluster=text),), text, link)
    parsed = Parsed(fragment(Document(text, URIRef("urn:sanaphor:doc:%3Cimg%3E"), clusters=(cluster,))))
    assert parsed.text == text
    assert not {"img", "a"} & {tag for tag, _ in parsed.tags}


def test_a_document_with_no_mentions_says_so():
    assert "No mentions." in fragment(Document(""))
