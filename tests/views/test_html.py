from dataclasses import replace
from html.parser import HTMLParser

from hypothesis import given
from rdflib import URIRef

from sanaphor.document import Cluster, Document, Mention
from sanaphor.views.html import fragment, page
from sanaphor.views.html.article import Article
from sanaphor.views.printable import printable
from sanaphor.vocabulary import YAGO
from tests.marking import marked
from tests.samples import conversation, documents, mubarak


class Parsed(HTMLParser):
    """The tags of a page, its text, and the words under each mention's marks."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.text, self.marked = [], "", {}
        self.classes = {}
        self._open, self._in_text = [], False
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.tags.append((tag, attributes))
        self._in_text |= attributes.get("class") == "text"
        if tag == "mark":
            self.classes[attributes["data-span"]] = attributes["class"]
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


def with_people(source, people):
    def typed(mention):
        is_person = mention.given_cluster in people
        return replace(mention, category="person" if is_person else "place", name=mention.span)

    return marked(source).map_mentions(typed)


def test_each_main_person_has_a_colour_however_many_other_things_come_between():
    places = " ".join(f"[Town{number}]{number}" for number in range(10, 19))
    document = with_people(f"[Ann Lee]1 saw {places} with [Abe Low]2, and [he]2 liked [it]10.", {"1", "2"})
    parsed = Parsed(fragment(document))
    colours = [parsed.classes[f"{mention.begin}:{mention.end}"] for mention in document.mentions]
    assert colours == ["c1", *["quiet"] * 9, "c0", "c0", "quiet"]
    assert ">AL</i><b>Abe Low<" in fragment(document) and ">AL2</i><b>Ann Lee<" in fragment(document)


def test_in_a_text_with_no_people_the_clusters_of_several_mentions_have_the_colours():
    parsed = Parsed(fragment(with_people("[Oslo]1 and [Rome]2: [it]2 won.", ())))
    assert list(parsed.classes.values()) == ["quiet", "c0", "c0"]


def test_a_quotation_names_its_speaker_and_the_panel_has_roles_members_and_pages():
    document = conversation()
    assert '<q data-begin="37" title="Said by Tom Blake">&quot;We won.&quot;</q>' in fragment(document)
    _, tom, they = map(Article(document).explanation, document.mentions)
    assert "<dt>Role</dt><dd>mayor</dd>" in tom and "<blockquote>&quot;We won.&quot;" in tom
    assert "<dd>Ada King and Tom Blake</dd>" in they and "<dt>Page</dt><dd>3</dd>" in they
    assert "80% sure" in they


def test_types_read_as_words_and_the_evidence_is_folded_away():
    document = mubarak().map_mentions(lambda m: replace(m, types=(YAGO.wordnet_brother_109876454,)))
    plain, _, evidence = Article(document).explanation(document.mentions[0]).partition("<details")
    assert "<dd>brother</dd>" in plain and "wordnet" not in plain and "probability" in evidence


def test_the_parts_of_a_book_hold_all_its_text_and_each_mention_once():
    document = marked("".join(f"[Ada]1 wrote {'a word, ' * 300}and [she]1 slept.\n\n" for _ in range(60)))
    article = Article(document)
    parts = [Parsed(article.part(number)) for number in range(len(article.parts))]
    assert len(parts) == 3 and "".join(part.text for part in parts) == document.text
    assert [words for part in parts for words in part.marked.values()] == ["Ada", "she"] * 60
