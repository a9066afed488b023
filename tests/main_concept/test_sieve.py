import json
import subprocess
import sys
from dataclasses import replace

import pyshacl
import pytest
from rdflib import Graph, URIRef
from rich.console import Console

import sanaphor
from sanaphor import Document, Sanaphor
from sanaphor.document import Hyperlink, LinkSource
from sanaphor.formats.json import main_concept
from sanaphor.reasoning.partition import Partition
from sanaphor.resources import ONTOLOGIES
from sanaphor.views.explanation import Explainer
from sanaphor.views.terminal import document_view
from sanaphor.vocabulary import DBR, SANA
from tests.marking import find, marked, texts

TITLE = "Orla Penhale"
MISRESOLVED = (
    "[Orla Penhale]1 is a Cornish poet. [She]2 met [Tom Reed]2 in 1990, and [he]2 praised [her]3 work. "
    "[Penhale]3 lives in Truro."
)
TEXT = marked(MISRESOLVED).text
MAIN = ["Orla Penhale", "She", "her", "Penhale"]


@pytest.fixture(scope="module")
def nlp():
    with Sanaphor() as nlp:
        yield nlp


@pytest.fixture(scope="module")
def article(nlp):
    return nlp.annotate(Document(TEXT, title=TITLE, sections=((0, len(TEXT)),), bold_names=((0, 12),)))


def main_texts(document):
    return [mention.text for mention in document.main_cluster.mentions]


def test_the_main_concept_takes_the_iri_of_its_title(article):
    assert main_texts(article) == MAIN
    assert {mention.entity for mention in article.main_cluster.mentions} == {DBR.Orla_Penhale}


def test_a_text_with_no_title_has_no_main_concept(nlp):
    assert nlp.annotate(TEXT).main_concept is None


def test_given_clusters_yield_their_mentions_and_keep_the_rest(nlp):
    document = nlp.annotate(marked(MISRESOLVED), title=TITLE)
    assert texts(document) == [MAIN, ["Tom Reed", "he"]]
    assert {(d.action, d.rule) for d in document.decisions} >= {
        ("split", "default/main-concept"),
        ("merge", "default/main-concept"),
    }


def test_the_published_classifiers_run_with_the_papers_rules(small_pipeline):
    document = small_pipeline(rules="paper").annotate(replace(marked(MISRESOLVED), title=TITLE))
    assert {"Orla Penhale", "Penhale"} <= set(main_texts(document))
    assert "paper/main-concept" in {decision.rule for decision in document.decisions}


def test_with_no_rules_the_clusters_stay_as_they_are(small_pipeline):
    given = replace(marked(MISRESOLVED), title=TITLE)
    document = small_pipeline(rules="none").annotate(given)
    assert texts(document) == texts(given)
    assert main_texts(document) == ["her", "Penhale"]


def test_a_locked_cluster_neither_loses_nor_gains():
    partition = Partition([0, 0, 1, 2], locked=0)
    assert not partition.split([(0, 1), (1, 1)])
    assert not partition.join(2, 0)
    assert partition.join(2, 3)


def test_a_users_rule_cannot_change_the_main_cluster(small_pipeline, tmp_path):
    (tmp_path / "merge").mkdir()
    (tmp_path / "merge" / "all.rq").write_text(
        'SELECT ?a ?b ("" AS ?evidence) { ?a sana:inCluster ?x . ?b sana:inCluster ?y FILTER (?x != ?y) }'
    )
    document = small_pipeline(add_rules=tmp_path).annotate(Document(TEXT, title=TITLE))
    assert main_texts(document) == MAIN
    assert len(document.clusters) == 2


def test_a_name_that_an_editor_linked_elsewhere_is_not_the_main_concept(nlp):
    text = "Wendmouth is a town in Devon. The ship Kestrel left Wendmouth Rock in 1900."
    link = Hyperlink(text.index("Wendmouth Rock"), text.index(" in 1900"), DBR.Wendmouth_Rock)
    document = nlp.annotate(Document(text, title="Wendmouth", hyperlinks=(link,)))
    assert main_texts(document) == ["Wendmouth"]
    assert find(document, "Wendmouth Rock").entity == DBR.Wendmouth_Rock
    assert nlp.annotate(document) == document


def test_a_link_that_the_input_gave_outranks_the_title(nlp):
    own = URIRef("https://example.org/staff/17")
    given = marked(TEXT.replace(TITLE, f"[{TITLE}]1")).map_mentions(
        lambda m: replace(m, own_link=own, link_source=LinkSource.INPUT, given_cluster=None)
    )
    document = nlp.annotate(given, title=TITLE)
    assert document.main_cluster.entity == find(document, "She").entity == own


@pytest.mark.parametrize("text", ["", "It rains.", "Tom left."])
@pytest.mark.parametrize("title", ['a" . } <b> \\', "(", "日本\n"])
def test_any_title_is_only_text(nlp, tmp_path, text, title):
    document = nlp.annotate(text, title=title)
    sanaphor.write(document, tmp_path / "a.ttl")
    assert list(sanaphor.read(tmp_path / "a.ttl")) == [document]


@pytest.mark.parametrize("name", ["a.ttl", "a.jsonl"])
def test_the_article_reads_back_whole(article, tmp_path, name):
    sanaphor.write(article, tmp_path / name)
    (read,) = sanaphor.read(tmp_path / name)
    assert read == article
    assert (read.sections, read.bold_names) == (article.sections, article.bold_names)


def test_its_nif_fits_the_shapes(article, tmp_path):
    sanaphor.write(article, tmp_path / "a.ttl")
    graph = Graph().parse(tmp_path / "a.ttl")
    assert [str(c).partition("#")[2] for c in graph.objects(None, SANA.mainConcept)] == ["cluster_0_12"]
    conforms, _, report = pyshacl.validate(graph, shacl_graph=Graph().parse(ONTOLOGIES / "shapes.ttl"))
    assert conforms, report


def test_the_store_keeps_what_a_second_run_needs(nlp, article, tmp_path):
    with Sanaphor(store=tmp_path / "db", starter=False) as store:
        stored = store.get(store.add(article))
    assert (stored.sections, stored.bold_names) == (article.sections, article.bold_names)
    assert nlp.annotate(stored) == stored == article


def test_the_resource_has_the_profile_and_the_mentions(nlp, article):
    (record,) = map(json.loads, main_concept.write([article]))
    assert (record["title"], record["inferred_type"], record["gender"]) == (TITLE, "poet", "female")
    assert [TEXT[mention["begin"] : mention["end"]] for mention in record["mentions"]] == MAIN
    with pytest.raises(ValueError, match="--title"):
        list(main_concept.write([nlp.annotate(TEXT)]))


def test_the_views_name_the_main_concept(article):
    console = Console(width=200, record=True)
    console.print(document_view(article))
    assert "Orla Penhale (main concept)" in console.export_text()
    assert "from the title" in repr(Explainer(article).link(find(article, "She")))


def test_annotating_needs_no_scikit_learn():
    code = "import sys, sanaphor; sanaphor.Sanaphor().annotate('Bo left.', title='Bo')\n"
    code += "sys.exit('sklearn' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_topic_of_a_list_is_not_the_list():
    text = "The president of France is the head of state. He is elected for five years."
    with Sanaphor() as nlp:
        document = nlp.annotate(text, title="List of presidents of France")
    assert DBR["List_of_presidents_of_France"] not in {mention.entity for mention in document.mentions}
    assert texts(document) == [["The president of France", "He"]]
