"""The coarse types of GUM's own mentions in its dev set, against its annotators' entity types."""

import argparse
from collections import Counter
from pathlib import Path

from benchmarks.responses import bare_tokens
from sanaphor import Mention, Sanaphor
from sanaphor.vocabulary import DBO
from training.data import documents

_COARSE = {
    "person": DBO.Person,
    "place": DBO.Place,
    "organization": DBO.Organisation,
    "event": DBO.Event,
    "time": DBO.TimePeriod,
    "animal": DBO.Species,
    "plant": DBO.Species,
}
"""GUM's other types (abstract, object, substance) are one class here, which any other answer meets."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kb", type=Path, help="a store, in place of the starter KB")
    right, total = Counter(), Counter()
    with Sanaphor(kb=parser.parse_args().kb) as nlp:
        for gold in documents("gum/full/dev/*"):
            spans = [[Mention(m.begin, m.end, m.text, given=True)] for m in gold.mentions]
            types = {m.span: m.types for m in nlp.annotate(bare_tokens(gold).grouped(spans)).mentions}
            for mention in gold.mentions:
                inside = [(i, t) for i, t in enumerate(gold.tokens) if mention.begin <= t.begin < mention.end]
                words = range(inside[0][0], inside[-1][0] + 1)
                head = next((t for i, t in inside if t.head == i or t.head not in words), inside[0][1])
                answer = next((t for t in reversed(types[mention.span]) if t in _COARSE.values()), None)
                total[head.pos] += 1
                right[head.pos] += answer == _COARSE.get(mention.category)
    for pos, name in (("PROPN", "names"), ("NOUN", "common nouns")):
        print(f"{name}: {100 * right[pos] / total[pos]:.1f}% of {total[pos]:,}")


if __name__ == "__main__":
    main()
