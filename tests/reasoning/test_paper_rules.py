import pytest

from sanaphor.vocabulary import DBR
from tests.marking import marked, rules_used, texts
from tests.reasoning.fixed_mentions import linked


@pytest.fixture(scope="module")
def annotate(small_pipeline):
    pipeline = small_pipeline(rules="paper")
    return lambda source: pipeline.conclude(linked(pipeline, source))


def test_different_entities_part(annotate):
    document = annotate("[Laiwu City]1 grew. [Shandong]1 is rich. Trains reach [Laiwu]1 from [Shandong]1.")
    assert texts(document) == [["Laiwu City", "Laiwu"], ["Shandong", "Shandong"]]
    decision = document.decisions[0]
    assert (decision.rule, decision.a, decision.b) == ("paper/split/different-entities", (0, 10), (17, 25))
    assert decision.evidence == f"{DBR.Laiwu} is not {DBR.Shandong}"


def test_unlinked_mentions_follow_exclusive_words(annotate):
    document = annotate("[Laiwu City]1 grew. [Air Canada]1 flies there. [That Canada carrier]1 is large.")
    assert texts(document) == [["Air Canada", "That Canada carrier"]]
    assert "paper/attach/exclusive-words" in rules_used(document)


def test_pronouns_stay_with_the_first_noun(annotate):
    document = annotate("[Laiwu City]1 grew. [Shandong]1 is rich, and [it]1 has a coast.")
    assert texts(document) == [["Laiwu City", "it"]]
    assert rules_used(document)[-1] == "paper/attach/first-noun"


def test_unrelated_types_part(annotate):
    document = annotate("[The rock singer]1 sued [the airline]1.")
    assert texts(document) == []
    assert rules_used(document) == ["paper/split/unrelated-types"]


def test_a_type_stays_with_one_that_subsumes_it(annotate):
    assert annotate("[The rock singer]1 bowed. [That singer]1 left. [The singer]1 sang.").decisions == ()


def test_aspen_the_city_parts_from_aspen_the_tree(annotate):
    document = annotate("We drove to [Aspen]1. By the road, [an aspen]1 had fallen.")
    assert texts(document) == []
    assert rules_used(document) == ["paper/split/entity-not-of-type"]


def test_a_subset_of_another_mention_splits_nothing(annotate):
    document = annotate("[Aspen Airways]1 flew west. [Aspen]1 was sold.")
    assert texts(document) == [["Aspen Airways", "Aspen"]]
    assert document.clusters[0].entity == DBR.Aspen_Airways


def test_the_same_entity_merges(annotate):
    document = annotate("[Hosni Mubarak]1 spoke, and [he]1 left. [President Mubarak]2 lost [his]2 post.")
    assert texts(document) == [["Hosni Mubarak", "he", "President Mubarak", "his"]]
    assert rules_used(document) == ["paper/merge/same-entity"]


def test_an_entity_merges_with_its_type(annotate):
    document = annotate("[Janis Joplin]1 arrived with [Hosni Mubarak]3. [The rock singer]2 waved [her]2 hat.")
    assert texts(document) == [["Janis Joplin", "The rock singer", "her"]]
    assert rules_used(document) == ["paper/merge/entity-of-type"]


def test_none_leaves_the_clusters_alone(small_pipeline):
    document = small_pipeline(rules="none").annotate(marked("[Laiwu City]1 grew. [Shandong]1 is rich."))
    assert texts(document) == [["Laiwu City", "Shandong"]]
    assert document.decisions == ()
