import shutil
import textwrap
import unicodedata
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sanaphor import Document, Mention
from sanaphor.document import LinkSource
from sanaphor.models import BUILTIN_MODEL
from sanaphor.pipeline import LONGEST_TEXT, Pipeline, Settings
from sanaphor.vocabulary import DBO, DBR
from tests.marking import cluster_of, find, marked, texts

STORY = (
    "François Mitterrand governed France for fourteen years, and he rarely spoke of his illness. "
    'Mitterrand\'s doctor called it "a state secret". The country learned of it only in 1992.'
)


@pytest.fixture(scope="module")
def pipeline(starter_kb):
    return Pipeline(Settings(), starter_kb)


@pytest.fixture(scope="module")
def annotate(pipeline):
    return lambda text: pipeline.annotate(Document(text))


def outline(document):
    """Clusters and links, in a form that spelling and layout do not change."""
    return [(cluster.label, len(cluster.mentions), cluster.entity) for cluster in document.clusters]


def test_a_pronoun_carries_its_clusters_link_and_types(annotate):
    document = annotate("Hosni Mubarak resigned. He left.")
    assert texts(document) == [["Hosni Mubarak", "He"]]
    name, pronoun = document.mentions
    assert (pronoun.entity, pronoun.own_link, pronoun.types[-1]) == (DBR.Hosni_Mubarak, None, DBO.Person)
    assert 0.5 < pronoun.confidence <= name.confidence


def test_a_description_and_its_pronoun_carry_the_link(annotate):
    document = annotate("Portugal joined in 1986, and the country has since doubled its exports.")
    assert [m.text for m in document.mentions if m.entity == DBR.Portugal] == [
        "Portugal",
        "the country",
        "its",
    ]


@pytest.mark.parametrize(
    ("text", "word", "span"),
    [
        ("🎻 Ada met Bo. She left.", "Ada", (2, 5)),
        ("   Ada sang.", "Ada", (3, 6)),
        ("Ada sang.\r\nShe left.", "She", (11, 14)),
        ("Canada", "Canada", (0, 6)),
        ("Ada saw Bo and thanked him", "him", (23, 26)),
    ],
)
def test_offsets_count_code_points_of_the_text_as_it_is(annotate, text, word, span):
    document = annotate(text)
    assert (document.text, find(document, word).span) == (text, span)


@pytest.mark.parametrize(
    "saved",
    [
        textwrap.fill(STORY, 72),
        textwrap.fill(STORY, 40).replace("\n", "\r\n"),
        STORY.replace("'", "’").replace('"a', "“a").replace('".', "”."),
        unicodedata.normalize("NFD", STORY),
    ],
)
def test_wraps_quotes_and_accents_change_nothing(annotate, saved):
    assert outline(annotate(saved)) == outline(annotate(STORY))
    assert annotate(STORY).clusters[0].entity == DBR["François_Mitterrand"]


def test_a_heading_is_a_sentence_of_its_own(annotate):
    document = annotate(f"Final years\n{STORY}")
    assert (document.sentences[0].begin, document.sentences[0].end) == (0, 11)
    assert [c for c in outline(document) if c[2]] == [c for c in outline(annotate(STORY)) if c[2]]


@pytest.mark.parametrize("text", ["", " \n\t"])
def test_a_blank_text_has_no_mentions(annotate, text):
    assert annotate(text).mentions == []


def test_a_surname_returns_after_thousands_of_words(annotate):
    filler = "The rain fell all day on the fields, and the roads were closed until evening. " * 340
    document = annotate(f"Ada King won. {filler}King retired.")
    assert [m.text for m in cluster_of(document, "King").mentions] == ["Ada King", "King"]


def test_each_i_goes_to_its_speaker(annotate):
    document = annotate('Ada, a poet, said: "I left." Bo said: "I stayed."')
    assert [cluster_of(document, "I", n).label for n in (0, 1)] == ["Ada", "Bo"]


def test_they_may_be_one_person(annotate):
    document = annotate("Sam Rivera is a poet from Leeds. They published their first book in 2019.")
    assert texts(document) == [["Sam Rivera", "They", "their"]]


@pytest.mark.parametrize("name", ["George Eliot", "Michael Burnham"])
def test_the_text_outranks_the_gender_that_a_name_suggests(annotate, name):
    assert cluster_of(annotate(f"{name} wrote a book. She sold it well."), "She").label == name


def test_the_label_is_the_name_alone(annotate):
    assert cluster_of(annotate("Ada King (née Byron; born 1815) wrote. She died."), "She").label == "Ada King"


def test_a_name_is_never_cut(annotate):
    assert outline(annotate("New York University opened.")) == [
        ("New York University", 1, DBR.New_York_University)
    ]


def test_a_number_gets_no_link(annotate):
    assert not any(mention.entity for mention in annotate("Room 02 was -5 degrees.").mentions)


def test_a_plural_pronoun_takes_the_link_of_no_member(annotate):
    document = annotate("France and Spain signed. They agreed. France left.")
    assert [(m.text, m.entity) for m in document.mentions if m.entity] == [
        ("France", DBR.France),
        ("Spain", DBR.Spain),
        ("France", DBR.France),
    ]


