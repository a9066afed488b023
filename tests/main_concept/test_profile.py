from dataclasses import replace

import pytest

from sanaphor.document import Document, Gender
from sanaphor.pipeline import Pipeline, Settings
from sanaphor.vocabulary import DBR


@pytest.fixture(scope="module")
def profile(starter_kb):
    pipeline = Pipeline(Settings(), starter_kb)
    return lambda title, text, **more: pipeline.prepare(Document(text, title=title, **more)).main_concept


def test_a_title_that_no_kb_knows_is_profiled_from_its_page(profile):
    text = "Orla Penhale (born 1961) is a Cornish poet and novelist. She lives in Truro with her dog."
    concept = profile("Orla Penhale (writer)", text)
    assert concept.entity == DBR["Orla_Penhale_(writer)"]
    assert (concept.inferred_type, concept.professions) == ("poet", ("novelist", "poet"))
    assert (concept.coarse_type, concept.gender, concept.plural) == ("person", Gender.FEMALE, False)
    assert {"Orla Penhale", "Penhale"} <= set(concept.names)


@pytest.mark.parametrize(
    ("title", "text", "noun"),
    [
        ("Tarn frog", "The tarn frog is a species of frog in the family Ranidae.", "frog"),
        ("Wend", "The Wend is one of the longest rivers of Devon.", "river"),
        ("Skarra", "Skarra is a small (4 hectare) rocky island near Mull.", "island"),
        ("Battle of Wend", "The Battle of Wend was fought in 1204.", "battle"),
        ("Harbour (film)", "It opened in 1999.", "film"),
        ("Truro", "The mayor of Truro is a lawyer.", ""),
    ],
)
def test_the_inferred_type_is_the_noun_that_defines_the_title(profile, title, text, noun):
    assert profile(title, text).inferred_type == noun


def test_aliases_and_bold_names_are_variants(profile):
    text = "The Wend Valley Railway (WVR), also known as the Cider Line, is a railway. Wendy runs daily."
    concept = profile("Wend Valley Railway", text, bold_names=((text.index("Wendy"), text.index(" runs")),))
    assert {"WVR", "Cider Line", "Wendy"} <= set(concept.names)


def test_a_plural_verb_makes_the_concept_plural(profile):
    assert profile("Truro Gulls", "The Truro Gulls are a rugby team.").plural


def test_a_kind_of_thing_goes_by_its_plural_too(profile):
    assert "Coracles" in profile("Coracle", "A coracle is a small boat.").names


def test_the_kb_follows_a_redirect_and_gives_types_gender_and_names(small_pipeline):
    document = Document("President Mubarak resigned.", title="President Mubarak")
    concept = small_pipeline().prepare(document).main_concept
    assert (concept.entity, concept.gender) == (DBR.Hosni_Mubarak, Gender.MALE)
    assert any(class_.endswith("Politician") for class_ in concept.types)
    by_full_name = small_pipeline().prepare(replace(document, title="Hosni Mubarak")).main_concept
    assert "President Mubarak" in by_full_name.names
