import csv
from itertools import combinations, permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sanaphor import read, score_documents
from sanaphor.evaluation.coreference import Score, score
from sanaphor.formats.conll import conll2012

partitions = st.dictionaries(st.integers(0, 9), st.integers(0, 3)).map(
    lambda numbers: [[m for m in numbers if numbers[m] == n] for n in set(numbers.values())]
)


def cut_to(expected):
    """The reference scorer cuts its figures after two decimals."""
    return pytest.approx(float(expected) + 0.005, abs=0.00501)


def test_the_worked_example_of_pradhan_et_al():
    scores = score([(["abc", "defg"], ["ab", "cd", "fghi"])])
    assert (scores.muc.recall, scores.muc.precision) == pytest.approx((40, 40))
    assert (scores.bcub.recall, scores.bcub.precision) == pytest.approx((100 * 35 / 84, 50))
    assert (scores.ceafm.recall, scores.ceafm.precision) == pytest.approx((100 * 4 / 7, 50))
    assert (scores.ceafe.recall, scores.ceafe.precision) == pytest.approx((65, 130 / 3))


def test_counts_are_pooled_over_documents_not_averaged():
    assert score([(["abcd"], ["abcd"]), (["ab"], [])]).muc.recall == 75


def test_nothing_to_score_gives_zero():
    assert score([([], [])]).conll == score([]).conll == 0


def test_a_repeated_mention_counts_in_its_first_cluster():
    assert score([(["ab"], ["aba", "b"])]).bcub == Score(100, 100, 100)


def test_a_book_is_scored_without_listing_pairs():
    key = [range(50_000), *([n, n + 1] for n in range(50_000, 70_000, 2))]
    assert score([(key, key)]).blanc.f1 == pytest.approx(100)


@given(partitions, partitions)
def test_blanc_recall_equals_a_count_of_pairs(key, response):
    def links(clusters, joined):
        number = {m: n for n, cluster in enumerate(clusters) for m in cluster}
        return {(a, b) for a, b in combinations(sorted(number), 2) if (number[a] == number[b]) == joined}

    kinds = [kind for kind in (True, False) if links(key, kind)]
    recalls = [len(links(key, kind) & links(response, kind)) / len(links(key, kind)) for kind in kinds]
    assert score([(key, response)]).blanc.recall == pytest.approx(100 * sum(recalls) / (len(kinds) or 1))


@given(partitions.filter(bool), partitions)
def test_ceaf_finds_the_best_alignment(key, response):
    padded = [*response, *[[]] * (len(key) - len(response))]
    best = max(
        sum(len(set(k) & set(r)) for k, r in zip(key, order, strict=False)) for order in permutations(padded)
    )
    assert score([(key, response)]).ceafm.recall == pytest.approx(100 * best / sum(map(len, key)))


def test_the_reference_scorers_own_cases(data):
    def documents(name):
        return conll2012.read((folder / name).read_text())

    folder = data / "scorer-cases"
    rows = list(csv.DictReader((folder / "expected.tsv").read_text().splitlines(), delimiter="\t"))
    assert len(rows) == 180
    for row in rows:
        scores = score_documents(documents(f"{row['response'][:4]}.key"), documents(row["response"]))
        for measure in ("recall", "precision", "f1"):
            assert getattr(getattr(scores, row["metric"]), measure) == cut_to(row[measure]), row


@pytest.mark.parametrize(
    ("system", "f1s", "mean"),
    [
        ("dcoref", (60.99, 47.90, 54.33, 46.44, 51.64), 51.78),
        ("scoref", (57.83, 43.19, 47.75, 38.72, 48.98), 46.58),
    ],
)
def test_the_published_figures_on_wikicoref(data, system, f1s, mean):
    scores = score_documents(read(data / "wikicoref/key.conll"), read(data / f"wikicoref/{system}.conll"))
    found = [metric.f1 for metric in (scores.muc, scores.bcub, scores.ceafm, scores.ceafe, scores.blanc)]
    assert found == [cut_to(f1) for f1 in f1s]
    assert scores.conll == pytest.approx(mean, abs=0.01)
