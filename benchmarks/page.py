"""How long each view of the page takes to open on a large store, and a click on a mention to be answered.

The store holds the made-up documents of `identities_scale`, WikiCoref's longest article, and a book that
repeats that article. Each time is taken in Chromium, from the action to the frame that shows the result.
"""

import argparse
import os
import shutil
import statistics
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlencode

import psutil
from playwright.sync_api import Page, sync_playwright

from benchmarks import identities_scale
from benchmarks.server import TOKEN, server
from benchmarks.speed import articles
from sanaphor import Document, Sanaphor
from sanaphor.rdf.iris import named_iri

_CLICKS = 30
_BOOK_CHARACTERS = 1_000_000
_TIMED = """async ([action, target, selector]) => {
  const started = action === "load" ? 0 : performance.now();
  const old = action === "load" ? null : document.querySelector(selector);
  if (action === "go") location.hash = target;
  if (action === "click") document.querySelectorAll("mark")[target].click();
  do await new Promise(requestAnimationFrame);
  while ([null, old].includes(document.querySelector(selector)));
  await new Promise(setTimeout);
  return (performance.now() - started) / 1000;
}"""


@contextmanager
def page_of(store: Path) -> Iterator[tuple[Page, psutil.Process]]:
    """Yield a tab that has just opened the page of `serve --edit`, and the server's process."""
    if not (chromium := shutil.which("chromium")):
        sys.exit("chromium is not on PATH; install it")
    with server("--store", str(store), "--edit") as (process, port), sync_playwright() as playwright:
        # Grey edges on the letters make a screenshot much smaller than coloured ones.
        browser = playwright.chromium.launch(
            executable_path=chromium, args=["--disable-gpu", "--disable-lcd-text"]
        )
        page = browser.new_page(base_url=f"http://127.0.0.1:{port}", viewport={"width": 1280, "height": 800})
        page.goto(f"/?token={TOKEN}")
        yield page, process


def repeated(article: Document, times: int) -> Document:
    """Return the annotated article several times over, as one document."""
    starts = range(0, times * len(article.text), len(article.text))

    def copies(parts: tuple) -> tuple:
        return tuple(replace(p, begin=p.begin + start, end=p.end + start) for start in starts for p in parts)

    article = article.map_mentions(lambda mention: replace(mention, name=None, antecedents=()))
    clusters = tuple(replace(c, mentions=copies(c.mentions)) for c in article.clusters)
    return Document(article.text * times, sentences=copies(article.sentences), clusters=clusters)


def fill(store: Path, count: int) -> None:
    with Sanaphor(store) as nlp:
        for document in islice(identities_scale.documents(), count):
            nlp.add(document)
        article = nlp.annotate(max(articles(), key=len))
        nlp.add(replace(article, iri=named_iri("article")))
        nlp.add(replace(repeated(article, _BOOK_CHARACTERS // len(article.text) + 1), iri=named_iri("book")))


def views(store: Path) -> dict[str, tuple[str, str]]:
    """Return each view's address, and what is on the page once it has opened."""
    with Sanaphor(kb=store) as nlp:
        busiest = max(nlp.entities(type="person", limit=50), key=lambda person: person.document_count)
        documents, surname = nlp.documents(), busiest.label.split()[-1]
        profile = f"#entity?{urlencode({'iri': busiest.iri})}"
        print(f"{len(documents):,} documents and {nlp.count_entities():,} identities")
        print(f"The profile is that of a person in {busiest.document_count:,} documents")
    return {
        "A search for a name": (f"#entities?type=all&search={surname}", ".ranking"),
        "A profile, with its picture": (profile, ".network canvas"),
        "Its quotations": (f"{profile}&show=quotations", ".network canvas"),
        "Documents": ("#documents", ".beginning"),
        "A search for a document": ("#documents?search=77", ".beginning"),
        "A short document": (f"#document?{urlencode({'iri': documents[len(documents) // 2]})}", "mark"),
        "Review": ("#review", ".question, .empty"),
        "Corrections": ("#corrections", ".correction-list, .empty"),
        "Annotate": ("#annotate", "textarea"),
        "Query": ("#sparql", ".editor"),
    }


def used(processes: list[psutil.Process]) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in processes if process.is_running())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--documents", type=int, default=10_000)
    parser.add_argument("--store", type=Path, help="keep the store here, and use it again if it exists")
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder:
        store = arguments.store or Path(folder, "store")
        if not store.exists():
            fill(store, arguments.documents)
        addresses = views(store)
        with page_of(store) as (page, process):
            browser = [child for child in psutil.Process().children(True) if "chrom" in child.name()]

            def timed(*step: object) -> tuple[float, float, float]:
                served, drawn = used([process]), used(browser)
                return page.evaluate(_TIMED, step), used([process]) - served, used(browser) - drawn

            def report(name: str, *seconds: float) -> None:
                print(f"| {name} | {' | '.join(f'{part:.2f}' for part in seconds)} |", flush=True)

            print("\n| Action | Seconds | Of processor: server | Browser |\n|---|---|---|---|")
            page.locator(".ranking").wait_for()
            page.reload(wait_until="commit")
            report("People, with the loading of the whole page", *timed("load", None, ".ranking"))
            for name, step in addresses.items():
                report(name, *timed("go", *step))
            for name in ("article", "book"):
                report(f"The {name}, opened", *timed("go", f"#document?iri={name}", "mark"))
                marks = page.locator("mark").count()
                clicks = [timed("click", n * marks // _CLICKS, ".facts") for n in range(_CLICKS)]
                report(
                    f"A click in it: median of {_CLICKS}", *map(statistics.median, zip(*clicks, strict=True))
                )
                report("The slowest of those", *max(clicks))
            report("Another part of the book", *timed("go", "#document?iri=book&at=500000", "mark"))
    print(f"\nThe machine's load was {os.getloadavg()[0]:.1f}, on {os.cpu_count()} cores")


if __name__ == "__main__":
    main()
