import pytest

from sanaphor.formats.office import word
from tests.formats.office.saved import docx, paragraph, run, xlsx

SEEN, TYPED = "<w:lastRenderedPageBreak/>", '<w:r><w:br w:type="page"/></w:r>'


def read(body, **parts):
    (document,) = word.read(docx(body, **parts))
    return document


def pages(document):
    return [document.text[begin:end].strip() for begin, end in document.pages]


def test_tables_links_and_controls_are_read_in_order():
    cells = "".join(f"<w:tc>{paragraph(name)}</w:tc>" for name in ("Bo Li", "Clerk"))
    body = (
        paragraph("Orla ", f"<w:hyperlink>{run('Pen')}{run('hale')}</w:hyperlink>", " sang.")
        + f"<w:p/><w:tbl><w:tr>{cells}</w:tr></w:tbl>"
        + f"<w:sdt><w:sdtContent>{paragraph('Yours,', run('Tom', '<w:br/>'))}</w:sdtContent></w:sdt>"
    )
    assert read(body).text == "Orla Penhale sang.\n\nBo Li\n\nClerk\n\nYours,\nTom"


def test_changes_are_accepted_and_hidden_text_and_field_codes_are_left_out():
    body = paragraph(
        "<w:del><w:r><w:delText>Bo</w:delText></w:r></w:del>",
        f"<w:moveFrom>{run('Li')}</w:moveFrom><w:ins>{run('Ada')}</w:ins>",
        run("secret", "<w:rPr><w:vanish/></w:rPr>"),
        "<w:r><w:instrText>PAGE</w:instrText></w:r>",
        run(" sang.", '<w:rPr><w:vanish w:val="0"/></w:rPr>'),
    )
    assert read(body).text == "Ada sang."


def test_a_note_and_a_text_box_follow_their_paragraph_once():
    box = f"<w:txbxContent>{paragraph('A box.')}</w:txbxContent>"
    both = f"<mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>"
    both = f"<mc:AlternateContent>{both}</mc:AlternateContent>"
    body = paragraph("Ada", '<w:r><w:footnoteReference w:id="2"/></w:r>', f"<w:r>{both}</w:r>", " sang.")
    note = f'<w:footnote w:id="2">{paragraph("A note.")}</w:footnote>'
    assert read(body + paragraph("End."), notes=note).text == "Ada sang.\n\nA note.\n\nA box.\n\nEnd."


def test_pages_are_where_word_broke_them():
    body = paragraph("One", TYPED) + paragraph(run("Two ", SEEN), run("three", SEEN))
    assert pages(read(body)) == ["One", "Two", "three"]
    row = "".join(f"<w:tc>{paragraph('a ', run('b', SEEN))}</w:tc>" for _ in range(3))
    assert len(read(f"<w:tbl><w:tr>{row}</w:tr></w:tbl>").pages) == 2


def test_no_page_is_stated_where_the_file_does_not_show_them():
    assert pages(read(paragraph("One", TYPED, "Two"))) == ["One", "Two"]
    assert read(paragraph("Ada sang. " * 1000, TYPED, "Two")).pages == ()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "locked with a password"),
        (b"\xd0\xcf\x11\xe0", "an old .doc file"),
        (b"Ada sang.", "no .docx file"),
        (docx(paragraph("Ada"))[:-30], "cut short"),
        (docx("<w:p>"), "damaged"),
        (xlsx(a=[["text"]]), "no Word document"),
        (docx(paragraph("&a;"), start='<!DOCTYPE a [<!ENTITY a "Ada">]>'), "XML entities"),
    ],
    ids=range(7),
)
def test_a_file_that_cannot_be_read_gets_its_cause(content, cause):
    with pytest.raises(ValueError, match=cause):
        list(word.read(content))
