"""Cut text into words, as the Universal Dependencies treebanks of English do."""

import re

from sanaphor.document import Span

# `\w` leaves out combining marks and invisible joiners, which belong to their word.
# An underscore at a word's edge marks emphasis, and is no part of it.
_MARKS = r"[\u00ad\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0966-\u0eff\u200c\u200d]"
_LETTER = rf"(?:[^\W_]|(?<=[^\W_])_++(?=[^\W_])|{_MARKS})"
_CLITIC = rf"['’](?i:s|m|d|ll|re|ve)(?!{_LETTER})"
_ABBREVIATIONS = (
    "Mr Mrs Ms Messrs Dr Prof Rev Fr Hon Sen Rep Gov Pres Gen Col Lt Maj Capt Sgt Cpl Adm Cmdr St Ste Mt Ft "
    "Jr Sr Esq Inc Ltd Corp Co Bros Dept Univ Ave Blvd Rd Jan Feb Aug Sept Sep Oct Nov Dec "
    "Fig Vol Ph.D vs etc al approx ca cf pp vol"
)
SENTENCE_OPENERS = "The|A|An|He|She|It|They|We|In|On|At|This|That|These|There|His|Her|Its|But|After|When|As"
_BOUND_PREFIXES = "anti|co|counter|de|e|ex|inter|mid|multi|neo|non|post|pre|pro|re|semi|sub|un|vice"

# Every look-ahead is bounded, so that the time stays linear on text with no spaces.
_WORD = re.compile(
    rf"""
      [A-Za-z]++(?=[ ,])(?<!cannot)
    | (?:https?://|www\.)[^\s<>"]{{0,2000}}[\w/]
    | [\w.+-]{{1,64}}+@[\w-]{{1,64}}+(?:\.[\w-]{{1,64}}+)+
    | (?:{"|".join(map(re.escape, _ABBREVIATIONS.split()))})\.
    | (?:[A-Za-z]\.){{2,8}}(?:[A-Z]\b)?
    | No\.(?=\s?\d) | [cv]\.(?=\s) | [A-HJ-Z]\.(?=\s{{1,9}}+(?!(?:{SENTENCE_OPENERS})\b)\w)
    | \d++(?:[.,:/]\d++)+
    | [A-Za-z]{{1,8}}(?=(?i:n['’]t)\b) | (?i:n['’]t)\b | (?i:can)(?=not\b)
    | (?<=\S){_CLITIC}
    | (?:(?i:{_BOUND_PREFIXES})-)?{_LETTER}++(?:(?!{_CLITIC})['’&]{_LETTER}++)*+
    | \.{{2,}} | -{{2,}} | [!?]+ | [^\s\u200b\ufeff]\ufe0f?
    """,
    re.VERBOSE,
)


def find_words(text: str) -> list[Span]:
    return [match.span() for match in _WORD.finditer(text)]
