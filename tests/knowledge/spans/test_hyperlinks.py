import re

import pytest

from sanaphor.document import Document, Hyperlink, Kind, LinkSource, Mention, Sentence, Token
from sanaphor.formats.mentions import given_mention
from sanaphor.knowledge.kb.lookup import Lookup
from sanaphor.knowledge.spans.hyperlinks import with_hyperlinks
from sanaphor.vocabulary import DBR
from sanaphor.wikipedia.prose import prose_of
from sanaphor.wikipedia.titles import title_of
from sanaphor.wikipedia.wikitext import parse_article


def as_read(wikitext, *phrases, category="place"):
    """A document as a front end would leave it, with a mention at each use of the phrases."""
    page = prose_of(parse_article("Page", wikitext))
    text = page.text
    words = re.finditer(r"'s|\w+|\S", text)
    tokens = tuple(Token(*word.span(), "PROPN" if word[0].istitle() else "NOUN") for word in words)
    ends = [token.end for token in tokens]
    mentions = [
        Mention(
            *use.span(),
            phrase,
            Kind.NAME if phrase.istitle() else Kind.DESCRIPTION,
            head=ends.index(use.end()),
            name=use.span() if phrase.istitle() else None,
            category=category,
        )
        for phrase in phrases
        for use in re.finditer(rf"\b{phrase}\b", text)
    ]
    document = Document(text, tokens=tokens, sentences=(Sentence(0, len(text)),), hyperlinks=page.hyperlinks)
    return document.grouped([mention] for mention in mentions)


@pytest.fixture
def links(small_kb):
    def links(*arguments, **options):
        mentions = with_hyperlinks(as_read(*arguments, **options), Lookup(small_kb)).mentions
        return [(mention.text, mention.own_link and title_of(mention.own_link)) for mention in mentions]

    return links


def test_a_link_follows_redirects_and_spreads_both_ways(links):
    found = links("Laiwu City grew; so [[Laiwu City]] won; then Laiwu City fell", "Laiwu City")
    assert found == [("Laiwu City", "Laiwu")] * 3


def test_a_surname_spreads_against_the_usual_sense(links):
    found = links("So [[Michael Jordan|Jordan]] won; then Jordan left", "Jordan", category="person")
    assert found == [("Jordan", "Michael Jordan")] * 2


def test_a_country_that_stands_for_its_team_does_so_only_there(links):
    found = links("So [[Jordan national football team|Jordan]] won in Jordan", "Jordan")
    assert found == [("Jordan", "Jordan national football team"), ("Jordan", None)]


def test_a_name_with_two_targets_does_not_spread(links):
    found = links("In [[York]] and [[York, Maine|York]] but not York", "York")
    assert found == [("York", "York"), ("York", "York, Maine"), ("York", None)]


def test_a_link_does_not_spread_into_a_longer_name(links):
    found = links("From [[York]] to New York University", "New York University")
    assert found == [("York", "York"), ("New York University", None)]


@pytest.mark.parametrize(
    ("wikitext", "phrase"),
    [
        ("A [[Canada|Canadian]] won", "Canadian"),
        ("In [[2008 United States presidential election|2008]] he won", "2008"),
        ("On [[Canada Day|July 1]] he won", "July 1"),
        ("He took the [[guitar]] and left the guitar", "the guitar"),
        ("He took the [[electric guitar]]", "the electric guitar"),
        ("So the [[Government]] fell", "Government"),
        ("Films of [[Cinema of Jordan|Jordan]] won", "Jordan"),
    ],
)
def test_a_link_that_only_says_where_to_read_on_links_nothing(links, wikitext, phrase):
    assert set(links(wikitext, phrase)) == {(phrase, None)}


def test_a_definite_description_takes_its_link(links):
    found = links("He won the [[2008 Ohio election|last election]]", "the last election")
    assert found == [("the last election", "2008 Ohio election")]


def test_a_linked_name_is_added_and_never_cut(links):
    found = links("He wrote [[Dreams from My Father]] and read Dreams from My Father", "My Father")
    assert found == [("Dreams from My Father", "Dreams from My Father")] * 2


def test_each_span_that_the_resolver_may_choose_has_the_link(links):
    found = links("He met the poet [[Ada King]]", "the poet Ada King", "Ada King", category="person")
    assert found == [("the poet Ada King", "Ada King"), ("Ada King", "Ada King")]


def test_the_inputs_own_link_stays(small_kb):
    read = as_read("In York")
    given = given_mention(read.text, (3, 7), None, link=DBR.Aspen)
    document = Document(read.text, tokens=read.tokens, hyperlinks=(Hyperlink(3, 7, DBR.York),))
    (mention,) = with_hyperlinks(document.grouped([[given]]), Lookup(small_kb)).mentions
    assert (mention.own_link, mention.link_source) == (DBR.Aspen, LinkSource.INPUT)
