"""One Chromium for all tests. It reaches the server through a proxy, under a path prefix."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.server.client import TOKEN
from tests.server.page.proxy import proxying


@pytest.fixture(scope="package")
def address(_editor):
    with proxying(_editor.address) as address:
        yield address


@pytest.fixture(scope="package")
def _tab(address):
    """One for all tests, since a new one costs more than a test does. It comes with a list of its faults."""
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not on PATH")
    expect.set_options(timeout=30_000)
    faults = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        page = browser.new_context(base_url=address).new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda to: to.url.startswith((address, "file:", "blob:")) or faults.append(to.url))
        page.goto(f"?token={TOKEN}")
        page.get_by_role("heading", level=1).wait_for()
        yield page, faults


@pytest.fixture
def page(_tab, editor):
    """Fails the test if a script fails, the content policy refuses something, or another site is called."""
    page, faults = _tab
    faults.clear()
    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto("#token")
    page.get_by_label("Token").wait_for()
    yield page
    assert not faults
