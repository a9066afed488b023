"""How much longer WikiCoref's texts take with their titles than without, in processor time."""

import argparse
import time
from dataclasses import replace
from pathlib import Path

from sanaphor import Document, Sanaphor
from training.data import DATA

_WARM_UP = "Ada King was a mathematician. She wrote to Charles Babbage."


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kb", type=Path, help="a store; by default, the starter KB")
    parser.add_argument("--characters", type=int, help="cut each text to this length")
    arguments = parser.parse_args()
    seconds = {False: 0.0, True: 0.0}
    # A pipeline for each side, so that neither finds the KB's answers cached by the other.
    with Sanaphor(kb=arguments.kb) as plain, Sanaphor(kb=arguments.kb) as titled:
        for nlp in (plain, titled):
            nlp.annotate(_WARM_UP, title="Ada King")
        for number, path in enumerate(sorted((DATA / "wikicoref" / "text").iterdir())):
            article = Document(path.read_text(encoding="utf-8")[: arguments.characters], title=path.name)
            sides = [(plain, replace(article, title="")), (titled, article)]
            for nlp, document in sides[:: (-1) ** number]:
                started = time.process_time()
                nlp.annotate(document)
                seconds[bool(document.title)] += time.process_time() - started
    more = seconds[True] / seconds[False] - 1
    print(f"{seconds[False]:.1f} s without titles, {seconds[True]:.1f} s with them: {more:.0%} more")


if __name__ == "__main__":
    main()
