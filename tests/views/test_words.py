import pytest
from rdflib import URIRef

from sanaphor.document import Document, Entity, Facts
from sanaphor.views.words import classes_in_words, entity_in_words
from sanaphor.vocabulary import DBO, DBR, YAGO


def test_classes_read_as_words_and_a_bare_number_is_left_out():
    classes = [
        YAGO.wordnet_government_building_103449564,
        DBO.OfficeHolder,
        "http://www.wikidata.org/entity/Q5",
        YAGO.wordnet_person_100007846,
        DBO.Person,
    ]
    assert classes_in_words(classes) == ["government building", "office holder", "person"]


@pytest.mark.parametrize(
    ("iri", "words"),
    [(DBR["AC/DC"], "AC/DC"), (DBR["99%25_(song)"], "99% (song)"), (URIRef("urn:staff:7"), "Orla Penhale")],
)
def test_an_entity_goes_by_its_label_or_else_by_its_iri(iri, words):
    facts = Facts(entities={URIRef("urn:staff:7"): Entity("Orla Penhale")})
    assert entity_in_words(Document("", facts=facts), iri) == words
