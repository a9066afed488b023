import pytest

from sanaphor.document import Gender
from sanaphor.ingest.learn.page_evidence import definition_heads, page_evidence
from sanaphor.ingest.taxonomy import Taxonomy, class_quads
from sanaphor.vocabulary import DBO
from sanaphor.wikipedia.wikitext import parse_article


@pytest.fixture(scope="module")
def evidence_of():
    taxonomy = Taxonomy(class_quads(None))
    return lambda wikitext: page_evidence(parse_article("Ada", wikitext), taxonomy)


@pytest.mark.parametrize(
    ("opening", "heads"),
    [
        ("Ada (born (c.) 1815) is an English poet and critic who sang.", ["English poet", "critic"]),
        ("Ada is a 2012 film directed by Bo Li.", ["2012 film"]),
        ("Ada is a village.", ["village"]),
        ("It was a state of tension after the war.", ["tension after the war"]),
        ("It is a state of the United States.", ["state"]),
        ("Ada sang.", []),
    ],
)
def test_the_first_sentence_gives_its_noun_phrases(opening, heads):
    assert definition_heads(opening) == heads


@pytest.mark.parametrize(
    ("wikitext", "coarse", "classes"),
    [
        ("{{Infobox settlement}} Ada is a city in Ohio.", "Place", ["City"]),
        ("{{Infobox musical artist}} Ada is a rock band from Leeds.", "Organisation", ["Band"]),
        ("{{Infobox musical artist}} Ada sings. [[Category:Living people]]", "Person", ["MusicalArtist"]),
        ("{{Infobox football biography 2}}", "Person", ["Athlete"]),
        ("Ada was a racehorse. [[Category:1990 racehorse births]]", "Species", ["Animal"]),
        ("An '''ada''' is a soldier who rides.", "TopicalConcept", []),
    ],
)
def test_a_page_gives_its_type(evidence_of, wikitext, coarse, classes):
    evidence = evidence_of(wikitext)
    assert (evidence.coarse, evidence.classes) == (str(DBO[coarse]), tuple(str(DBO[c]) for c in classes))


def test_a_page_without_clues_has_no_type(evidence_of):
    assert evidence_of("Ada is well known.").coarse is None


@pytest.mark.parametrize(
    ("wikitext", "gender"),
    [
        ("Ada is a poet. She wrote her book.", Gender.FEMALE),
        ("Ada is a poet. He met her.", None),
        ("Ada is a ship. She sank with her crew.", None),
    ],
)
def test_pronouns_give_the_gender_of_a_person_alone(evidence_of, wikitext, gender):
    assert evidence_of(wikitext).gender == gender
