"""Says in one line where a query is wrong, and how to mend it.

The parser reports how far it got, which may be lines after the fault, and lists every token that it expected.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from difflib import get_close_matches

_TOKEN = re.compile(
    r"""(?P<skipped> \#.* | <[^\s<>]*> | @[\w-]+ | _:[\w-]+ | \d[\w.]*
           | "{3}[\s\S]*?"{3} | '{3}[\s\S]*?'{3} | "(?:[^"\\\n]|\\.)*+" | '(?:[^'\\\n]|\\.)*+' )
      | (?P<variable> [?$]\w+ )
      | (?P<name> (?P<prefix>[^\W\d][\w-]*+|) : (?P<local>(?:[\w.:%-]|\\.)*+)
           (?P<rest> (?:(?<=_)\([^\s()]*\) | (?:,(?=_)|['&!]|/(?![\w-]*+:))[\w.%-]++ | [\w.%-]++)*+ ) )
      | (?P<word> \w+ )
      | (?P<bracket> [(){}] )""",
    re.VERBOSE,
)
_UPDATES = frozenset("ADD CLEAR COPY CREATE DELETE DROP INSERT LOAD MOVE WITH".split())
_KEYWORDS = frozenset(
    """A ABS ADJUST AS ASC ASK AVG BASE BIND BNODE BOUND BY CEIL COALESCE CONCAT CONSTRUCT CONTAINS COUNT
    DATATYPE DAY DESC DESCRIBE DISTINCT ENCODE_FOR_URI EXISTS FALSE FILTER FLOOR FROM GRAPH GROUP GROUP_CONCAT
    HASLANG HASLANGDIR HAVING HOURS IF IN IRI ISBLANK ISIRI ISLITERAL ISNUMERIC ISTRIPLE ISURI LANG LANGDIR
    LANGMATCHES LATERAL LCASE LIMIT MAX MD5 MIN MINUS MINUTES MONTH NAMED NOT NOW OBJECT OFFSET OPTIONAL ORDER
    PREDICATE PREFIX RAND REDUCED REGEX REPLACE ROUND SAMETERM SAMPLE SECONDS SELECT SEPARATOR SHA1 SHA256
    SHA384 SHA512 STR STRAFTER STRBEFORE STRDT STRENDS STRLANG STRLANGDIR STRLEN STRSTARTS STRUUID SUBJECT
    SUBSTR SUM TIMEZONE TRIPLE TRUE TZ UCASE UNDEF UNION URI UUID VALUES VERSION WHERE YEAR""".split()
)
_PLACE = re.compile(r"error at (\d+):(\d+)")
_Fault = tuple[int, str]
"""An offset in the query, and advice."""


def explained(error: SyntaxError, sparql: str, prefixes: Mapping[str, str]) -> str:
    """Return the message for a query that did not parse. It names a line and a column where it can."""
    tokens = [token for token in _TOKEN.finditer(sparql) if not token["skipped"]]
    words = [token["word"].upper() for token in tokens if token["word"]]
    if "SERVICE" in words:
        return "the query uses SERVICE, but queries never leave the store; remove that clause"
    if next((word for word in words if word not in ("PREFIX", "BASE")), "") in _UPDATES:
        return "queries are read-only; use SELECT, ASK, CONSTRUCT or DESCRIBE"
    if not (place := _PLACE.search(str(error))):
        return f"the query is not valid SPARQL: {error}"
    reached = sum(len(line) + 1 for line in sparql.split("\n")[: int(place[1]) - 1]) + int(place[2]) - 1
    fault = next(_bad_words([token for token in tokens if token.start() <= reached], prefixes), None)
    if not fault and "variable that is unbound" in str(error):
        fault = next(_ungrouped_variables(tokens), None)
    last = max(len(sparql.rstrip()) - 1, 0)
    offset, advice = fault or (min(reached, last), "check the brackets, quotes and keywords up to there")
    line, column = sparql.count("\n", 0, offset) + 1, offset - sparql.rfind("\n", 0, offset)
    return f"the query is not valid SPARQL near line {line}, column {column}; {advice}"


def _bad_words(tokens: list[re.Match[str]], prefixes: Mapping[str, str]) -> Iterator[_Fault]:
    declared, previous = dict(prefixes), ""
    for token in tokens:
        if token["word"] and token["word"].upper() not in _KEYWORDS:
            close = get_close_matches(token["word"].upper(), _KEYWORDS, n=1, cutoff=0.7)
            advice = f"did you mean {close[0]}?" if close else "a variable starts with ?, and text is quoted"
            yield token.start(), f"{token['word'][:40]} is no keyword: {advice}"
        elif token["name"]:
            prefix, local = token["prefix"], token["local"] + token["rest"]
            if previous == "PREFIX":
                declared[prefix] = token.string[token.end() :].partition(">")[0].strip().removeprefix("<")
            elif prefix not in declared:
                yield token.start(), f"declare the prefix with PREFIX {prefix}: <...>"
            elif token["rest"] or local.rstrip(".").count(".") > 1:
                cause = "punctuation" if token["rest"] else "several dots"
                whole = f"<{declared[prefix]}{local}>"
                yield token.start(), f"write {token[0]} as a full IRI, since it has {cause}: {whole}"
        previous = token[0].upper()


def _ungrouped_variables(tokens: list[re.Match[str]]) -> Iterator[_Fault]:
    """Yield the variables that seem misspelled, then those that are selected and not grouped."""
    selected, grouped, clause, depth = [], [], "", 0
    for token in tokens:
        text = token[0].upper()
        depth += (text == "(") - (text == ")")
        if text in ("SELECT", "GROUP", "HAVING", "ORDER", "{", "}"):
            clause, depth = text, 0
        elif token["variable"] and clause == "SELECT" and not depth:
            selected.append(token)
        elif token["variable"] and clause == "GROUP":
            grouped.append(token)
    uses = Counter(token["variable"] for token in tokens if token["variable"])
    for token in (*selected, *grouped):
        if uses[token[0]] == 1:
            close = get_close_matches(token[0], uses.keys() - {token[0]}, n=1)
            advice = f"did you mean {close[0]}?" if close else "check its spelling"
            yield token.start(), f"{token[0]} stands nowhere else in the query: {advice}"
    keys = {token[0] for token in grouped}
    for token in selected:
        if token[0] not in keys:
            yield token.start(), f"put the selected variable {token[0]} in GROUP BY or in an aggregate"
