import json
import os
import shutil
from dataclasses import replace

import pytest
from rdflib import Namespace

from sanaphor.document import LinkSource
from sanaphor.knowledge.linkers.default import linker_of_model
from sanaphor.knowledge.linkers.features.definitions import COLUMN_OF, FEATURES
from sanaphor.models import BUILTIN_MODEL
from sanaphor.pipeline import Pipeline, Settings
from sanaphor.vocabulary import DBO, DBR
from tests.marking import find, marked

EX = Namespace("http://example.org/")


@pytest.mark.parametrize(
    ("phrase", "entity"),
    [
        ("Hosni Mubarak", DBR.Hosni_Mubarak),
        ("President Mubarak", DBR.Hosni_Mubarak),
        ("Mercury", None),
        ("the former leader Hosni Mubarak", None),
    ],
)
def test_the_papers_linker_takes_exact_labels_and_redirects_only(small_pipeline, phrase, entity):
    assert small_pipeline(linker="paper").link(phrase).entity == entity


def test_the_papers_linker_types_a_phrase_unless_its_label_is_ambiguous(small_pipeline):
    assert small_pipeline(linker="paper").link("rock singer").own_types == (EX.RockSinger,)
    assert small_pipeline(linker="paper").link("the pilot").own_types == ()


def test_the_default_linker_finds_the_name_in_a_phrase(small_pipeline):
    linked = small_pipeline().link("the former leader Hosni Mubarak")
    assert (linked.entity, linked.types) == (DBR.Hosni_Mubarak, (DBO.Politician, DBO.Person))


def test_the_category_picks_among_the_senses_of_a_noun(small_pipeline):
    document = small_pipeline().annotate(marked("[The tired pilot]1 said that [she]1 would land."))
    assert find(document, "she").types == (EX.Pilot, DBO.Person)


def test_the_entity_type_outweighs_link_counts(small_pipeline):
    country = small_pipeline().annotate(marked("We flew to [Jordan]1 and saw [its]1 capital."))
    player = small_pipeline().annotate(marked("[Michael Jordan]1 won. [Jordan]1 said that [he]1 was glad."))
    assert [m.entity for m in country.mentions] == [DBR.Jordan] * 2
    assert [m.entity for m in player.mentions] == [DBR.Michael_Jordan] * 3


def test_a_surname_of_an_unknown_person_gets_no_link(small_pipeline):
    document = small_pipeline().annotate(marked("[Pat Jordan]1 won. [Jordan]1 said that [he]1 was glad."))
    assert [m.entity for m in document.mentions] == [None] * 3


def test_a_users_own_entity_beats_a_public_namesake(small_pipeline):
    assert small_pipeline().link("Phoenix", "Phoenix hired new pilots.").entity == EX.Phoenix


def test_a_public_namesake_wins_where_the_users_entity_has_the_wrong_type(small_pipeline):
    assert small_pipeline().link("Phoenix", "She was born in Phoenix.").entity != EX.Phoenix


def test_a_capitalised_common_noun_gets_no_link(small_pipeline):
    assert (
        find(small_pipeline().annotate(marked("Then [the Government]1 fell.")), "the Government").entity
        is None
    )


def test_an_unknown_linker_is_refused_with_the_choices(small_pipeline):
    with pytest.raises(ValueError, match="choose from default, paper"):
        small_pipeline(linker="best")


@pytest.mark.parametrize(
    ("context", "entity"),
    [
        (
            "Atlanta is the largest city in Georgia, which borders Alabama and Florida.",
            "Georgia_(U.S._state)",
        ),
        (
            "Russian troops entered Georgia from the Caucasus, and Tbilisi asked Armenia for help.",
            "Georgia_(country)",
        ),
    ],
)
def test_the_context_picks_the_sense(starter_kb, context, entity):
    linked = Pipeline(Settings(), starter_kb).link("Georgia", context)
    assert linked.candidates[0].entity == DBR[entity]
    assert sum(candidate.probability for candidate in linked.candidates) <= 1 + 1e-9


@pytest.mark.parametrize(
    ("phrase", "context", "entity"),
    [
        ("Obama", "Obama met Putin in Geneva.", "Barack_Obama"),
        ("Merkel", "The vote will go ahead, Merkel said.", "Angela_Merkel"),
        ("Microsoft Corp.", "Microsoft Corp. sold more software.", "Microsoft"),
        ("Francois Mitterrand", "Francois Mitterrand governed France.", "François_Mitterrand"),
        ("Paris, France", "We flew to Paris, France.", "Paris"),
    ],
)
def test_a_name_is_linked_however_the_news_writes_it(starter_kb, phrase, context, entity):
    assert Pipeline(Settings(), starter_kb).link(phrase, context).entity == DBR[entity]


