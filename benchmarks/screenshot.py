"""Makes docs/page.png: a stored document of examples/harbour, with a pronoun explained. Needs Chromium."""

import argparse
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

import sanaphor
from benchmarks.page import page_of

_ROOT = Path(__file__).parents[1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--output", type=Path, default=_ROOT / "docs" / "page.png")
    arguments = parser.parse_args()
    with TemporaryDirectory() as store:
        with sanaphor.Sanaphor(store) as nlp:
            for document in nlp.annotate_many(sanaphor.read(_ROOT / "examples/harbour")):
                nlp.add(document)
        with page_of(Path(store)) as (page, _):
            page.set_viewport_size({"width": 1280, "height": 712})
            page.goto("#documents")
            page.locator(".rows a").first.click()
            page.locator("mark", has_text="she").first.click()
            page.locator(".facts").wait_for()
            page.mouse.move(0, 0)
            picture = Image.open(BytesIO(page.screenshot()))
    picture.convert("RGB").save(arguments.output, optimize=True)


if __name__ == "__main__":
    main()
