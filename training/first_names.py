"""Learn what a first name says of its bearer's gender: `python -m training.first_names`."""

import csv
import json
import math
from collections import Counter, defaultdict

from sanaphor.document import Gender
from sanaphor.names.first_names import ENDING_LETTERS, FIRST_NAMES_FILE, folded
from training.data import DATA, text_of
from training.people import people

_FEWEST_BIRTHS = 150
# Births in the United States count for this many people at most, so that "Andrea" can be a man in Italy.
_MOST_FROM_BIRTHS = 80
_FEWEST_FOR_ENDING = 12


def counts() -> dict[str, Counter]:
    """Return the number of women and of men who bear each name."""
    bearers: dict[str, Counter] = defaultdict(Counter)
    for row in csv.DictReader(text_of(DATA / "names/first-names.tsv.gz").splitlines(), delimiter="\t"):
        births = sum(int(row[gender]) for gender in Gender)
        if births >= _FEWEST_BIRTHS:
            weight = min(_MOST_FROM_BIRTHS, births**0.5 / 2) / births
            bearers[folded(row["name"])].update({gender: weight * int(row[gender]) for gender in Gender})
    known = list(people())
    # The KB has several men for each woman, and a name must not inherit that.
    totals = Counter(person.gender for person in known)
    for person in known:
        bearers[folded(person.first_name)][person.gender] += len(known) / 2 / totals[person.gender]
    return bearers


def by_log_odds(bearers: dict[str, Counter], prior: float) -> dict[str, str]:
    """Group names by the log odds that the bearer is a woman, to the nearest half."""
    groups = defaultdict(list)
    for name, count in sorted(bearers.items()):
        odds = (count[Gender.FEMALE] + prior) / (count[Gender.MALE] + prior)
        groups[round(2 * max(-5, min(5, math.log(odds)))) / 2].append(name)
    return {str(odds): " ".join(names) for odds, names in sorted(groups.items())}


def main() -> None:
    bearers = counts()
    endings: dict[str, Counter] = defaultdict(Counter)
    for name, count in bearers.items():
        endings[name[-ENDING_LETTERS:]].update({gender: count[gender] / count.total() for gender in Gender})
    common = {ending: count for ending, count in endings.items() if count.total() >= _FEWEST_FOR_ENDING}
    table = {"names": by_log_odds(bearers, 0.4), "endings": by_log_odds(common, 4)}
    FIRST_NAMES_FILE.write_text(json.dumps(table, ensure_ascii=False, indent=0) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
