from rdflib import URIRef

from benchmarks.main_concept import scores
from benchmarks.main_concept_baselines import baseline
from sanaphor.document import Document, Kind, MainConcept, Mention
from sanaphor.formats.conll import conll2012
from sanaphor.main_concept.features import DEFAULT_METHOD
from training.main_concept import cross_validated
from training.main_concept_examples import Article, Examples, main_spans

MENTIONS = [
    Mention(0, 2, "Bo", Kind.NAME),
    Mention(3, 5, "he", Kind.PRONOUN),
    Mention(6, 8, "Al", Kind.NAME),
    Mention(9, 11, "it", Kind.PRONOUN),
]


def examples(title):
    document = Document("Bo he Al it", title=title, main_concept=MainConcept(URIRef("urn:x")))
    rows = [{"shared": 1.0, title: 1.0}] * 2 + [{"other": 1.0}] * 2
    return Examples(Article(document, {(0, 2): "Bo", (3, 5): "he"}), MENTIONS, rows)


def test_no_version_of_an_article_trains_the_classifier_that_judges_it():
    articles = [examples(f"article {number}") for number in range(10)] * 2
    for of, classifier in zip(articles, cross_validated(DEFAULT_METHOD, articles), strict=True):
        assert of.article.document.title not in classifier.weights["others"]
        assert classifier.score(MENTIONS[0], of.rows[0]) > 0 > classifier.score(MENTIONS[2], of.rows[2])


def test_counts_are_pooled_over_articles():
    first = {(0, 2): "Bo", (3, 5): "he", (6, 9): "his"}
    figures = scores([(first, first), ({(0, 2): "Al"}, {(4, 6): "Bo"})])
    assert figures["all"] == "75.00 / 75.00 / 75.00"


def test_a_baseline_takes_every_use_of_its_pronouns():
    words = [("Bo", "(1)"), ("he", "(1)"), ("Al", "(2)"), ("he", "(2)"), ("Al", "(2)")]
    rows = "".join(f"x 0 0 {word} {cell}\n" for word, cell in words)
    (document,) = conll2012.read(f"#begin document Bo Reed\n{rows}#end document\n")
    assert list(baseline("B4", document).values()) == ["Bo", "he", "he"]
    assert list(baseline("B1", document).values()) == ["Al", "he", "Al", "he"]
    assert not baseline("B3", document)


def test_the_first_cluster_is_wikicorefs_main_concept(data):
    listed = (
        line.split("\t") for line in (data / "wikicoref/main-concepts.tsv").read_text().splitlines()[1:]
    )
    keys = conll2012.read((data / "wikicoref/key.conll").read_text(encoding="utf-8"))
    assert {key.id: len(main_spans(key, key.text)) for key in keys} == {row[0]: int(row[2]) for row in listed}
