import pickle
import sys

import pytest

from sanaphor import Document
from sanaphor.knowledge.linkers import linker_named
from sanaphor.pipeline import Pipeline, Settings
from sanaphor.presets import PRESETS, front_end_named
from sanaphor.reasoning.rules import RULE_SETS

STORY = Document("Ada Lovelace was a mathematician. She wrote a long note in London.")


def test_each_rule_set_has_a_preset():
    assert tuple(PRESETS) == RULE_SETS


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("name", ["default", "paper"])
def test_a_linker_gives_the_same_by_name_and_as_a_function(starter_kb, rules, name):
    by_name, as_function = (
        Pipeline(Settings(rules=rules, linker=linker), starter_kb).annotate(STORY)
        for linker in (name, linker_named(name))
    )
    assert by_name == as_function


def test_a_pipeline_pickles_after_it_has_run(small_kb):
    pipeline = Pipeline(Settings(rules="paper"), small_kb)
    document = pipeline.annotate(STORY)
    assert pickle.loads(pickle.dumps(pipeline)).annotate(STORY) == document


def test_an_unknown_front_end_is_told_from_the_known_ones():
    with pytest.raises(ValueError, match="builtin or stanza"):
        front_end_named("bogus", None)


def test_without_stanza_the_error_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "stanza", None)
    with pytest.raises(ValueError, match=r"pip install 'sanaphor\[stanza\]'"):
        front_end_named("stanza", None)
