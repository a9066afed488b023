import pickle
import subprocess
import sys
from importlib.metadata import EntryPoint
from pathlib import Path
from tomllib import loads

import pytest

from sanaphor.analysis.from_spacy import from_spacy
from sanaphor.vocabulary import DBR

spacy = pytest.importorskip("spacy", reason="the extra 'spacy' is not installed")

TEXT = "🎻  Barack Obama visited Canada.\n\nHe spoke in Ottawa."


@pytest.fixture(scope="module", autouse=True)
def factory():
    """Loads the entry point as spaCy does for an installed package, so that a bare checkout will do."""
    project = loads((Path(__file__).parents[2] / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    EntryPoint("sanaphor", project["entry-points"]["spacy_factories"]["sanaphor"], "spacy_factories").load()


@pytest.fixture(scope="module")
def pipeline(factory):
    pipeline = spacy.blank("en")
    pipeline.add_pipe("sanaphor")
    return pipeline


def results(doc):
    groups = {name: [(span.text, span.kb_id_) for span in group] for name, group in doc.spans.items()}
    return groups, [(ent.text, ent.label_, ent.kb_id_) for ent in doc.ents]


def test_clusters_are_span_groups_and_pronouns_carry_the_link(pipeline):
    doc = pipeline(TEXT)
    group = doc.spans["coref_clusters_1"]
    assert [span.text for span in group] == ["Barack Obama", "He"]
    assert {span.kb_id_ for span in group} == {group.attrs["entity"]} == {str(DBR.Barack_Obama)}
    assert group.attrs["label"] == "Barack Obama"


def test_with_no_recogniser_the_names_become_the_entities(pipeline):
    assert ("Barack Obama", "PERSON", str(DBR.Barack_Obama)) in results(pipeline(TEXT))[1]


def test_given_entities_keep_their_spans_labels_and_links(pipeline):
    doc = pipeline.make_doc("Canada thanked Germany in 1990.")
    Span = spacy.tokens.Span
    doc.ents = Span(doc, 0, 1, "GPE"), Span(doc, 2, 3, "GPE", kb_id="Q183"), Span(doc, 4, 5, "DATE")
    expected = [("Canada", "GPE", str(DBR.Canada)), ("Germany", "GPE", "Q183"), ("1990", "DATE", "")]
    assert results(pipeline(doc))[1] == expected


def test_white_space_is_no_word_and_no_sentence(pipeline):
    words = [" ", "Ada", "sang", "\n\n", "Bo", "left"]
    doc = spacy.tokens.Doc(pipeline.vocab, words, sent_starts=[True, True, False, True, True, False])
    document = from_spacy(doc)
    assert document.words == ["Ada", "sang", "Bo", "left"]
    assert [document.text[s.begin : s.end] for s in document.sentences] == ["Ada sang", "Bo left"]


@pytest.mark.parametrize("text", ["", " \n"])
def test_a_blank_text_has_no_mentions(pipeline, text):
    assert results(pipeline(text)) == ({"sanaphor": []}, [])


def test_annotate_takes_a_doc(pipeline, nlp):
    document = nlp.annotate(pipeline.make_doc(TEXT))
    assert document.text == TEXT
    assert DBR.Canada in {cluster.entity for cluster in document.clusters}


def test_clusters_of_an_earlier_run_do_not_linger(pipeline):
    doc = pipeline.make_doc("Canada won.")
    doc.spans["coref_clusters_7"] = [doc[0:1], doc[1:2]]
    assert list(pipeline(doc).spans) == ["sanaphor"]


@pytest.mark.parametrize("n_process", [1, 2])
def test_pipe_gives_what_single_calls_give(pipeline, n_process):
    texts = [TEXT, "", "Germany signed."]
    expected = [results(pipeline(text)) for text in texts]
    assert list(map(results, pipeline.pipe(texts, n_process=n_process, batch_size=1))) == expected


def test_the_pipeline_can_be_saved_and_its_component_pickled(pipeline, tmp_path):
    pipeline.to_disk(tmp_path)
    assert results(spacy.load(tmp_path)(TEXT)) == results(pipeline(TEXT))
    component = pickle.loads(pickle.dumps(pipeline.get_pipe("sanaphor")))
    assert results(component(pipeline.make_doc(TEXT))) == results(pipeline(TEXT))


def test_a_bad_setting_or_another_language_fails_at_once():
    with pytest.raises(ValueError, match="bogus"):
        spacy.blank("en").add_pipe("sanaphor", config={"rules": "bogus"})
    with pytest.raises(ValueError, match="only English"):
        spacy.blank("de").add_pipe("sanaphor")


def test_the_api_imports_neither_spacy_nor_stanza():
    check = "import sys, sanaphor.api; assert not {'spacy', 'stanza', 'torch'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)
