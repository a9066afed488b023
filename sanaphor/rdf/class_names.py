"""The noun that a class's IRI spells, since YAGO's and Freebase's classes have no labels."""

import re

_WORDNET = re.compile(r"wordnet_(.+)_\d+")
_WORD_START = re.compile(r"(?<=[a-z])(?=[A-Z])")
_NOUN = re.compile(r"[a-z][a-z -]+")


def is_wordnet(class_: str) -> bool:
    return "/wordnet_" in class_


def class_noun(class_: str) -> str:
    """Return "football team" for Freebase's `american_football.football_team`, or "" if it spells none."""
    name = re.split("[/#]", class_)[-1]
    if name.startswith("wikicat"):
        return ""
    name = synset[1] if (synset := _WORDNET.fullmatch(name)) else name.rpartition(".")[2]
    noun = _WORD_START.sub(" ", name).replace("_", " ").lower()
    return noun if _NOUN.fullmatch(noun) else ""
