import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyoxigraph import NamedNode

from sanaphor.vocabulary import DBR
from sanaphor.wikipedia.titles import article_title, canonical_iri, dbpedia_iri, split_qualifier, title_of


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ('Al "Bo" Li', "Al_%22Bo%22_Li"),
        ("99%", "99%25"),
        ("A & B", "A_&_B"),
        ("Who? (song)", "Who%3F_(song)"),
        ("Łódź", "Łódź"),
        ("AC/DC", "AC/DC"),
    ],
)
def test_a_title_is_encoded_as_dbpedia_does(title, name):
    assert dbpedia_iri(title) == f"{DBR}{name}"


@pytest.mark.parametrize(
    ("written", "canonical"),
    [
        ('Al_"Bo"_Li', "Al_%22Bo%22_Li"),
        ("Al_%22Bo%22_Li", "Al_%22Bo%22_Li"),
        ("99%", "99%25"),
        ("99%25", "99%25"),
        ("A_%26_B", "A_&_B"),
        ("A_&_B", "A_&_B"),
        ("Caf%C3%A9", "Café"),
        ("Caf%E9", "Caf%E9"),
    ],
)
def test_each_spelling_of_an_iri_has_one_canonical_form(written, canonical):
    assert canonical_iri(f"{DBR}{written}") == f"{DBR}{canonical}"


def test_another_iri_passes_through():
    assert canonical_iri("urn:x%26") == "urn:x%26"


@given(st.text(st.characters(exclude_characters="_", exclude_categories=["Cs"])))
def test_any_title_gives_a_strict_iri_that_reads_back(title):
    iri = NamedNode(dbpedia_iri(title)).value
    assert title_of(iri) == title
    assert canonical_iri(iri) == iri


@pytest.mark.parametrize(
    ("target", "title"),
    [
        (" rock_music#History", "Rock music"),
        ("AT&amp;T", "AT&T"),
        (":Caf%C3%A9", "Café"),
        ("CSI: Miami", "CSI: Miami"),
        ("ß", "ß"),
        ("#History", None),
        ("Category:Poets", None),
        ("user talk:Ada", None),
        ("fr:Canada", None),
        ("{{PAGENAME}}", None),
    ],
)
def test_a_target_is_normalised_or_refused(target, title):
    assert article_title(target) == title


def test_a_qualifier_is_split_off():
    assert split_qualifier("Mercury (planet)") == ("Mercury", "planet")
    assert split_qualifier("(I Can't Get No) Satisfaction") == ("(I Can't Get No) Satisfaction", "")
