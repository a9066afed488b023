"""What a user does on the page, and where things are on it."""

from playwright.sync_api import expect


def click(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).first.click()


def annotate(page, text):
    page.goto("#annotate")
    page.get_by_role("textbox", name="Text").fill(text)
    click(page, "Annotate")
    page.locator(".text").wait_for()


def drop(page, *paths):
    """Drop files through the browser's own handling of drags, and not by a script's event."""
    session = page.context.new_cdp_session(page)
    data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": kind, "x": 300, "y": 250, "data": data})
    session.detach()


def mention(page, words):
    return page.locator("mark").filter(has=page.locator(f':scope > .handle[aria-label^="{words}, "]')).first


def choose(page, words):
    mention(page, words).click()
    expect(panel(page).get_by_role("heading", level=3)).to_contain_text(words)


def panel(page):
    return page.get_by_role("complementary")


def title(page):
    return page.get_by_role("heading", level=1)


def notice(page):
    return page.locator("#notices")


def downloaded(page, button="Download"):
    with page.expect_download() as download:
        click(page, button)
    return download.value
