import pytest
from hypothesis import given
from hypothesis import strategies as st

from sanaphor.wikipedia.wikitext import parse_article

ADA = """{{Infobox_person <!-- see the talk page -->
| name = Ada King | birth_place = [[London]], [[England]] | image =
}}
[[File:Ada.png|thumb|Ada in [[Surrey|the country]]|alt=A portrait]]
'''Ada King''' ({{IPA|ˈeɪdə}}), or '''Lady [[Lovelace]]''', was an [[England|English]]
[[poet]]ess.<ref name="a">See [[Bo Li]].</ref><ref name="b" /> She wrote ''[[Notes (book)|Notes]]''.

== Early [[life]] ==
* She walked {{convert|5|km}}&nbsp;a day.
* She met '''Bo'''.
{|
! Year !! Teacher
|-
| 1833 || [[Charles Babbage]]
|}
[[Category:1815 births|King]] [[fr:Ada King]]
"""


def anchors(holder):
    return [(holder.text[link.begin : link.end], link.title) for link in holder.links]


def test_markup_leaves_plain_paragraphs():
    assert parse_article("Ada King", ADA).text.split("\n\n") == [
        "Ada King, or Lady Lovelace, was an English poetess. She wrote Notes.",
        "Early life",
        "She walked 5 km a day.",
        "She met Bo.",
    ]


def test_links_keep_their_offsets_and_targets():
    article = parse_article("Ada King", ADA)
    assert anchors(article) == [
        ("Lovelace", "Lovelace"),
        ("English", "England"),
        ("poetess", "Poet"),
        ("Notes", "Notes (book)"),
        ("life", "Life"),
    ]
    assert [link.title for link in article.links if link.italic] == ["Notes (book)"]


def test_the_lead_sections_and_categories_are_kept():
    article = parse_article("Ada King", ADA)
    assert article.bold_names == ("Ada King", "Lady Lovelace")
    assert [(article.text[s.begin :][:10], s.heading) for s in article.sections] == [("Early life",) * 2]
    assert article.categories == ("1815 births",)
    assert article.infoboxes == ("infobox person",)


def test_infoboxes_captions_and_tables_are_fields():
    assert [(f.box, f.name, f.text, anchors(f)) for f in parse_article("Ada King", ADA).fields] == [
        ("infobox person", "name", "Ada King", []),
        ("infobox person", "birth place", "London, England", [("London", "London"), ("England", "England")]),
        ("picture", "caption", "Ada in the country", [("the country", "Surrey")]),
        ("table", "teacher", "Charles Babbage", [("Charles Babbage", "Charles Babbage")]),
    ]


def test_tidying_the_text_does_not_touch_a_target():
    assert anchors(parse_article("A", "[[( ) (album)|It]] and [[O''Neil|he]]")) == [
        ("It", "( ) (album)"),
        ("he", "O''Neil"),
    ]


@pytest.mark.parametrize(
    ("title", "wikitext", "expected"),
    [
        ("Mercury", "It may be: {{Disambig}}", True),
        ("Bo Li", "{{hndis|Li, Bo}}", True),
        ("Ada (disambiguation)", "It may be:", True),
        ("Ada", "{{About|the poet||Ada (disambiguation)}} A poet.", False),
    ],
)
def test_disambiguation_pages_are_recognised(title, wikitext, expected):
    assert parse_article(title, wikitext).is_disambiguation is expected


PIECES = "[[ ]] [[a| [[File:x| {{ }} {{nowrap| {{infobox|a= | '' ''' == ( ) <b> </b> <ref> &#1; \x01 a {| |}"


@given(st.lists(st.sampled_from([*PIECES.split(" "), " ", "\n", "\n*", "[[B]]"]), max_size=30).map("".join))
def test_broken_markup_leaves_no_marks_and_no_link_outside_the_text(wikitext):
    article = parse_article("A", wikitext)
    for holder in (article, *article.fields):
        assert all(character == "\n" or character.isprintable() for character in holder.text)
        assert all(0 <= link.begin < link.end <= len(holder.text) for link in holder.links)


def test_a_real_page_is_read(data):
    article = parse_article("Toronto", (data / "wikipedia/pages/toronto.wiki").read_text(encoding="utf-8"))
    assert article.lead.startswith("Toronto is ")
    assert ("Ontario", "Ontario") in anchors(article)
    assert "{{" not in article.text
