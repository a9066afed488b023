import json
from dataclasses import replace
from datetime import date

import pytest

from sanaphor import Document, mention_rows
from sanaphor.formats.json import jsonl
from tests.samples import conversation, mubarak

DOCUMENTS = [mubarak(), replace(conversation(), columns={"day": date(2024, 5, 1), "page": 7, "tags": {}})]


def test_a_row_has_plain_values_its_sentence_and_its_documents_columns():
    rows = mention_rows(DOCUMENTS)
    assert json.loads(json.dumps(rows)) == rows and len({tuple(row) for row in rows}) == 1
    assert (rows[2]["mention"], rows[2]["sentence_text"], rows[2]["day"]) == ("He", "He met Zed Quux.", None)
    assert rows[2]["entity"] == "http://dbpedia.org/resource/Hosni_Mubarak"
    assert (rows[-1]["day"], rows[-1]["column_page"]) == ("2024-05-01", 7)


def test_a_documents_dict_is_its_json_with_each_mentions_cluster_and_sentence():
    record = mubarak().to_dict()
    assert [(m["cluster"], m["sentence"]) for m in record["clusters"][0]["mentions"]] == [(1, 1), (1, 2)]
    assert list(jsonl.read(json.dumps(record))) == [mubarak()]


@pytest.mark.parametrize(
    "rows", [mention_rows(DOCUMENTS), [document.to_dict() for document in (Document(""), *DOCUMENTS)]]
)
def test_rows_and_dicts_go_into_pandas_and_parquet(rows, tmp_path):
    pandas = pytest.importorskip("pandas")
    pandas.DataFrame(rows).to_parquet(tmp_path / "a.parquet")
    table = pandas.read_parquet(tmp_path / "a.parquet")
    assert len(table) == len(rows) and table["day"].iloc[-1] == "2024-05-01"
