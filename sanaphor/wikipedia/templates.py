"""What English Wikipedia's templates are for, by their names in lower case."""

import re
from collections.abc import Callable

_INFOBOX = re.compile(
    r".*\binfobox\b.*|(?:automatic )?taxobox"
    r"|(?:chem|drug|element|geo|planet|species|star|superhero|war)box\b.*"
)
_DISAMBIGUATION = re.compile(
    r"(?:.+ )?disambiguation|disambig(?:-.+)?|disamb|dab|hndis|geodis|numberdis|roaddis|schooldis|shipindex"
)
# What a template leaves in the text: its unnamed parameters by number, or all of them.
_PATTERNS = {
    name: pattern
    for pattern, names in {
        "{0}": "abbr|big|flag|flagcountry|flagu|iast|nobr|nowrap|sic|small|smaller|unicode|em|strong|math|"
        "mvar|var|sc|smallcaps|linktext|ill|interlanguage link|interlanguage link multi|polytonic|script|"
        "formatnum|val|vanchor|visible anchor|zh|tooltip|nts|not a typo|proper name|keypress|code|sup|sub",
        "{last}": "lang|langx|sort|transl|transliteration|rtl-lang",
        "{0} {1}": "sortname",
        "{1} {2}": "ship",
        "{0}-class {1}": "sclass|sclass-|sclass2",
        "{all}": "flatlist|hlist|plainlist|ubl|unbulleted list",
        "\n\n{0}\n\n": "quote|blockquote|cquote|bquote|quotation",
        "fl. {0}": "floruit|fl.",
        "US${0}": "us$|usd",
        "£{0}": "gbp",
        "€{0}": "euro|€",
        **{f"{prefix} {{0}}": prefix.lower() for prefix in "HMS HMAS HMCS MV RMS SMS SS USS".split()},
        "'": "'",
        "'s": "'s",
        "–": "ndash|snd|spaced ndash|spnd|en dash",
        "—": "mdash|em dash",
        "\N{NO-BREAK SPACE}": "nbsp",
    }.items()
    for name in names.split("|")
}
_MONTHS = "January February March April May June July August September October November December".split()
_MONTH_OF = {f"{number:0{width}}": month for number, month in enumerate(_MONTHS, 1) for width in (1, 2)}
_RANGES = {"-": "–", "–": "–", "x": " by ", "+/-": " ± "} | {
    word + mark: f" {word} " for word in ("to", "and", "or", "by") for mark in ("", "(-)")
}
_UNITS = {"C": "°C", "F": "°F", "km2": "km²", "m2": "m²", "m3": "m³", "sqmi": "sq mi", "sqft": "sq ft"}
_MOST_PARTS = 40
_NAMED_PROSE = {"quote": ("text", "quote"), "blockquote": ("text", "quote"), "zh": ("c", "s")}


def is_infobox(name: str) -> bool:
    return bool(_INFOBOX.fullmatch(name))


def is_disambiguation(name: str) -> bool:
    return bool(_DISAMBIGUATION.fullmatch(name))


def is_prose(template: str, parameter: str) -> bool:
    return parameter.strip().isdigit() or parameter.strip() in _NAMED_PROSE.get(template, ())


def prose_writer(name: str) -> Callable[[list[str]], str] | None:
    """For a template that carries prose, return a function from its parameters to that prose."""
    if number := re.fullmatch(r"formatnum: ?([-\d,.]+)", name):
        return lambda _: number[1]
    if pattern := _PATTERNS.get("nowrap" if name.startswith("lang-") else name):
        return lambda values: pattern.format(
            *values, "", "", "", all="\n\n".join(values), last="".join(values[-1:])
        )
    return _WRITERS.get(name)


def _date(values: list[str]) -> str:
    """Spell out a year, a month and a day. A date that is spelled out already stays as it is."""
    year, month, day = [*values, "", "", ""][:3]
    return " ".join(filter(None, (day.lstrip("0"), _MONTH_OF.get(month, month), year)))


def _measure(values: list[str]) -> str:
    """Return the measure in its given unit, unconverted: "5 to 8 km", "6 ft 2 in"."""
    amount, *rest = values[:_MOST_PARTS] or [""]
    while len(rest) > 2 and rest[0] in _RANGES:
        amount, rest = amount + _RANGES[rest[0]] + rest[1], rest[2:]
    has_second_unit = len(rest) > 2 and rest[1][:1].isdigit() and rest[2].isalpha()
    return " ".join([amount, *(_UNITS.get(word, word) for word in rest[: 3 if has_second_unit else 1])])


def _fraction(values: list[str]) -> str:
    parts = values if len(values) > 1 else ["1", *values]
    return " ".join([*parts[:-2], "/".join(parts[-2:])])


_WRITERS: dict[str, Callable[[list[str]], str]] = {
    **dict.fromkeys(("convert", "cvt"), _measure),
    **dict.fromkeys(("frac", "sfrac", "fraction"), _fraction),
    **{
        f"{event} date{age}": _date
        for event in ("birth", "death", "start", "end")
        for age in ("", " and age")
    },
    **dict.fromkeys(("circa", "c."), lambda values: "c. " + " – c. ".join(values)),
    "dts": _date,
    "date": lambda values: _date(values[:1]),
    "oldstyledate": lambda values: " ".join(values[:2]),
    "as of": lambda values: f"As of {_date(values)}",
    "nihongo": lambda values: next(filter(None, values), ""),
}
