"""Reading and correcting a store, in Chromium."""

import re

from playwright.sync_api import expect

from sanaphor.correction import from_json
from tests.marking import cluster_of
from tests.server import affair
from tests.server.client import TOKEN
from tests.server.page.steps import choose, click, downloaded, mention, notice, panel, title

ORLA = "#entity?iri=urn:sanaphor:entity:orla-penhale"


def rows(page):
    return page.locator(".rows > li")


def test_people_are_ranked_searched_and_filtered_and_the_address_keeps_that(page):
    page.goto("#")
    expect(rows(page).first).to_contain_text(
        re.compile("Orla Penhale.*harbour master.*5 mentions.*2 documents")
    )
    page.get_by_role("searchbox").fill("tamar")
    expect(page.get_by_text("Nothing under “People”")).to_be_visible()
    click(page, "Organisations", "link")
    expect(page).to_have_title("Organisations · Sanaphor")
    page.reload()
    expect(page.get_by_role("searchbox")).to_have_value("tamar")
    expect(rows(page)).to_contain_text(["Tamar Marine"])


def test_a_profile_has_marked_sentences_quotations_and_a_picture_and_leads_into_documents(page):
    page.goto(ORLA)
    expect(page).to_have_title("Orla Penhale · Sanaphor")
    expect(rows(page)).to_have_count(4)
    expect(rows(page).nth(1).locator("mark")).to_have_text(["She", "her"])
    expect(rows(page).nth(1)).to_contain_text("87% sure")
    expect(page.locator(".network canvas").first).to_be_visible()
    expect(page.locator(".company li").first).to_contain_text("Robert Lindqvist2 sentences")
    page.get_by_role("link", name="answered").click()
    expect(page.locator("mark.chosen")).to_have_text("Orla Penhale")
    expect(page.locator("mark.chosen")).to_be_in_viewport()
    click(page, "Profile", "link")
    click(page, "Quotations", "link")
    expect(page.locator("[aria-current]", has_text="Quotations")).to_be_visible()
    page.get_by_role("link", name="The channel is unsafe").first.click()
    expect(page.locator("q.sought")).to_have_attribute("title", "Said by Orla Penhale")


def test_back_and_reload_keep_the_place(page):
    page.goto("#document?iri=inquiry.txt")
    choose(page, "He")
    place = page.evaluate("scrollY")
    click(page, "Profile", "link")
    expect(title(page)).to_have_text("Robert Lindqvist")
    for step in (page.go_back, page.reload):
        step()
        expect(panel(page).get_by_role("heading", level=3)).to_contain_text("“He”")
        assert page.evaluate("scrollY") == place > 1000


def test_in_a_narrow_window_the_explanation_is_in_view_and_no_view_is_too_wide(page):
    page.set_viewport_size({"width": 390, "height": 700})
    page.goto("#document?iri=inquiry.txt")
    choose(page, "He")
    expect(panel(page)).to_be_in_viewport(ratio=1)
    expect(panel(page).get_by_text("person", exact=True).first).to_be_visible()
    for view, heading in (
        (ORLA, "Orla"),
        ("#entities", "People"),
        ("#documents", "Doc"),
        ("#review", "Review"),
    ):
        page.goto(view)
        expect(title(page)).to_contain_text(heading)
        assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_a_book_comes_in_parts_and_its_list_of_names_leads_across_them(page, editor):
    names = " ".join(f"[Ann Lee{chr(97 + n)}]1{n} came." for n in range(13))
    with editor.backend.changing() as corpus:
        corpus.add(affair.annotated("book", names + "\n\nThe tide came in." * 5000 + " [Zoë Quill]7 left."))
    page.goto("#document?iri=book")
    page.get_by_label("Filter by name").fill("zoe")
    expect(page.locator(".cast li:visible")).to_have_count(1)
    page.locator(".cast li:visible").click()
    expect(page.get_by_label("Part", exact=True).first).to_have_value("1")
    expect(page.locator("mark.chosen")).to_be_in_viewport()
    expect(page.locator(".cast li:visible")).to_have_count(1)


