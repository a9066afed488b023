"""The shipped starter KB, read as a stream: unpacking it would take longer than all these tests."""

import lzma
from itertools import takewhile

import pytest
from pyoxigraph import RdfFormat, parse

from sanaphor.ingest import terms
from sanaphor.ingest.taxonomy import Taxonomy
from sanaphor.resources import ONTOLOGIES, TRIPLESTORE
from sanaphor.vocabulary import DBO, DBR, YAGO

ARCHIVE = TRIPLESTORE / "starter.ttl.xz"
CANADA = str(DBR.Canada)


@pytest.fixture(scope="module")
def quads():
    """The classes come first, then the entities in the order of their titles."""
    with lzma.open(ARCHIVE) as file:
        parsed = parse(file, RdfFormat.TURTLE)
        return list(takewhile(lambda q: not q.subject.value.startswith(DBR.Canadian), parsed))


@pytest.fixture(scope="module")
def taxonomy(quads):
    return Taxonomy(quads)


def test_a_wrongly_titled_page_does_not_type_a_much_linked_entity(quads):
    # The sample's page "Cairo" is about a graphics library.
    assert [
        q.object.value for q in quads if q.subject.value == str(DBR.Cairo) and q.predicate == terms.TYPE
    ] == [str(DBO.City)]


def test_it_fits_the_wheel():
    assert ARCHIVE.stat().st_size < 15_000_000


def test_it_was_built_from_the_present_ontologies(quads):
    ours = {*parse(path=ONTOLOGIES / "upper.ttl"), *parse(path=ONTOLOGIES / "infoboxes.ttl")}
    assert ours <= set(quads[: 2 * len(ours)]), "run python -m training.starter_kb"


def test_every_class_of_the_upper_ontology_is_real(quads, taxonomy):
    named = {q.subject.value for q in quads if q.predicate == terms.CLASS_NAME}
    used = {term.value for q in parse(path=ONTOLOGIES / "upper.ttl") for term in (q.subject, q.object)}
    assert {iri for iri in used if iri.startswith(YAGO)} <= named
    assert [iri for iri in used if iri.startswith(DBO) and not taxonomy.coarse(iri)] == []


@pytest.mark.parametrize(
    ("class_", "nouns"),
    [
        ("Country", "country nation state"),
        ("Company", "company firm corporation business organization"),
        ("Band", "band group"),
        ("City", "city municipality"),
        ("University", "university college school institution"),
        ("Film", "film movie work"),
        ("Ship", "ship vessel"),
        ("MilitaryConflict", "war battle conflict"),
    ],
)
def test_the_nouns_that_describe_a_class_subsume_it(taxonomy, class_, nouns):
    for noun in nouns.split():
        assert any(taxonomy.is_a(str(DBO[class_]), sense) for sense in taxonomy.senses(noun)), noun


def test_a_town_is_no_group_and_a_film_no_event(taxonomy):
    assert not taxonomy.is_a(str(DBO.Town), taxonomy.usual_sense("group"))
    assert not taxonomy.is_a(str(DBO.Film), taxonomy.usual_sense("event"))


def test_canada_is_a_country_though_it_has_no_page(quads, taxonomy):
    types = [q.object.value for q in quads if q.predicate == terms.TYPE and q.subject.value == CANADA]
    assert any(taxonomy.is_a(class_, str(DBO.Country)) for class_ in types)
