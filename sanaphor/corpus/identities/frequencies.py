"""How common names and words are. `training.identities.frequencies` learns the tables."""

import json
from functools import cache
from pathlib import Path

FREQUENCIES_FILE = Path(__file__).with_name("frequencies.json")
STEM_LETTERS = 6

RAREST_NAME = 5.5
"""The rarity of a first name or a surname that is not listed."""
RAREST_WORD = 3.5


@cache
def rarities(part: str) -> dict[str, float]:
    """Return the table "first_names", "surnames", "stems" or "ordinary_words".

    A rarity of 3 means one in a thousand: of people for a name, and of texts for a stem or a word.
    """
    groups = json.loads(FREQUENCIES_FILE.read_bytes())[part]
    return {word: float(rarity) for rarity, words in groups.items() for word in words.split()}
