from dataclasses import replace

import pytest

from sanaphor.vocabulary import DBR
from tests.marking import find, marked, rules_used, texts
from tests.reasoning.fixed_mentions import linked


@pytest.fixture(scope="module")
def annotate(small_pipeline):
    """The paper's linker links by exact labels, so the links are fixed too."""
    pipeline = small_pipeline(linker="paper")
    return lambda source: pipeline.conclude(linked(pipeline, source))


@pytest.fixture(scope="module")
def annotate_with_model(small_pipeline):
    """For the rules that act on what the model and the learned linker find."""
    return lambda source: small_pipeline().annotate(marked(source))


def test_different_entities_part_and_a_pronoun_stays_with_the_name_before_it(annotate):
    document = annotate("[Air Canada]1 grew. [Aspen Airways]1 did not, and [it]1 closed. [Air Canada]1 won.")
    assert texts(document) == [["Air Canada", "Air Canada"], ["Aspen Airways", "it"]]
    assert document.decisions[0].evidence == "Air Canada is not Aspen Airways"
    assert find(document, "it").entity == DBR.Aspen_Airways


def test_a_short_form_is_not_split_from_its_name(annotate_with_model):
    document = annotate_with_model("[Aspen Airways]1 flew west. [Aspen]1 was sold.")
    assert texts(document) == [["Aspen Airways", "Aspen"]]
    assert find(document, "Aspen").entity == DBR.Aspen_Airways


def test_disjoint_types_part(annotate):
    document = annotate(
        "[Air Canada]1 hired staff. [Air Canada]1 grew. [Janis Joplin]2 swam in [the river]2."
    )
    assert rules_used(document) == ["default/split/disjoint-types"]
    assert texts(document) == [["Air Canada", "Air Canada"]]


def test_a_type_that_is_merely_no_superclass_is_no_evidence(annotate):
    assert annotate("[Hosni Mubarak]1 spoke. [The proud father]1 smiled.").decisions == ()


def test_a_man_and_a_woman_part(annotate):
    document = annotate("[Mr Bennet]1 read. [She]1 sighed, and [he]1 laughed at [her]1.")
    assert texts(document) == [["Mr Bennet", "he"], ["She", "her"]]


def test_a_gender_in_the_kb_never_overrules_the_text(annotate):
    assert texts(annotate("[Hosni Mubarak]1 said that [she]1 would stay.")) == [["Hosni Mubarak", "she"]]


def test_relatives_part(annotate):
    document = annotate("[Isaac Foot]1 was a solicitor. [Michael Foot]1 was a writer. [He]1 led a party.")
    assert texts(document) == [["Michael Foot", "He"]]


def test_things_whose_names_only_end_alike_part(annotate):
    document = annotate("[The Katy Trail]1 runs west. [The Osage Trail]1 runs north, and [it]1 is longer.")
    assert texts(document) == [["The Osage Trail", "it"]]
    assert annotate("He joined [the U.S. Army]1. [The United States Army]1 sent him abroad.").decisions == ()


def test_strangers_part_but_a_pen_name_stays(annotate):
    assert texts(annotate("[Ada]1 sang. [Tom]1 said that [he]1 would leave.")) == [["Tom", "he"]]
    assert annotate("[Charles Dodgson]1 wrote as [Lewis Carroll]1.").decisions == ()


def test_a_list_parts_from_its_member(annotate_with_model):
    document = annotate_with_model("[France and Spain]1 signed. [They]1 agreed. [France]1 left.")
    assert texts(document) == [["France and Spain", "They"], ["France", "France"]]


def test_a_given_part_of_a_name_leaves_its_cluster_but_survives(annotate_with_model):
    document = annotate_with_model("She left [York]1 for New [York]1 University. [York]1 missed her.")
    assert texts(document) == [["York", "York"]]
    assert [find(document, "York", n).entity for n in range(3)] == [DBR.York, None, DBR.York]
    assert find(document, "New York University").entity == DBR.New_York_University


def test_a_name_that_the_resolver_missed_joins_its_cluster(annotate_with_model):
    document = annotate_with_model(
        "[Hosni Mubarak]1 spoke, and [he]1 left. Crowds cheered as President Mubarak resigned."
    )
    assert texts(document) == [["Hosni Mubarak", "he", "President Mubarak"]]
    assert rules_used(document) == ["default/merge/same-entity"]


def test_a_date_that_the_resolver_missed_is_added_only_if_it_recurs(annotate_with_model):
    document = annotate_with_model(
        "[The mill]1 opened in May 1990. [It]1 burned in June 1994. It was hot in May 1990."
    )
    assert [mention.text for mention in document.mentions] == ["The mill", "May 1990", "It", "May 1990"]


def test_after_a_split_a_name_goes_with_the_pronoun_that_the_model_gave_it(small_pipeline):
    pipeline = small_pipeline()
    document = linked(pipeline, "[Kim]1 met [Robin]1. [He]1 bowed, and [she]1 left.")
    chosen = {"He": find(document, "Robin"), "she": find(document, "Kim")}
    document = document.map_mentions(
        lambda m: replace(m, antecedents=((chosen[m.text].span, 0.9),)) if m.text in chosen else m
    )
    assert texts(pipeline.conclude(document)) == [["Kim", "she"], ["Robin", "He"]]


@pytest.mark.parametrize(
    ("source", "rule"),
    [
        ("[Tessa Quill]1 won. It rained for weeks. [Tessa Quill]2 retired.", "same-name"),
        ("[Tessa Quill]1 won. It rained for weeks. [Quill]2 said little.", "same-person"),
        ("He chairs [the Royal Kite Society]1. Few have joined [the RKS]2.", "acronym"),
        ("It opened in [May 1990]1. It was hot in [May 1990]2.", "same-date"),
        ("[Air Canada]1 grew fast. [The airline]2 hired staff.", "subsuming-description"),
    ],
)
def test_merges(annotate, source, rule):
    document = annotate(source)
    assert rules_used(document) == [f"default/merge/{rule}"]
    assert [len(cluster) for cluster in texts(document)] == [2]


def test_a_description_that_fits_two_recent_entities_merges_with_neither(annotate):
    assert annotate("[Air Canada]1 met [Aspen Airways]2. [The airline]3 hired staff.").decisions == ()


def test_two_people_do_not_merge_through_their_surname(annotate):
    document = annotate("[Isaac Foot]1 spoke, then [Foot]1 left. [Michael Foot]2 wrote, then [Foot]2 slept.")
    assert texts(document) == [["Isaac Foot", "Foot"], ["Michael Foot", "Foot"]]


def test_each_i_goes_to_its_speaker(annotate_with_model):
    document = annotate_with_model('[Ada]1 said: "[I]1 left." "[I]1 stayed," said [Tom]2.')
    assert texts(document) == [["Ada", "I"], ["I", "Tom"]]
