"""Makes docs/page.png: the page, with examples/mubarak.txt annotated. Needs Chromium on PATH."""

import argparse
import shutil
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from benchmarks.server import server

_ROOT = Path(__file__).parents[1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--output", type=Path, default=_ROOT / "docs" / "page.png")
    arguments = parser.parse_args()
    if not (chromium := shutil.which("chromium")):
        parser.error("chromium is not on PATH; install it")
    with server() as (_, port), sync_playwright() as playwright:
        # Grey edges on the letters make the file much smaller than coloured ones.
        browser = playwright.chromium.launch(
            executable_path=chromium, args=["--disable-gpu", "--disable-lcd-text"]
        )
        page = browser.new_page(viewport={"width": 1180, "height": 800})
        page.goto(f"http://127.0.0.1:{port}")
        text = (_ROOT / "examples" / "mubarak.txt").read_text(encoding="utf-8")
        page.get_by_role("textbox", name="Text").fill(text.strip())
        page.get_by_role("button", name="Annotate").click()
        page.locator("mark", has_text="President Mubarak").first.click()
        picture = Image.open(BytesIO(page.screenshot(full_page=True)))
    picture.convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE).save(arguments.output, optimize=True)


if __name__ == "__main__":
    main()