def test_a_wife_is_not_her_husband(annotate):
    document = annotate("Barack Obama and Michelle Obama arrived. Mrs. Obama spoke first.")
    assert find(document, "Mrs. Obama").entity != DBR.Barack_Obama


def test_no_chain_of_merges_makes_one_of_two_entities(annotate):
    document = annotate("Hillary Clinton and Bill Clinton came too. Mrs. Clinton spoke first. Clinton left.")
    assert cluster_of(document, "Hillary Clinton") != cluster_of(document, "Bill Clinton")


def test_a_damaged_model_is_named(starter_kb, tmp_path):
    shutil.copytree(BUILTIN_MODEL, tmp_path, dirs_exist_ok=True)
    (tmp_path / "words.onnx").write_text("not a model")
    with pytest.raises(ValueError, match=r"words\.onnx is damaged"):
        Pipeline(Settings(model=tmp_path), starter_kb).annotate(Document("Ada sang."))


def test_a_linker_that_returns_nothing_is_named(starter_kb):
    with pytest.raises(ValueError, match="the linker returned NoneType"):
        Pipeline(Settings(linker=lambda document: None), starter_kb).annotate(Document("Ada sang."))


def test_a_given_link_is_never_overwritten(pipeline):
    given_link = Mention(0, 5, "Paris", own_link=DBR.Paris_Hilton, link_source=LinkSource.INPUT, given=True)
    document = pipeline.annotate(Document("Paris is the capital of France.").grouped([[given_link]]))
    assert (document.mentions[0].entity, document.mentions[0].confidence) == (DBR.Paris_Hilton, 1.0)


def test_recluster_drops_the_given_clusters(starter_kb):
    wrong = marked("[Hosni Mubarak]1 resigned. He left [Egypt]1.")
    assert texts(Pipeline(Settings(recluster=True), starter_kb).annotate(wrong)) == [["Hosni Mubarak", "He"]]


def test_annotating_a_result_again_gives_the_same(pipeline, annotate):
    first = annotate(f"Final years\n{STORY * 12}")
    assert pipeline.annotate(first) == first


def test_a_result_depends_on_neither_order_nor_threads(annotate):
    stories = [STORY, "Ada lost her key. Bo saw her.", STORY * 12]
    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(annotate, stories[::-1]))[::-1] == list(map(annotate, stories))


@pytest.mark.parametrize("text", ["x" * 100_000, "and so on " * 300], ids=["no space", "no full stop"])
def test_text_with_no_breaks_is_cut_into_bounded_sentences(annotate, text):
    document = annotate(text)
    assert len(document.tokens) / len(document.sentences) < 400


@pytest.mark.parametrize(
    ("text", "cause"),
    [("a" * (LONGEST_TEXT + 1), "the limit is"), ("a\ud800", "surrogate")],
    ids=["long", "broken"],
)
def test_a_text_that_cannot_be_annotated_is_refused(annotate, text, cause):
    with pytest.raises(ValueError, match=cause):
        annotate(text)


WORDS = ["Ada", "King", "she", "her", "I", "said", "the", "country", "France", "and", "of", "'s", "1990"]
MARKS = [".", ",", '"', "(", ")", "\n", "\n\n", "🎻", "\\", "<", "}", "\x00", "\u0301"]


@settings(max_examples=40)
@given(st.lists(st.sampled_from(WORDS * 2 + MARKS), max_size=40).map(" ".join))
def test_mentions_match_the_text_lie_in_one_sentence_and_never_share_a_span(annotate, text):
    document = annotate(text)
    assert all(text[m.begin : m.end] == m.text for m in document.mentions)
    assert all(
        any(s.begin <= m.begin < m.end <= s.end for s in document.sentences) for m in document.mentions
    )
    assert len({m.span for m in document.mentions}) == len(document.mentions)


def test_an_office_in_capitals_is_nobodys_name(small_kb):
    document = Pipeline(Settings(), small_kb).annotate(Document("The Solicitor wrote to Ann Roe."))
    assert [cluster.label for cluster in document.clusters] == ["Ann Roe"]


def test_a_verb_that_stands_for_its_event_is_labelled_by_its_clause(small_kb):
    text = "He was engaged without a tender. We objected to this."
    given = marked(text.replace("was", "[was]1").replace("this", "[this]1"))
    document = Pipeline(Settings(), small_kb).annotate(given)
    assert cluster_of(document, "this").label == "was engaged without a tender"


def test_a_name_after_an_article_and_an_office_stays_a_name(small_kb):
    document = Pipeline(Settings(), small_kb).annotate(
        Document("We met the Iraqi Prime Minister Nouri Maliki.")
    )
    assert any(mention.name and "Maliki" in mention.text for mention in document.mentions)


@pytest.mark.parametrize(
    "office", ["Deputy Assistant Commissioner", "Senior Vice President", "Former Prime Minister"]
)
def test_the_office_before_a_name_is_neither_the_label_nor_a_thing_of_its_own(starter_kb, office):
    document = Pipeline(Settings(), starter_kb).annotate(Document(f"{office} Aled Vaughan spoke. He left."))
    assert [(cluster.label, cluster.entity) for cluster in document.clusters] == [("Aled Vaughan", None)]
