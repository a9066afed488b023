"""Typed texts and dropped files, in Chromium."""

import pytest
from playwright.sync_api import expect

from sanaphor import read, write
from sanaphor.views import html
from tests.marking import cluster_of, marked
from tests.samples import CONLL, mubarak
from tests.server.client import TEXT
from tests.server.page.steps import annotate, choose, click, downloaded, drop, mention, notice, panel, title


def test_a_text_is_annotated_explained_and_downloaded(page, editor):
    annotate(page, TEXT)
    choose(page, "Hosni Mubarak")
    expect(panel(page).get_by_role("definition").filter(has_text="person")).to_be_visible()
    expect(panel(page).get_by_text("dbr:Hosni_Mubarak: chosen")).to_be_hidden()
    panel(page).get_by_text("The evidence").click()
    expect(panel(page).get_by_text("dbr:Hosni_Mubarak: chosen")).to_be_visible()
    mention(page, "Egypt").click(modifiers=["Shift"])
    expect(panel(page).get_by_role("button", name="They are the same")).to_be_visible()
    page.get_by_label("Format").select_option("turtle")
    download = downloaded(page)
    assert download.suggested_filename.endswith(".ttl")
    assert list(read(download.path(), format="turtle")) == [editor.annotate(TEXT)]


def test_the_keyboard_is_enough_and_a_late_answer_is_dropped(page):
    page.goto("#annotate")
    page.get_by_role("textbox", name="Text").fill(TEXT)
    page.keyboard.press("Control+Enter")
    page.get_by_role("button", name="Add to the store").focus()
    for key, shown in (("Tab Tab Enter", "Hosni Mubarak"), ("ArrowDown", "“He”")):
        for each in key.split():
            page.keyboard.press(each)
        expect(panel(page).get_by_role("heading", level=3)).to_contain_text(shown)
    held = []
    page.route("**/api/explanation", lambda route: held.append(route), times=1)
    with page.expect_request("**/api/explanation"):
        page.keyboard.press("Shift+ArrowRight")
    with page.expect_event("requestfailed", lambda request: "other=" in request.post_data):
        page.keyboard.press("ArrowLeft")
        page.keyboard.press("ArrowLeft")
    expect(panel(page)).to_contain_text("1 of 2")
    page.keyboard.press("Tab")
    expect(panel(page)).to_be_focused()


def test_a_correction_holds_for_the_result_its_download_and_a_reload_and_can_be_undone(page, editor):
    annotate(page, f"{TEXT} It was late.")
    choose(page, "He")
    click(page, "Not Hosni Mubarak")
    expect(notice(page)).to_contain_text("“He” does not belong with “Hosni Mubarak”.")
    page.reload()
    page.get_by_label("Format").select_option("turtle")
    (document,) = read(downloaded(page).path(), format="turtle")
    assert cluster_of(document, "He") != cluster_of(document, "Hosni Mubarak")
    assert not editor.backend.corpus.corrections()
    click(page, "Undo")
    expect(mention(page, "He")).to_have_attribute("title", "Hosni Mubarak")


def test_what_was_typed_outlives_a_reload_a_refused_file_and_its_tab(page, tmp_path):
    (tmp_path / "photo.xyz").write_bytes(b"\0")
    page.goto("#annotate?draft=fresh")
    page.get_by_role("textbox", name="Text").fill("Half a sen")
    page.reload()
    expect(page.get_by_role("textbox", name="Text")).to_have_value("Half a sen")
    page.keyboard.press("End")
    page.keyboard.type("t")
    drop(page, tmp_path / "photo.xyz")
    expect(page.get_by_role("alert")).to_contain_text("choose its format under “How to read it”")
    page.go_back()
    expect(page.get_by_role("textbox", name="Text")).to_have_value("Half a sent")
    with page.context.new_page() as other:
        other.goto("#annotate")
        expect(other.get_by_role("link", name="Half a sent")).to_be_visible()


