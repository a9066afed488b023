import csv
from dataclasses import replace
from io import StringIO

from sanaphor.formats.tables import mention_csv
from tests.formats.examples import clustered
from tests.samples import mubarak


def rows(*documents):
    return list(csv.DictReader(StringIO("".join(mention_csv.write(documents)), newline="")))


def test_each_mention_is_a_row_in_the_order_of_the_text():
    found = rows(mubarak())
    assert [row["mention"] for row in found] == ["Hosni Mubarak", "Egypt", "He", "Zed Quux"]
    he = [found[2][name] for name in ("begin", "kind", "sentence", "cluster", "label", "confidence")]
    assert he == ["26", "pronoun", "2", "1", "Hosni Mubarak", "0.97"]


def test_the_columns_of_every_document_follow():
    found = rows(mubarak(), replace(mubarak(), columns={"author": "Bo", "label": -1}))
    assert [(row["author"], row["column_label"]) for row in found[3:5]] == [("", ""), ("Bo", "-1")]


def test_no_cell_is_a_formula():
    (row,) = rows(replace(clustered('=A1,"\n', ['=A1,"\n']), id="@b", columns={"+c": "-d"}))
    assert (row["mention"], row["id"], row["'+c"]) == ("'=A1,\"\n", "'@b", "'-d")


def test_a_number_stays_a_number():
    numbers = {"a": "-75.69", "b": "+1,200.50", "c": "-3%", "d": "-1e5"}
    (row, *_) = rows(replace(mubarak(), columns=numbers | {"e": "-1+1"}))
    assert numbers.items() <= row.items() and row["e"] == "'-1+1"
