import pytest
from hypothesis import given
from hypothesis import strategies as st

from sanaphor import Document, Mention
from sanaphor.formats.conll import conll2012


def file_with(*cells, words=None):
    rows = (f"d\t0\t{i}\t{(words or 'abcdefgh')[i]}\t{cell}\n" for i, cell in enumerate(cells))
    return f"#begin document (d); part 0\n{''.join(rows)}\n#end document\n"


def spans(text):
    return [[m.text for m in cluster.mentions] for cluster in next(conll2012.read(text)).clusters]


def test_a_span_marked_twice_is_one_mention():
    assert spans(file_with("(1)|(1)", "(1)")) == [["a", "b"]]


def test_nested_brackets_of_one_cluster_close_inside_out():
    assert spans(file_with("(1", "(1", "1)", "1)")) == [["a b c d", "b c"]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (file_with("-", "(1", "-"), "line 3: .* never closes"),
        (file_with("1)"), "line 2: .* never opened"),
        (file_with("-", "-", words=["a", "1 1/2"]), "line 3 has 6 columns, and the rows above 5"),
        (file_with("NNP"), "line 2: the last column"),
        (file_with("-").removesuffix("#end document\n"), "'#end document' is missing"),
        ("Just some prose, not a table.\n", "line 1: a row stands outside"),
    ],
)
def test_a_malformed_file_is_refused_with_its_line(text, cause):
    with pytest.raises(ValueError, match=cause):
        list(conll2012.read(text))


def test_penn_escapes_are_read_as_text_and_written_back():
    text = file_with("-", "(0)", "-", words=["-LRB-", "Ada", "-RRB-"])
    [document] = conll2012.read(text)
    assert document.text == "( Ada )\n"
    assert "".join(conll2012.write([document])) == text


def test_windows_line_ends_and_aligned_columns_change_nothing():
    text = file_with("(1", "1)", "(1)")
    assert list(conll2012.read(text.replace("\n", "\r\n").replace("\t", "   "))) == list(conll2012.read(text))


def test_no_singleton_is_added():
    [document] = conll2012.read(file_with("(1)", "(1)", "(2)", "-"))
    parted = document.grouped([[m] for m in (*document.mentions, Mention(6, 7, "d"))])
    assert spans("".join(conll2012.write([parted]))) == [["c"]]


def test_a_document_with_no_tokens_is_refused():
    with pytest.raises(ValueError, match="has no tokens"):
        list(conll2012.write([Document("Ada sang.")]))


@given(
    st.dictionaries(st.tuples(st.integers(0, 7), st.integers(0, 7)).map(sorted).map(tuple), st.integers(0, 2))
)
def test_clusters_survive_a_round_trip(cluster_of):
    # Brackets cannot show two spans of one cluster that cross.
    kept = {
        (a, b): n
        for (a, b), n in cluster_of.items()
        if not any(m == n and c < a < d < b for (c, d), m in cluster_of.items())
    }
    [blank] = conll2012.read(file_with(*"-" * 8))
    groups = [
        [
            Mention(2 * a, 2 * b + 1, blank.text[2 * a : 2 * b + 1], given=True)
            for (a, b), n in kept.items()
            if n == k
        ]
        for k in range(3)
    ]
    document = blank.grouped(groups)
    assert spans("".join(conll2012.write([document]))) == [
        [m.text for m in c.mentions] for c in document.clusters
    ]
