"""Count how common names and words are: `python -m training.identities.frequencies`."""

import csv
import json
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from sanaphor.corpus.identities.frequencies import FREQUENCIES_FILE, RAREST_NAME, RAREST_WORD
from sanaphor.corpus.identities.records import STEM
from sanaphor.names.first_names import folded
from training.data import DATA, json_lines, text_of
from training.overlap import ReportOnly
from training.people import people

_CORPORA = ("wikinews", "onestop", "masc", "press-releases")
_WORDS_IN_TEXT = 300
_MOST_TEXTS = 1500
"""From each corpus, so that the press releases do not drown the others."""
_FEWEST_USES = 3


def texts() -> Iterator[str]:
    report_only = ReportOnly(DATA)
    for corpus in _CORPORA:
        rows = (row["text"] for row in json_lines(f"text/{corpus}.jsonl.gz"))
        kept = (text.split() for text in rows if not report_only.shares_sentence(text))
        pieces = [" ".join(w[n : n + _WORDS_IN_TEXT]) for w in kept for n in range(0, len(w), _WORDS_IN_TEXT)]
        yield from pieces[:: len(pieces) // _MOST_TEXTS + 1]


def by_rarity(shares: dict[str, float], rarest: float) -> dict[str, str]:
    """Group words by the negative power of ten of their share, to one decimal."""
    groups = defaultdict(list)
    for word, share in sorted(shares.items()):
        if word and (rarity := round(-math.log10(share), 1)) < rarest:
            groups[abs(rarity)].append(word)
    return {str(rarity): " ".join(words) for rarity, words in sorted(groups.items())}


def shares(counts: Counter[str], total: int) -> dict[str, float]:
    return {word: count / total for word, count in counts.items() if count >= _FEWEST_USES}


def main() -> None:
    known = list(people())
    first_names = shares(Counter(folded(person.first_name) for person in known), len(known))
    rows = csv.DictReader(text_of(DATA / "names/first-names.tsv.gz").splitlines(), delimiter="\t")
    births = Counter({folded(row["name"]): int(row["female"]) + int(row["male"]) for row in rows})
    # The KB has few women and few young people, so a name counts as common if either source says so.
    for name, share in shares(births, births.total()).items():
        first_names[name] = max(share, first_names.get(name, 0))
    stems, lower, total = Counter[str](), Counter[str](), 0
    for text in texts():
        total += 1
        stems.update(set(STEM.findall(text.lower())))
        lower.update(set(re.findall(r"\b[a-z]{2,}\b", text)))
    tables = {
        "first_names": by_rarity(first_names, RAREST_NAME - 0.5),
        "surnames": by_rarity(shares(Counter(folded(p.surname) for p in known), len(known)), RAREST_NAME),
        "stems": by_rarity(shares(stems, total), RAREST_WORD),
        "ordinary_words": by_rarity(shares(lower, total), RAREST_WORD),
    }
    FREQUENCIES_FILE.write_text(json.dumps(tables, ensure_ascii=False, indent=0) + "\n", encoding="utf-8")
    print(f"{len(known):,} people and {total:,} texts")


if __name__ == "__main__":
    main()
