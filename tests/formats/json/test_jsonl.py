import json

import pytest

from sanaphor.document import Document, LinkSource
from sanaphor.formats.json import jsonl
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
