"""Read a class's name from its IRI, since YAGO's and Freebase's classes have no labels."""

import re

_WORDNET = re.compile(r"wordnet_(.+)_\d+")
_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|_")
_NOUN = re.compile(r"[a-z][a-z -]+")


def is_wordnet(class_: str) -> bool:
    return "/wordnet_" in class_


def split_camel_case(name: str) -> str:
    """Put spaces between the words of an identifier: "SoccerPlayer" and "Soccer_Player" are two words."""
    return _WORD_BREAK.sub(" ", name)


def class_noun(class_: str) -> str:
    """Return "football team" for Freebase's `american_football.football_team`, or "" for no noun."""
    name = re.split("[/#]", class_)[-1]
    if name.startswith("wikicat"):
        return ""
    name = synset[1] if (synset := _WORDNET.fullmatch(name)) else name.rpartition(".")[2]
    noun = split_camel_case(name).lower()
    return noun if _NOUN.fullmatch(noun) else ""
