from datetime import datetime

import pytest

from sanaphor.formats.office import excel
from sanaphor.formats.tables.rows import Columns
from tests.formats.office.saved import docx, xlsx


def rows(content, **options):
    return [(d.id, d.text, d.columns) for d in excel.read(content, **options)]


def test_a_sheet_is_a_table_whose_values_keep_their_types():
    sheet = [
        ["Letters of 1843"],
        [],
        ["ID", "Text", "sent", "lon", "paid"],
        [7, "Ada sang._x000D_\nShe left.", datetime(1943, 7, 10), -75.69, True],
        [8, 1843, None, None, None, "a remark"],
        ["Total", None, None, -75.69],
    ]
    assert rows(xlsx(a=sheet)) == [
        ("7", "Ada sang.\r\nShe left.", {"sent": "1943-07-10", "lon": -75.69, "paid": True}),
        ("8", "1843", {"6": "a remark"}),
    ]


def test_each_sheet_with_the_column_is_read_and_the_others_are_named():
    warnings = []
    book = xlsx(About=[["Read me"]], May=[["body"], ["Ada"]], June=[["body"], ["Bo"]], Empty=[])
    assert rows(book, columns=Columns("body"), warn=warnings.append) == [
        ("1", "Ada", {}),
        ("June/1", "Bo", {}),
    ]
    assert warnings == ["the sheet 'About' is skipped, since it has no column 'body'"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (xlsx(a=[["id", "body"], [1, "Ada"]]), "no column 'text', only 'id', 'body'"),
        (xlsx(a=[["text"], ["Ada"]])[:-30], "cut short"),
        (docx(""), "no .xlsx file"),
    ],
    ids=range(3),
)
def test_a_file_that_cannot_be_read_gets_its_cause(content, cause):
    with pytest.raises(ValueError, match=cause):
        rows(content)