@pytest.mark.parametrize(
    ("phrase", "context", "is_linked"),
    [
        ("Neil Young", "Neil Young played guitar on the record.", True),
        ("Neil Young", "Neil Young, 19, an apprentice welder, cut his hand.", False),
        ("Emma Watson", "Emma Watson starred in the film.", True),
        ("Emma Watson", "Our new receptionist, Emma Watson, starts on Monday.", False),
        ("Volodymyr Zelenskyy", "Volodymyr Zelenskyy asked Germany for more aid.", True),
        ("Angela Merkel", None, True),
        ("Microsoft", None, True),
        ("John Smith", None, False),
        ("Mr Nixon", "Mr Nixon teaches maths.", False),
        ("Mr Nixon", "Mr Nixon resigned in 1974 over the Watergate scandal.", True),
        ("Dr Freud", "Your appointment with Dr Freud is at half past three.", False),
        ("Mr Obama", "Mr Obama said that the White House would veto the bill if Congress passed it.", True),
        ("Shell", "Shell said that its oil profits had doubled.", True),
        ("the County Council", "We wrote to the County Council about the road.", False),
        ("Sarah", "Can you ask Sarah to book the room?", False),
        ("The Court", "The Court dismissed the claim with costs.", False),
    ],
)
def test_a_name_is_linked_only_if_the_text_fits_its_famous_bearer(starter_kb, phrase, context, is_linked):
    assert bool(Pipeline(Settings(), starter_kb).link(phrase, context).entity) is is_linked


def test_a_surname_is_no_surer_than_its_full_name_and_the_line_can_be_moved(starter_kb):
    text = "[Neil Young]1, a welder, cut his hand. [Young]1 went home."
    full, surname = Pipeline(Settings(), starter_kb).annotate(marked(text)).clusters[0].mentions
    assert full.entity is None and full.candidates == surname.candidates != ()
    lenient = Pipeline(Settings(min_confidence=0), starter_kb).annotate(marked(text))
    assert lenient.clusters[0].entity == DBR.Neil_Young


def test_a_people_is_not_its_country(starter_kb):
    linked = Pipeline(Settings(), starter_kb).link("the Canadians", "Then the Canadians attacked Caen.")
    assert DBR.Canada in [candidate.entity for candidate in linked.candidates]
    assert linked.entity != DBR.Canada


def everything_is_york(document):
    return document.map_mentions(lambda m: replace(m, own_link=DBR.York, link_source=LinkSource.LINKER))


@pytest.mark.parametrize("linker", [everything_is_york, f"{__name__}:everything_is_york"])
def test_a_user_can_plug_in_a_linker(small_pipeline, linker):
    assert small_pipeline(linker=linker).link("Shandong").entity == DBR.York


def test_the_shipped_weights_are_those_of_the_declared_features():
    assert len(COLUMN_OF) == len(FEATURES)
    assert all(weights.keys() == COLUMN_OF.keys() for weights in linker_of_model(None).weights.values())


def test_a_candidate_is_explained_in_sentences_that_follow_the_sign(starter_kb):
    linked = Pipeline(Settings(), starter_kb).link("Georgia", "Atlanta is the largest city in Georgia.")
    reasons = [reason for candidate in linked.candidates for reason in candidate.reasons]
    assert reasons and all(sentence[0].isupper() and sentence.endswith(".") for sentence, _ in reasons)
    for feature in (feature for feature in FEATURES if feature.sentence_against):
        assert all(amount > 0 for sentence, amount in reasons if sentence == feature.sentence)
        assert all(amount < 0 for sentence, amount in reasons if sentence == feature.sentence_against)


def model_with(folder, change):
    """Copy the built-in model, by links but for the linker's weights, which `change` edits."""
    shutil.copytree(BUILTIN_MODEL, folder / "model", copy_function=os.symlink)
    file = folder / "model" / "linker" / "weights.json"
    change(content := json.loads(file.read_text()))
    file.unlink()
    file.write_text(json.dumps(content))
    return folder / "model"


def test_the_linker_takes_its_threshold_from_the_models_folder(small_pipeline, tmp_path):
    model = model_with(tmp_path, lambda content: content.update(least_probability=1.1))
    linked = small_pipeline(model=model).link("Hosni Mubarak")
    assert (linked.entity, linked.candidates[0].entity) == (None, DBR.Hosni_Mubarak)


def test_a_feature_that_a_model_was_trained_without_counts_for_nothing(tmp_path):
    model = model_with(tmp_path, lambda content: content["weights"]["acronym"].pop("initials"))
    expected = linker_of_model(None).vectors["acronym"].copy()
    expected[COLUMN_OF["initials"]] = 0
    assert linker_of_model(model).vectors["acronym"].tolist() == expected.tolist()


def test_a_weight_for_an_unknown_feature_is_refused(tmp_path):
    model = model_with(tmp_path, lambda content: content["weights"]["acronym"].update(colour=1))
    with pytest.raises(ValueError, match=r"weights\.json does not fit .* no feature 'colour'"):
        linker_of_model(model)
