from concurrent.futures import ThreadPoolExecutor

import pytest

import sanaphor
from sanaphor.formats.pdf import reader
from tests.formats.pdf.drawn import PICTURE, line, lines, pdf

LEFT = """The harbour board met at noon
and heard a report from Orla
Penhale, who said that the old
pier was no longer safe for the"""
RIGHT = (
    "ferries that call there in the\nsummer. She asked for money to\nmend it, and the board agreed\nto pay."
)
PROSE = " ".join(f"{LEFT} {RIGHT}".split())
ROWS = list(zip(LEFT.split("\n"), RIGHT.split("\n"), strict=True))


def read(*pages, **parts):
    (document,) = reader.read(pdf(*pages, **parts))
    return document


@pytest.mark.parametrize(
    "page",
    [
        lines(f"{LEFT}\n{RIGHT}"),
        lines(LEFT) + lines(RIGHT, x=300),
        lines(RIGHT, x=300) + lines(LEFT),
        lines(RIGHT, y=148) + lines(LEFT),
        b"".join(line(a, 100 + 12 * n) + line(b, 100 + 12 * n, x=280) for n, (a, b) in enumerate(ROWS)),
        b"0 1 -1 0 792 0 cm\n" + lines(f"{LEFT}\n{RIGHT}", y=300),
    ],
    ids=["one column", "two", "right first", "bottom first", "row by row", "turned"],
)
def test_the_text_is_in_reading_order_however_it_is_drawn(page):
    assert read(page).text == PROSE


def test_a_table_is_read_row_by_row_with_its_cells_apart():
    rows = [("Orla Penhale", "Harbour Master"), ("Tom Blake", "Pilot"), ("Bo Li", "Clerk")]
    page = b"".join(line(a, 100 + 12 * n) + line(b, 100 + 12 * n, x=280) for n, (a, b) in enumerate(rows))
    assert read(page).text.split("\n") == [cell for row in rows for cell in row]


def test_no_header_footer_or_line_number_breaks_a_sentence():
    def page(number, text):
        numbers = lines("\n".join(map(str, range(1, 9))), x=40) + lines("9\n10\n11\n12\n13", x=300)
        return line("Minutes of the Board", 40) + numbers + lines(text) + line(f"Page {number} of 2", 750)

    document = read(page(1, LEFT), page(2, RIGHT))
    assert document.text == PROSE
    assert [document.text[begin:end].split()[0] for begin, end in document.pages] == ["The", "ferries"]


def test_a_line_that_recurs_in_the_prose_stays():
    pages = [lines(f"A. Yes.\nQ. Was it {day}?\nA. No.\nQ. {day} night?") for day in ("Monday", "Friday")]
    assert read(*pages).text.count("A. Yes.") == 2


@pytest.mark.parametrize("rule", [b"", b"72 110 144 0.5 re f\n"], ids=["small type", "under a rule"])
def test_a_footnote_keeps_its_page_and_interrupts_no_sentence(rule):
    mark = line("1", 145 - 12, x=72 + 6 * 31, size=6)
    note = line("1 See the survey.", 700, size=10 if rule else 8)
    document = read(lines(LEFT) + mark + rule + note, lines(RIGHT))
    assert document.text == f"1 See the survey.\n\n{PROSE}"
    assert document.text[slice(*document.pages[1])].startswith("ferries")


@pytest.mark.parametrize(
    ("head", "tail", "word"),
    [
        ("inter-", "national", "international"),
        ("Pen-", "hale", "Penhale"),
        ("well-", "known", "well-known"),
        ("harbour-", "side", "harbour-side"),
        ("so-", "called", "so-called"),
        ("Smith-", "Jones", "Smith-Jones"),
        ("state-of-", "the-art", "state-of-the-art"),
        ("1990-", "1995", "1990-1995"),
    ],
)
def test_a_word_that_is_broken_at_the_end_of_a_line_is_whole(head, tail, word):
    assert read(lines(f"They spoke of {head}\n{tail} matters.")).text == f"They spoke of {word} matters."


def test_pages_that_are_all_alike_keep_their_text():
    assert read(lines("Ada sang."), lines("Ada sang.")).text.count("Ada") == 2


def test_headings_addresses_and_turns_keep_their_lines():
    text = "Orla Penhale\nHarbour Master\nPort Isaac\n\nTom Blake: I agree.\nBo Li: So do I."
    assert read(lines(text)).text == text


def test_a_scanned_page_is_named_and_a_blank_one_is_not():
    warnings = []
    stamped = PICTURE + line("Filed on 3 May", 20)
    (document,) = reader.read(pdf(lines("Ada sang."), PICTURE, stamped, b" ", PICTURE), warnings.append)
    assert len(warnings) == 1 and "pages 2-3, 5 are scanned" in warnings[0] and "OCR" in warnings[0]
    assert len(document.pages) == 5 and document.text.startswith("Ada sang.")


def test_what_was_typed_into_a_form_is_read():
    shown = b"BT /F 10 Tf 2 5 Td (Orla Penhale) Tj ET"
    keys = b"/Subtype/Form/BBox[0 0 200 20]/Resources<</Font<</F 3 0 R>>>>/Length %d" % len(shown)
    field = b"<</Subtype/Widget/FT/Tx/T(name)/V(Orla Penhale)/F 4/Rect[72 600 272 620]/AP<</N 5 0 R>>>>"
    form = {"catalog": b"/AcroForm<</Fields[4 0 R]>>", "page_keys": b"/Annots[4 0 R]"}
    document = read(lines("Name:"), extra=[field, b"<<%s>>stream\n%s\nendstream" % (keys, shown)], **form)
    assert document.text.split() == ["Name:", "Orla", "Penhale"]


LOCK = b"/ID[<01><01>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<%s>/U<%s>>>" % (b"ab" * 32, b"cd" * 32)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (pdf(lines(LEFT), trailer=LOCK), "locked with a password"),
        (pdf(lines(LEFT), lines(RIGHT))[:-400], "cut short"),
        (b"%PDF-1.4\nnothing\n%%EOF", "damaged"),
        (b"<html>Not found</html>", "no PDF"),
    ],
    ids=["locked", "cut", "damaged", "other"],
)
def test_a_file_that_cannot_be_read_gets_its_cause(content, cause):
    with pytest.raises(ValueError, match=cause):
        list(reader.read(content))


def test_threads_may_read_at_once():
    with ThreadPoolExecutor(4) as threads:
        assert set(threads.map(lambda _: read(lines(f"{LEFT}\n{RIGHT}")).text, range(40))) == {PROSE}


def test_a_mention_knows_its_page(tmp_path, small_pipeline):
    (tmp_path / "minutes").write_bytes(pdf(lines("Hosni Mubarak spoke."), b" ", lines("Egypt listened.")))
    document = small_pipeline().annotate(*sanaphor.read(tmp_path))
    assert [(m.text, m.page) for m in document.mentions] == [("Hosni Mubarak", 1), ("Egypt", 3)]


def test_real_files_read_as_prose(data):
    def text(name):
        return next(sanaphor.read(data / "files" / name)).text

    assert "are enjoined from the unauthorized use" in text("gov.uscourts.cacd.652774.40.0.pdf")
    assert "multiple open-domain QA datasets, it also" in text("multi-column-2p.pdf")
    assert "no transcript of that conference" in text("ca1_00117684624.pdf")
