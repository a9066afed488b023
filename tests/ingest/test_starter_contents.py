"""What the shipped starter KB holds."""

import pytest
from pyoxigraph import NamedNode, parse

from sanaphor.ingest import terms
from sanaphor.ingest.starter import STARTER, open_starter
from sanaphor.knowledge.kb.identity import canonical_in
from sanaphor.resources import ONTOLOGIES
from sanaphor.vocabulary import DBO, DBR, YAGO


@pytest.fixture(scope="module")
def store():
    return open_starter()


def above(kb, class_):
    return kb.ancestors([class_])[class_]


def senses(kb, noun):
    return [sense for sense in kb.senses([noun])[noun] if sense.type.startswith(YAGO)]


def test_a_wrongly_titled_page_does_not_type_a_much_linked_entity(store):
    # The sample's page "Cairo" is about a graphics library.
    types = store.quads_for_pattern(NamedNode(DBR.Cairo), terms.TYPE, None)
    assert [quad.object.value for quad in types] == [str(DBO.City)]


def test_it_fits_the_wheel():
    assert STARTER.stat().st_size < 15_000_000


def test_it_was_built_from_the_present_ontologies(store):
    ours = [*parse(path=ONTOLOGIES / "upper.ttl"), *parse(path=ONTOLOGIES / "infoboxes.ttl")]
    assert [quad for quad in ours if quad not in store] == [], "run python -m training.starter_kb"


def test_every_class_of_the_upper_ontology_is_real(store, starter_kb):
    used = {term.value for q in parse(path=ONTOLOGIES / "upper.ttl") for term in (q.subject, q.object)}
    for iri in (iri for iri in used if iri.startswith(YAGO)):
        assert list(store.quads_for_pattern(NamedNode(iri), terms.CLASS_NAME, None)), iri
    for iri, ancestors in starter_kb.ancestors([iri for iri in used if iri.startswith(DBO)]).items():
        assert len(ancestors & starter_kb.coarse.keys()) == 1, iri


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
def test_the_nouns_that_describe_a_class_subsume_it(starter_kb, class_, nouns):
    for noun in nouns.split():
        assert any(sense.type in above(starter_kb, DBO[class_]) for sense in senses(starter_kb, noun)), noun


@pytest.mark.parametrize(("class_", "noun"), [(DBO.Town, "group"), (DBO.Film, "event")])
def test_a_town_is_no_group_and_a_film_no_event(starter_kb, class_, noun):
    (usual,) = (sense.type for sense in senses(starter_kb, noun) if sense.is_usual)
    assert usual not in above(starter_kb, class_)


def test_canada_is_a_country_though_it_has_no_page(starter_kb):
    types = starter_kb.entities([DBR.Canada])[DBR.Canada].types
    assert any(DBO.Country in above(starter_kb, class_) for class_ in types)


@pytest.mark.parametrize(
    ("old", "new"), [("Kiev", "Kyiv"), ("Burma", "Myanmar"), ("Amazon.com", "Amazon_(company)")]
)
def test_an_old_title_leads_to_todays(store, old, new):
    assert canonical_in(store)(DBR[old]) == str(DBR[new])
