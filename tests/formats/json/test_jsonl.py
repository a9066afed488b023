import json

import pytest

from sanaphor.document import Document, LinkSource
from sanaphor.formats.json import jsonl
from sanaphor.formats.standoff import corenlp
from sanaphor.vocabulary import DBR
from tests.formats.examples import parsed, phrases
from tests.samples import mubarak

ROWS = [{"id": 7.0, "text": "Ada\u2028sang", "year": 0, "note": None}, {"Text": "Bo", "clusters": [[0, 1]]}]
LINES = [json.dumps(row, ensure_ascii=False) for row in ROWS]


def marked(*mentions, **cluster):
    return json.dumps({"text": "Ada sang. She left.", "clusters": [{"mentions": mentions, **cluster}]})


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(LINES),
        "\r\n\r\n\ufeff".join(LINES).replace("null", "NaN") + "\n",
        json.dumps(ROWS, indent=2),
    ],
)
def test_rows_become_documents_with_their_other_columns(text):
    assert list(jsonl.read(text)) == [
        Document("Ada\u2028sang", id="7", columns={"year": 0}),
        Document("Bo", id="2", columns={"clusters": [[0, 1]]}),
    ]


def test_a_record_is_one_line_with_its_columns_beside_the_text():
    first, second, third = "".join(jsonl.write_lines([mubarak(), parsed(), Document("\u2028")])).splitlines()
    assert json.loads(first)["resolved_text"] == "Hosni Mubarak left Egypt. Hosni Mubarak met Zed Quux.\n"
    assert (json.loads(second)["author"], json.loads(third)["text"]) == ("Bo", "\u2028")


def test_a_users_own_clusters_and_links_count_as_given():
    (document,) = jsonl.read(marked({"begin": 10, "end": 13}, {"begin": 0, "end": 3}, entity=DBR.Ada))
    assert phrases(document) == [["Ada", "She"]]
    assert {(m.given_cluster, m.own_link, m.link_source) for m in document.mentions} == {
        ("0", DBR.Ada, LinkSource.INPUT)
    }


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"text": "Ada"', "not valid JSON"),
        ('{"body": "Ada"}', "no column 'text', only 'body'.*--text-column"),
        ('{"text": 5}', "not a string"),
        ('"Ada"', "no object"),
        (r'{"text": "\ud83c"}', "half of a character"),
        ('{"@graph": []}', "--from jsonld"),
        pytest.param("[" * 100_000, "nested more than 64 deep", id="deep"),
        (marked({"begin": 0}), "missing required field `end`"),
        (marked({"begin": 0, "end": "3"}), "Expected `int`, got `str`.*end"),
        (marked({"begin": 0, "end": 99}), "outside a text"),
        (marked({"begin": 0, "end": 3, "text": "Bo"}), "says 'Bo'"),
        (marked({"begin": 0, "end": 3}, {"begin": 0, "end": 3}), "same span"),
        (marked({"begin": 0, "end": 3}, entity="Ada King"), "is no IRI"),
    ],
)
def test_a_bad_line_is_named(line, message):
    with pytest.raises(ValueError, match=f"line 2.*{message}"):
        list(jsonl.read(f"{LINES[0]}\n{line}"))


@pytest.mark.parametrize(
    "bad",
    ['{"text": "Li sa', '{"text":', "Timed out", r'{"text": "\ud83d"}', '{"body": "Li"}', '{"text": Li}'],
)
def test_a_bad_line_among_good_ones_is_left_out(bad):
    problems = []
    documents = jsonl.read(f'{{"text": "Ada"}}\n{bad}\n{{"text": "Bo"}}\n', leave_out=problems.append)
    assert [(d.id, d.text) for d in documents] == [("1", "Ada"), ("3", "Bo")]
    assert len(problems) == 1 and problems[0].startswith("line 2")


def test_wikimedia_enterprises_pages_are_articles():
    pages = [
        {"name": "Ada King", "article_body": {"html": "<p><b>Ada King</b> was a poet.</p><table><td>Box"}},
        {"name": "Bo-Li", "article_body": {"wikitext": "She met [[Ada King]]."}},
        {"name": "Category:Poets", "article_body": {"wikitext": "Poets."}},
    ]
    warnings = []
    found = list(jsonl.read("\n".join(map(json.dumps, pages)), warn=warnings.append))
    assert [(d.title, d.text) for d in found] == [
        ("Ada King", "Ada King was a poet."),
        ("Bo-Li", "She met Ada King."),
    ]
    assert found[1].hyperlinks[0].target == DBR.Ada_King and "line 3 is skipped" in warnings[0]


@pytest.mark.parametrize("read", [jsonl.read, corenlp.read])
def test_corenlps_raw_control_characters_are_read(read):
    word = '{"word": "Ada", "characterOffsetBegin": 1, "characterOffsetEnd": 4, "before": "\x0b"}'
    assert next(read(f'{{"sentences": [{{"tokens": [{word}]}}]}}')).text == "\x0bAda"
