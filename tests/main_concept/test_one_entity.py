from sanaphor.analysis.references.persons import with_persons
from sanaphor.document import MainConcept
from sanaphor.main_concept.one_entity import as_one_entity
from sanaphor.vocabulary import DBR
from tests.parsed import parsed


def mended(source, accepted):
    """The mentions of the article on Ivo Tull, where the classifier accepted those with these texts."""
    document = with_persons(parsed(source))
    concept = MainConcept(DBR.Ivo_Tull, coarse_type="person", first_mention=document.mentions[0].span)
    chosen = [mention for mention in document.mentions if mention.text in accepted]
    return [mention.text for mention in as_one_entity(document, concept, chosen)]


def test_relatives_leave_the_main_cluster():
    source = (
        "[Ivo Tull|1] wed [Ann Tull|2]. [He|1] sang to [her|2] and to [Ivo Tull Sr.|3] [His|1] fame grew."
    )
    accepted = ["Ivo Tull", "Ann Tull", "He", "her", "Ivo Tull Sr.", "His"]
    assert mended(source, accepted) == ["Ivo Tull", "He", "His"]


def test_a_name_that_the_classifier_refused_makes_no_second_cluster():
    assert mended("[Ivo Tull|1] sang. [Mr Tull|2] left.", ["Ivo Tull"]) == ["Ivo Tull", "Mr Tull"]
