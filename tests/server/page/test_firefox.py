"""One walk through the whole page in Debian's Firefox, behind the proxy, on a screen with a real mouse."""

import shutil

import pytest

from tests.marking import cluster_of
from tests.server.client import TEXT, TOKEN
from tests.server.page.desktop import dragging, virtual_screen
from tests.server.page.firefox import firefox

_PROGRAMS = ("firefox-esr", "Xvfb", "xdotool")


@pytest.mark.skipif(not all(map(shutil.which, _PROGRAMS)), reason=f"needs {', '.join(_PROGRAMS)} on PATH")
def test_a_file_is_dragged_in_corrected_stored_found_and_queried(editor, address, tmp_path):
    (file := tmp_path / "new story.txt").write_text(TEXT)
    with virtual_screen() as display, firefox(display, tmp_path) as browser:
        browser.driver.navigate(f"{address}?token={TOKEN}#annotate")
        browser.find("textarea").send_keys("Half a sentence")
        with dragging(file, display) as drop:
            browser.find("body.dragging")
            drop()
            browser.find("h1", "new story.txt")
        browser.click("Egypt", "mark")
        browser.click("No link")
        browser.find("#notices", "has no link")
        browser.click("Add to the store")
        browser.find("#notices", "1 document is stored")
        assert cluster_of(editor.backend.corpus.get("new story.txt"), "Egypt").entity is None

        browser.click("People")
        browser.click("Orla Penhale")
        browser.find(".network canvas")
        browser.click("answered")
        browser.find("aside h3", "Orla Penhale")
        browser.click("Review")
        browser.click("Yes, keep the link")
        browser.find(".answered")

        browser.driver.navigate(f"{address}#sparql?query=ASK+%7B%7D+LIMT")
        browser.find("[role=alert]", "LIMT is no keyword")
        assert (
            browser.driver.execute_script(
                "return document.querySelector('.editor').shadowRoot.querySelector('.fault').textContent"
            )
            == "LIMT"
        )
        browser.click("Annotate")
        browser.driver.refresh()
        assert browser.find("textarea").get_property("value") == "Half a sentence"
