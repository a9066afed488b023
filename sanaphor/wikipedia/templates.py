"""What English Wikipedia's templates are for, by their names in lower case."""

import re

_INFOBOX = re.compile(
    r".*\binfobox\b.*|(?:automatic )?taxobox"
    r"|(?:chem|drug|element|geo|planet|species|star|superhero|war)box\b.*"
)
_DISAMBIGUATION = re.compile(
    r"(?:.+ )?disambiguation|disambig(?:-.+)?|disamb|dab|hndis|geodis|numberdis|roaddis|schooldis|shipindex"
)
# What a template leaves in the text: its unnamed parameters by number, or all of them.
_PROSE = {
    name: pattern
    for pattern, names in {
        "{0}": "abbr|big|flag|flagcountry|flagu|iast|nobr|nowrap|nihongo|sic|small|smaller|unicode",
        "{1}": "lang|sort|transl",
        "{0} {1}": "convert|cvt|sortname",
        "{all}": "flatlist|hlist|plainlist|ubl|unbulleted list",
        "As of {0}": "as of",
        "HMS {0}": "hms",
        "SMS {0}": "sms",
        "USS {0}": "uss",
        "'": "'",
        "'s": "'s",
        "–": "ndash|snd|spaced ndash",
        "—": "mdash",
        "\N{NO-BREAK SPACE}": "nbsp",
    }.items()
    for name in names.split("|")
}


def is_infobox(name: str) -> bool:
    return bool(_INFOBOX.fullmatch(name))


def is_disambiguation(name: str) -> bool:
    return bool(_DISAMBIGUATION.fullmatch(name))


def prose_pattern(name: str) -> str | None:
    """Return the `str.format` pattern of a template that carries prose."""
    return _PROSE.get("nowrap" if name.startswith("lang-") else name)