def test_a_mention_is_moved_linked_and_dropped_and_each_is_undone(page, editor):
    def stored():
        return editor.backend.corpus.get("resignation.txt")

    before = stored()
    page.goto("#document?iri=resignation.txt")
    choose(page, "her")
    click(page, "Same as…")
    page.get_by_role("dialog").get_by_role("button", name="Émile Trewin").click()
    expect(mention(page, "her")).to_have_attribute("title", "Émile Trewin")
    assert cluster_of(stored(), "her").label == "Émile Trewin"
    choose(page, "Robert Lindqvist")
    click(page, "Link to…")
    page.get_by_role("dialog").get_by_role("searchbox").fill("Barack Obama")
    page.get_by_role("dialog").get_by_role("button", name="Barack Obama").first.click()
    expect(panel(page).get_by_role("link", name="Barack Obama")).to_be_visible()
    choose(page, "Tamar Marine")
    click(page, "Not a mention")
    expect(mention(page, "Tamar Marine")).to_have_count(0)
    page.goto("#corrections")
    expect(title(page)).to_have_text("Corrections")
    exported = downloaded(page, "Export").path()
    assert list(from_json(exported.read_bytes())) == editor.backend.corpus.corrections()
    for left in (2, 1, 0):
        click(page, "Undo")
        expect(rows(page)).to_have_count(left)
    assert stored() == before
    page.locator("input[type=file]").set_input_files(exported)
    expect(rows(page)).to_have_count(3)


def test_an_identity_is_renamed_merged_linked_and_unlinked(page, editor):
    def answer(button, typed, choice=None):
        click(page, button)
        page.get_by_role("dialog").locator("input").fill(typed)
        page.get_by_role("dialog").get_by_role("button", name=choice or typed).first.click()

    page.goto(ORLA)
    answer("Rename…", "Orla M. Penhale", "Rename")
    expect(title(page)).to_have_text("Orla M. Penhale")
    answer("Keep apart from…", "George W. Bush")
    expect(notice(page)).to_contain_text("two identities")
    answer("Merge with…", "Émile Trewin")
    expect(page.locator(".identity dl")).to_contain_text("Émile Trewin")
    click(page, "Undo")
    expect(page.locator(".identity dl")).not_to_contain_text("Émile Trewin")
    answer("Link to…", "https://example.org/staff/17")
    expect(page.locator(".identity dl")).to_contain_text("Linked to")
    click(page, "Unlink")
    expect(page.get_by_role("alert")).to_contain_text(
        re.compile("contradicts.*undo that one under “Corrections”")
    )
    page.goto("#entity?iri=http://dbpedia.org/resource/Egypt")
    expect(title(page)).to_have_text("Egypt")
    click(page, "Unlink")
    expect(notice(page)).to_contain_text("“Egypt” is not Egypt")
    expect(page.locator(".identity dl")).to_be_empty()
    assert len(editor.backend.corpus.corrections()) == 4


def test_the_queue_is_answered_in_place(page, editor):
    page.goto("#review")
    question = page.get_by_role("region", name="Egypt")
    question.get_by_role("button", name="No, unlink").click()
    expect(question).to_contain_text("✓")
    assert cluster_of(editor.backend.corpus.get(affair.ODD_NAME), "Egypt").entity is None
    question.get_by_role("button", name="Undo").click()
    question.get_by_role("button", name="Yes, keep the link").click()
    expect(question).to_contain_text("✓")
    page.reload()
    expect(title(page)).to_have_text("Review")
    expect(question).to_have_count(0)


def test_two_tabs_that_correct_one_mention_lose_nothing(page, editor):
    with page.context.new_page() as other:
        for tab in (other, page):
            tab.goto("#document?iri=resignation.txt")
            choose(tab, "her")
        click(page, "Not Orla Penhale")
        expect(notice(page)).to_contain_text("does not belong")
        click(other, "Same as…")
        other.get_by_role("dialog").get_by_role("button", name="Émile Trewin").click()
        expect(other.locator(".correction-list li")).to_have_count(2)
    assert [correction.kind for correction in editor.backend.corpus.corrections()] == ["apart", "together"]


def test_an_error_goes_once_the_server_answers_again(page):
    page.goto("#documents")
    expect(page.get_by_role("status")).to_have_text("3 documents")
    page.route("**/api/documents", lambda route: route.abort(), times=1)
    page.get_by_role("searchbox").fill("zo")
    expect(page.get_by_role("alert")).to_contain_text("does not answer")
    page.get_by_role("searchbox").fill("zoe's")
    click(page, affair.ODD_NAME, "link")
    expect(title(page)).to_have_text(affair.ODD_NAME)
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_browser_with_no_token_is_asked_for_it_and_then_goes_where_it_wanted(page):
    assert "token=" not in page.url
    page.evaluate("localStorage.clear()")
    page.goto("#documents")
    expect(page.get_by_role("alert")).to_contain_text("needs the server’s token")
    page.reload()
    page.get_by_label("Token").fill(TOKEN)
    page.keyboard.press("Enter")
    expect(title(page)).to_have_text("Documents")
