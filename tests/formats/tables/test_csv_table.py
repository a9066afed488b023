import pytest

from sanaphor.formats.tables import csv_table
from sanaphor.formats.tables.rows import Columns

TEXT = ' Ada, a poet; said "hi".\r\nShe left.'
CLEAN = 'id,text,author\n007," Ada, a poet; said ""hi"".\r\nShe left.",Bo\n,Yes,\n'


def rows(text, /, **columns):
    return [(d.id, d.text, d.columns) for d in csv_table.read(text, Columns(**columns))]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace(",", ";").replace("Ada;", "Ada,"),
        CLEAN.replace(",", "\t").replace("Ada\t", "Ada,"),
        CLEAN.replace(",", ", ").replace("Ada, ", "Ada,"),
        "sep=,\nMy texts,,\n\n" + CLEAN.replace("id,text", "ID,Text ") + ",,\n\n",
        CLEAN.replace("author\n", "author,,\r").replace("Yes,", "Yes").replace("Bo", " Bo "),
        CLEAN + "Total:,,1 200\n",
        CLEAN + ",TOTAL,12\n",
        CLEAN.replace(",Yes", "id,text,author\n,Yes"),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(text):
    assert rows(text) == [("007", TEXT, {"author": "Bo"}), ("row-2", "Yes", {})]


def test_columns_can_be_named():
    assert rows("text,body,url\nno,Ada,u1", text="body", id="url") == [("u1", "Ada", {"text": "no"})]


def test_quotes_are_text_in_a_tsv_that_quotes_nothing():
    assert rows('id\ttext\n1\t"Hi," said Ada.\n')[0][1] == '"Hi," said Ada.'


def test_a_long_text_is_read():
    assert len(rows("text\n" + "a" * 200_000)[0][1]) == 200_000


@pytest.mark.parametrize(
    ("text", "columns", "message"),
    [
        ("a;body\n1;Ada", {}, "no column 'text', only 'a', 'body'; name one with --text-column"),
        ("kind,body\ntext,Ada\nimage,Bo", {}, "no column 'text', only 'kind', 'body'"),
        ("text\nAda", {"id": "url"}, "--id-column"),
        ("id,text\n1,Ada\n2,Ada, a poet", {}, "line 3 has 3 cells.*double quotes"),
        ("id,text\n1,Ada sang.\nShe left.", {}, "line 3 has 1 cells"),
        ('id,text\n1,"Ada\n2,Bo', {}, "line 2: its quotes do not pair"),
        ("text,a,a\n1,2,3", {}, "2 columns called 'a'"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(text, columns, message):
    with pytest.raises(ValueError, match=message):
        rows(text, **columns)


def test_a_text_that_speaks_of_totals_is_a_text():
    assert [text for _, text, _ in rows("text,likes\nTotal,3\nTotal chaos,4")] == ["Total", "Total chaos"]


def test_two_stray_quotes_in_a_tsv_do_not_join_its_rows():
    texts = ['"Never, said Ada.', "Bo left.", 'It is 3"', "Li sang."]
    table = "id\ttext\n" + "".join(f"{number}\t{text}\n" for number, text in enumerate(texts))
    assert [text for _, text, _ in rows(table)] == texts


def test_a_bad_row_among_good_ones_is_left_out():
    problems = []
    documents = csv_table.read("text\nAda\nBo, a poet\nLi", leave_out=problems.append)
    assert [(d.id, d.text) for d in documents] == [("1", "Ada"), ("3", "Li")]
    assert len(problems) == 1 and "line 3 has 2 cells" in problems[0]