def test_an_encoding_belongs_to_its_one_file(page, tmp_path):
    for name, encoding in (("old.txt", "cp1252"), ("new.txt", "utf-8")):
        (tmp_path / name).write_text("Zoë left Egypt.", encoding)
    drop(page, tmp_path / "old.txt")
    expect(page.get_by_role("alert")).to_contain_text("choose its encoding under “How to read it”")
    page.get_by_label("Encoding").fill("cp1252")
    page.keyboard.press("Enter")
    expect(page.locator(".text")).to_have_text("Zoë left Egypt.")
    drop(page, tmp_path / "new.txt")
    expect(title(page)).to_have_text("new.txt")
    expect(page.locator(".text")).to_have_text("Zoë left Egypt.")


def test_dropped_files_are_listed_read_and_stored_beside_one_that_is_refused(page, editor, tmp_path):
    files = {"s.conll": CONLL, "b.txt": "It\nrained.", "b.ann": "T1\tEvent 3 9\trained\n", "bad.ttl": "<"}
    for name, content in files.items():
        (tmp_path / name).write_text(content, "utf-8")
    drop(page, *(tmp_path / name for name in files))
    expect(page.get_by_role("status")).to_have_text("2 documents")
    expect(page.get_by_role("alert")).to_contain_text("bad.ttl")
    page.get_by_role("link", name="b.").click()
    expect(mention(page, "rained")).to_be_visible()
    click(page, "All documents", "link")
    click(page, "Add to the store")
    expect(notice(page)).to_contain_text("2 documents are stored")
    assert len(editor.backend.corpus.documents()) == 5


def test_a_typed_text_is_stored_with_its_corrections_and_replaces_another_only_on_request(page, editor):
    def store(text):
        annotate(page, text)
        choose(page, "Canada")
        click(page, "No link")
        expect(notice(page)).to_contain_text("has no link")
        click(page, "Add to the store")
        page.get_by_role("dialog").get_by_role("textbox").fill("trip")
        page.keyboard.press("Enter")

    store("We flew to Canada.")
    expect(title(page)).to_have_text("trip")
    assert cluster_of(editor.backend.corpus.get("trip"), "Canada").entity is None
    store("Canada, they say, is cold.")
    click(page, "Replace")
    expect(notice(page)).to_contain_text("1 document is stored")
    assert editor.backend.corpus.get("trip").text == "Canada, they say, is cold."


def test_a_table_of_many_rows_is_a_list_with_pages(page, tmp_path):
    (tmp_path / "rows.csv").write_text("text\n" + "".join(f"Egypt won {n}.\n" for n in range(500)))
    drop(page, tmp_path / "rows.csv")
    click(page, "Next →", "link")
    expect(page.get_by_text("Page 2 of 10")).to_be_visible()
    expect(page.locator(".rows > li")).to_have_count(50)


def test_other_rules_show_what_they_change(page, tmp_path):
    write(marked("[Canada]1 is far from [Egypt]1."), tmp_path / "given.ttl")
    page.goto("#annotate")
    page.locator("input[type=file]").set_input_files(tmp_path / "given.ttl")
    page.get_by_label("Rules").select_option("none")
    expect(page.get_by_role("status")).to_contain_text("2 mentions of 1 person or thing")
    page.get_by_label("Rules").select_option("paper")
    expect(page.get_by_role("status")).to_contain_text("“none” to “paper”, 1 mention changed group")
    page.get_by_text("Changes by the rules").click()
    expect(page.get_by_text("paper/split/different-entities parted")).to_be_visible()


def test_markup_in_a_text_stays_text(page):
    text = 'Egypt <img src=x onerror="alert(1)"> </script> & Canada'
    annotate(page, text)
    expect(page.locator(".text")).to_have_text(text)
    expect(page.locator("main img")).to_have_count(0)


@pytest.mark.parametrize(
    "content", ["".join(html.page([mubarak()])), html.fragment(mubarak()) * 2], ids=["page", "notebook"]
)
def test_the_view_works_with_no_server(page, tmp_path, content):
    (tmp_path / "view.html").write_text(content, encoding="utf-8-sig")
    page.goto((tmp_path / "view.html").as_uri())
    page.locator("mark", has_text="Hosni Mubarak").last.click()
    page.locator(".cast button", has_text="Hosni Mubarak").last.click()
    page.keyboard.press("ArrowRight")
    expect(panel(page).last.get_by_role("link", name="Egypt")).to_be_visible()
