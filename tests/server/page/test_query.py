"""The query editor, in Chromium."""

from urllib.parse import urlencode

from playwright.sync_api import expect

from tests.server.client import RUNAWAY
from tests.server.page.steps import click, downloaded, title


def editor_of(page):
    return page.get_by_role("textbox", name="Query")


def run(page, query):
    page.goto("#sparql?" + urlencode({"query": query}))


def test_a_typed_query_outlives_an_example_and_a_reload_and_gets_an_address(page):
    run(page, "ASK {}")
    expect(page.get_by_role("status")).to_have_text("Yes.")
    page.keyboard.type("# mine\n")
    page.get_by_label("Example").select_option(label="What does each pronoun stand for?")
    expect(page.get_by_role("cell", name="He", exact=True).first).to_be_visible()
    expect(page).to_have_title("Query: What does each pronoun stand for? · Sanaphor")
    for step in (page.go_back, page.reload):
        step()
        expect(editor_of(page)).to_have_text("# mineASK {}")
    page.keyboard.press("Control+Enter")
    expect(page).to_have_url(page.url.partition("#")[0] + "#sparql?query=%23+mine%0AASK+%7B%7D")


def test_an_error_is_marked_in_its_place(page):
    run(page, 'SELECT * { ?a ?b "🎻" } # drop; a service\nOFFSET 1 LIMT 2')
    expect(page.get_by_role("alert")).to_contain_text("line 2, column 10; LIMT is no keyword")
    expect(page.locator(".fault")).to_have_text("LIMT")
    expect(page.locator(".tok-keyword").first).to_have_text("SELECT")
    expect(page.locator(".cm-lineNumbers")).to_contain_text("12")


def test_the_download_holds_the_rows_on_the_screen_and_a_cell_can_be_pasted_into_a_query(page):
    iri = "<http://dbpedia.org/resource/Mercury_(planet)>"
    run(page, f'SELECT (STRUUID() AS ?id) ("=é,1" AS ?text) (-2 AS ?n) ({iri} AS ?iri) ?nmae {{}}')
    expect(page.get_by_role("status")).to_contain_text("?nmae has no value in any row")
    id, _, _, shown, _ = page.get_by_role("cell").all_text_contents()
    content = downloaded(page, "Download CSV").path().read_bytes().decode()
    assert content == f'\ufeffid,text,n,iri,nmae\r\n{id},"\'=é,1",-2,{iri[1:-1]},\r\n'
    run(page, f"CONSTRUCT {{ {shown} a dbo:Planet }} {{}}")
    expect(page.locator("pre")).to_contain_text("dbo:Planet")


def test_a_slow_query_can_be_cancelled_and_blocks_no_other_view(page):
    run(page, RUNAWAY)
    click(page, "Cancel")
    expect(page.get_by_role("status")).to_have_text("Cancelled.")
    page.get_by_role("button", name="Run").dblclick()
    click(page, "Documents", "link")
    expect(title(page)).to_have_text("Documents", timeout=10_000)
