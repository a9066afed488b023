import pytest

from sanaphor.ingest.taxonomy import Taxonomy, class_quads
from sanaphor.knowledge.types.classes import most_specific
from sanaphor.vocabulary import DBO, SANA, YAGO
from tests.ingest.small_wordnet import write_wordnet

SINGER = str(YAGO.wordnet_singer_110599806)


@pytest.fixture(scope="module")
def quads(tmp_path_factory):
    return class_quads(write_wordnet(tmp_path_factory.mktemp("wordnet")))


@pytest.fixture(scope="module")
def taxonomy(quads):
    return Taxonomy(quads)


def test_a_noun_has_all_its_senses_and_the_usual_one_first(taxonomy):
    assert taxonomy.senses("singer") == [SINGER, str(YAGO.wordnet_singer_102000002)]
    assert taxonomy.usual_sense("vocalist") == SINGER


def test_an_obscure_class_is_left_out(taxonomy):
    assert taxonomy.senses("weevil") == []


def test_an_instance_is_no_class(taxonomy):
    assert taxonomy.senses("United States") == []
    assert [taxonomy.coarse(c) for c in taxonomy.instance_classes("United States")] == [str(DBO.Place)]


def test_the_closure_crosses_the_taxonomies(taxonomy):
    for ancestor in (SINGER, DBO.Person, SANA.Person, "http://schema.org/Person"):
        assert taxonomy.is_a(SINGER, str(ancestor))
    assert taxonomy.is_a(str(DBO.OfficeHolder), str(DBO.Politician))


def test_the_longest_ending_of_a_phrase_describes_it(taxonomy):
    assert taxonomy.described_by("American rock band") == str(DBO.Band)
    assert taxonomy.described_by("local radio station") == str(DBO.Broadcaster)
    assert taxonomy.described_by("railway station") == str(DBO.Station)


def test_only_the_most_specific_classes_stay(taxonomy):
    classes = map(str, (DBO.Person, DBO.Politician, SANA.Person, DBO.Writer))
    assert most_specific(classes, taxonomy.is_a) == [str(DBO.Politician), str(DBO.Writer)]


def test_no_class_has_a_label_that_could_pass_for_a_name(quads):
    assert not [quad for quad in quads if quad.predicate.value.endswith("#label")]


def test_countries_and_buildings_may_be_organisations_but_people_may_not(quads):
    disjoint = {
        (q.subject.value, q.object.value) for q in quads if q.predicate.value.endswith("disjointWith")
    }
    assert (str(SANA.Organisation), str(SANA.Person)) in disjoint
    assert (str(SANA.Organisation), str(SANA.Place)) not in disjoint
