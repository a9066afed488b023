"""The page and the HTML view, in a real browser."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from sanaphor import read, write
from sanaphor.views import html
from tests.marking import marked
from tests.samples import CONLL, mubarak
from tests.server.client import TEXT


@pytest.fixture(scope="module")
def tab(server):
    """One for all tests, since a new one costs more than a test does. It comes with a list of its faults."""
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not on PATH")
    expect.set_options(timeout=30_000)
    faults = []
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"]).new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda to: to.url.startswith((server.address, "file:")) or faults.append(to.url))
        yield page, faults


@pytest.fixture
def page(tab, server):
    """Fails the test if a script fails, the content policy refuses something, or another site is called."""
    page, faults = tab
    faults.clear()
    page.goto(server.address)
    expect(page.get_by_role("radio", name="default")).to_be_checked()
    yield page
    assert not faults


def annotate(page, text):
    page.get_by_role("textbox", name="Text").fill(text)
    page.get_by_role("button", name="Annotate").click()


def mention(page, text):
    return page.get_by_role("button", name=f"{text}, cluster")


def panel(page):
    return page.get_by_role("complementary")


def downloaded(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    return download.value


def test_a_text_is_annotated_explained_and_downloaded(page, server):
    annotate(page, TEXT)
    page.locator("mark", has_text="Hosni Mubarak").click()
    expect(panel(page)).to_contain_text("dbr:Hosni_Mubarak: chosen")
    expect(panel(page)).to_contain_text("dbo:Person")
    page.locator("mark", has_text="Egypt").click(modifiers=["Shift"])
    expect(panel(page)).to_contain_text("are apart")
    download = downloaded(page)
    assert download.suggested_filename.endswith(".ttl")
    assert list(read(download.path(), format="turtle")) == [server.annotate(TEXT)]


def test_the_keyboard_is_enough(page):
    page.get_by_role("textbox", name="Text").fill(TEXT)
    page.keyboard.press("Control+Enter")
    expect(mention(page, "He")).to_be_visible()
    page.get_by_role("button", name="Download").press("Tab")
    expect(mention(page, "Hosni Mubarak")).to_be_focused()
    for key, shown in (("Enter", "“Hosni Mubarak” (0:13) is"), ("ArrowDown", "“He” (24:26) is")):
        page.keyboard.press(key)
        expect(panel(page).get_by_role("heading", level=3)).to_contain_text(shown)
    page.keyboard.press("Shift+ArrowRight")
    expect(panel(page)).to_contain_text("“He” (24:26) and “Egypt” (32:37) are apart")
    page.keyboard.press("Tab")
    expect(panel(page)).to_be_focused()


def test_other_rules_show_what_they_change(page, tmp_path):
    write(marked("[Canada]1 is far from [Egypt]1."), tmp_path / "given.ttl")
    page.get_by_role("radio", name="none").check()
    page.locator("input[type=file]").set_input_files(tmp_path / "given.ttl")
    expect(page.get_by_role("status")).to_have_text("2 mentions in 1 cluster.")
    page.get_by_role("radio", name="paper").check()
    expect(page.get_by_role("status")).to_contain_text(
        "From the rules “none” to “paper”: 1 mention changed cluster"
    )
    expect(page.get_by_text("paper/split/different-entities parted")).to_be_visible()


def test_a_dropped_file_is_read_by_its_name_or_refused_with_the_cause(page):
    drop = """([name, content]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([content], name));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }"""
    page.evaluate(drop, ["story.conll", CONLL])
    expect(mention(page, "Zoë")).to_be_visible()
    page.evaluate(drop, ["story.pdf", "%PDF"])
    expect(page.get_by_role("status")).to_contain_text("Error: story.pdf")


def test_a_file_in_another_encoding_and_brats_two_files_can_be_opened(page):
    def choose(**files):
        chosen = [
            {"name": f"a.{end}", "mimeType": "text/plain", "buffer": data} for end, data in files.items()
        ]
        page.locator("input[type=file]").set_input_files(chosen)

    choose(txt="Zoë left Egypt.".encode("cp1252"))
    expect(page.get_by_role("status")).to_contain_text("not utf-8")
    page.get_by_label("Encoding").fill("cp1252")
    page.keyboard.press("Tab")
    expect(page.locator(".text")).to_have_text("Zoë left Egypt.")
    choose(txt=b"It\r\nrained.", ann=b"T1\tEvent 4 10\trained\n")
    expect(mention(page, "rained")).to_be_visible()


def test_markup_in_a_text_stays_text(page):
    text = 'Egypt <img src=x onerror="alert(1)"> </script> & Canada'
    annotate(page, text)
    expect(page.locator(".text")).to_have_text(text)
    expect(page.locator("main img")).to_have_count(0)


def test_stored_entities_lead_to_their_documents(page):
    page.get_by_role("link", name="Entities").click()
    page.get_by_role("searchbox").fill("hosni mu")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_have_text("Rows 1 to 1.")
    page.get_by_role("link", name="dbr:Hosni_Mubarak").click()
    expect(page.get_by_role("cell", name="He met Zed Quux.")).to_have_count(2)
    page.get_by_role("link", name="one.txt").first.click()
    mention(page, "He").click()
    mention(page, "Hosni Mubarak").click(modifiers=["Shift"])
    expect(panel(page)).to_contain_text("are together")
    assert list(read(downloaded(page).path(), format="turtle")) == [mubarak("one.txt")]


def test_stored_documents_are_found_by_a_part_of_their_name(page):
    page.get_by_role("link", name="Documents").click()
    expect(page.get_by_role("status")).to_have_text("Rows 1 to 2.")
    for part, status in (('" } \\u0022 #', "No name holds that."), ("TWO <b", "Rows 1 to 1.")):
        page.get_by_role("searchbox").fill(part)
        page.keyboard.press("Enter")
        expect(page.get_by_role("status")).to_have_text(status)
    page.get_by_role("link", name="news/two <b>.txt").click()
    expect(page.get_by_role("heading", name="news/two <b>.txt")).to_be_visible()


def test_an_example_query_runs_and_a_broken_one_says_where(page):
    page.get_by_role("link", name="SPARQL").click()
    page.get_by_label("Example").select_option("pronouns")
    page.get_by_role("button", name="Run").click()
    expect(page.get_by_role("cell", name="He", exact=True).first).to_be_visible()
    assert "He" in downloaded(page).path().read_text()
    for query, status in (("ASK {}", "Yes."), ("DESCRIBE dbr:Egypt", "Turtle"), ("SELECT {", "near line 1")):
        page.get_by_role("textbox", name="Query").fill(query)
        page.keyboard.press("Control+Enter")
        expect(page.get_by_role("status")).to_contain_text(status)


@pytest.mark.parametrize(
    "content", ["".join(html.page([mubarak()])), html.fragment(mubarak()) * 2], ids=["page", "notebook"]
)
def test_the_view_works_with_no_server(page, tmp_path, content):
    (tmp_path / "view.html").write_text(content, encoding="utf-8-sig")
    page.goto((tmp_path / "view.html").as_uri())
    mention(page, "Hosni Mubarak").last.click()
    page.keyboard.press("ArrowRight")
    expect(panel(page).last).to_contain_text("“Egypt” (19:24) is dbr:Egypt")
