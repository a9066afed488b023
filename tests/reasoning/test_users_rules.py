import pytest

from sanaphor.pipeline import Pipeline, Settings
from tests.marking import marked, texts

CITY_STANDS_FOR_PROVINCE = """
PREFIX ex: <http://example.org/>
SELECT ?a ?b ("it lies there" AS ?evidence) { ?a sana:ownLink/ex:liesIn ?place . ?b sana:ownLink ?place }
"""


@pytest.fixture
def with_rule(tmp_path, small_kb):
    def pipeline(name, sparql):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(sparql)
        return Pipeline(Settings(rules="none", add_rules=tmp_path), small_kb)

    return pipeline


def test_a_rule_may_name_any_predicate_of_the_kb(with_rule):
    pipeline = with_rule("merge/province.rq", CITY_STANDS_FOR_PROVINCE)
    document = pipeline.annotate(marked("[Laiwu City]1 grew. [Shandong]2 is rich."))
    assert texts(document) == [["Laiwu City", "Shandong"]]
    assert [(d.rule, d.evidence) for d in document.decisions] == [("user/merge/province", "it lies there")]


def test_what_a_split_leaves_over_follows_the_mention_before_it(with_rule):
    rule = 'SELECT ?a ?b ("" AS ?evidence) { ?a nif:anchorOf "Ann" . ?b nif:anchorOf "Eve" }'
    document = with_rule("split/two.rq", rule).annotate(
        marked("[Ann]1 lost [her]1 key. [Eve]1 said [she]1 won.")
    )
    assert texts(document) == [["Ann", "her"], ["Eve", "she"]]


@pytest.mark.parametrize(
    ("name", "sparql", "cause"),
    [
        ("merge/broken.rq", "SELECT ?a {", "merge/broken .* is not a SPARQL query"),
        ("merge/columns.rq", "SELECT ?x { ?x ?y ?z }", r"merge/columns .* returns \?a \?b \?evidence"),
        ("merge/ask.rq", "ASK { ?a ?b ?evidence }", "must be a SELECT"),
        ("merge/remote.rq", "SELECT * { SERVICE <urn:nowhere> { ?a ?b ?evidence } }", "uses SERVICE"),
        ("merge/typo.rq", "SELECT * { ?a sana:ownlink ?b, ?evidence }", "merge/typo .* mean sana:ownLink"),
        ("merge/needs.rq", "# Needs sana:dates\nSELECT * { ?a ?b ?evidence }", "mean sana:date"),
        ("loose.rq", CITY_STANDS_FOR_PROVINCE, "loose.rq would never run"),
    ],
)
def test_a_bad_rule_is_refused_by_name(with_rule, name, sparql, cause):
    with pytest.raises(ValueError, match=cause):
        with_rule(name, sparql)


def test_a_comment_or_a_string_may_hold_any_term(with_rule):
    rule = """# There's no sana:twin.
    SELECT ?a ?b ("#1 \\" sana:twin" AS ?evidence) { ?a nif:anchorOf 'Ann' . ?b sana:headWord "eve" }"""
    document = with_rule("merge/twin.rq", rule).annotate(marked("[Ann]1 left. [Eve]2 won."))
    assert texts(document) == [["Ann", "Eve"]]


def test_a_rule_that_returns_no_mention_is_an_error(with_rule):
    pipeline = with_rule("merge/odd.rq", 'SELECT ?a ?b ("" AS ?evidence) { ?a sana:ownLink ?b }')
    with pytest.raises(ValueError, match=r"user/merge/odd: \?a and \?b must be mentions"):
        pipeline.annotate(marked("[Laiwu City]1 grew. [Shandong]2 is rich."))
