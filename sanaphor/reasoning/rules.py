"""Load rule files, check them, and find the terms that they use."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256
from itertools import chain
from pathlib import Path
from typing import Any

import pyoxigraph as ox

from sanaphor.document import Action
from sanaphor.rdf.sparql import with_keyword_misspelled
from sanaphor.reasoning.graph import FUNCTIONS
from sanaphor.resources import QUERIES
from sanaphor.vocabulary import PREFIXES, SANA, prefixed

RULE_SETS = ("default", "paper", "none")

_ORDER_PREFIX = re.compile(r"^\d+-")
_FINAL_ORDER = re.compile(r"ORDER\s+BY[^}]*$", re.IGNORECASE)
_NEEDS = re.compile(r"^# Needs (two )?sana:(\w+)", re.MULTILINE)
_PREFIX_LINE = re.compile(r"PREFIX\s+([\w-]*):\s*<([^>]*)>", re.IGNORECASE)
_LONE_DESCRIPTIONS = re.compile(r"^# Uses lone descriptions with (sana:\w+)", re.MULTILINE)
# Escapes, strings and comments are matched only to skip them. Terms in the two lines above do count.
_STRING = r"""(?P<quote>"{3}|'{3}|"|')(?:\\.|[^\\])*?(?P=quote)"""
_COMMENT = r"#(?! Needs (?:two )?sana:| Uses lone descriptions with )[^\n]*"
_TERM = re.compile(rf"\\.|{_STRING}|{_COMMENT}|<([^\s<>]+)>|([A-Za-z][\w-]*|):([\w-]+)|(?<![\w?$:])(a)\s")


@dataclass(frozen=True, slots=True)
class Rule:
    """A SPARQL query that proposes pairs of mentions to split, attach or merge."""

    name: str
    action: Action
    sparql: str

    @property
    def is_from_user(self) -> bool:
        return self.name.startswith("user/")

    @property
    def is_ordered(self) -> bool:
        return bool(_FINAL_ORDER.search(self.sparql))


@dataclass(frozen=True, slots=True)
class RuleSet:
    rules: tuple[Rule, ...]
    derivations: dict[Action, list[str]]
    """The SPARQL updates that run before each phase. They derive facts that several rules need."""
    terms: frozenset[str]
    """Each term that the files use. The working graph states only these."""
    user_iris: frozenset[str]
    """The IRIs in the files of a user. Any of them may be a predicate of the KB."""
    lone_description_terms: frozenset[str]
    """The properties that make a description of use to the rules, even if it is alone in its cluster."""
    version: str


@lru_cache(maxsize=1_000)
def needs(sparql: str) -> dict[str, int]:
    """Read a file's `# Needs` lines: how many triples of each property it needs to have any effect."""
    return {name: 2 if two else 1 for two, name in _NEEDS.findall(sparql)}


def load_rules(name: str, added: Path | None = None) -> RuleSet:
    """Load our rules of that name, and a user's from `added`. Raises ValueError, naming a bad file."""
    if name not in RULE_SETS:
        raise ValueError(f"there are no rules {name!r}; choose from {', '.join(RULE_SETS)}")
    folder = QUERIES / "rules" / name
    own, users = list(_rules_in(folder, name)), _user_rules(added) if added else []
    derivations = {
        action: [path.read_text(encoding="utf-8") for path in sorted(folder.glob(f"{action}/*.ru"))]
        for action in Action
    }
    texts = [*chain(*derivations.values()), *(rule.sparql for rule in (*users, *own))]
    return RuleSet(
        # A user's rules go first in each phase, so that they win where two rules disagree.
        rules=(*users, *own),
        derivations=derivations,
        terms=frozenset().union(*map(terms_in, texts)),
        user_iris=frozenset(iri for rule in users for iri in _iris(rule.sparql)),
        lone_description_terms=frozenset(_LONE_DESCRIPTIONS.findall("\n".join(texts))),
        version=f"{name}-{sha256(''.join(texts).encode()).hexdigest()[:12]}" if texts else name,
    )


def _rules_in(folder: Path, origin: str) -> Iterator[Rule]:
    for action in Action:
        for path in sorted(folder.glob(f"{action}/*.rq")):
            try:
                sparql = path.read_text(encoding="utf-8-sig")
            except UnicodeDecodeError:
                raise ValueError(f"{path} is not UTF-8; save the rule in that encoding") from None
            yield Rule(f"{origin}/{action}/{_ORDER_PREFIX.sub('', path.stem)}", action, sparql)


def _user_rules(folder: Path) -> list[Rule]:
    if not folder.is_dir():
        raise FileNotFoundError(
            f"{folder} is no folder; name one that holds rules in split/, attach/ or merge/"
        )
    placed = {path for action in Action for path in folder.glob(f"{action}/*.rq")}
    stray = sorted({*folder.rglob("*.rq"), *folder.rglob("*.sparql")} - placed)
    if stray or not placed:
        problem = f"{stray[0]} would never run" if stray else f"{folder} holds no rule"
        raise ValueError(f"{problem}; a rule is a file NAME.rq in split/, attach/ or merge/")
    rules = list(_rules_in(folder, "user"))
    for rule in rules:
        _check(rule, folder)
    return rules


def _check(rule: Rule, folder: Path) -> None:
    where = f"the rule {rule.name.removeprefix('user/')} in {folder}"
    try:
        offline = with_keyword_misspelled(rule.sparql, "service")
        answer: Any = ox.Store().query(offline, prefixes=PREFIXES, custom_functions=FUNCTIONS)
    except (SyntaxError, RuntimeError, ValueError) as error:
        cause = " ".join(str(error).split())[:120]
        raise ValueError(f"{where} is not a SPARQL query, or uses SERVICE: {cause}") from None
    if not {"a", "b", "evidence"} <= {variable.value for variable in getattr(answer, "variables", ())}:
        raise ValueError(f"{where} must be a SELECT that returns ?a ?b ?evidence")
    try:
        terms_in(rule.sparql)
    except AttributeError as error:
        raise ValueError(f"{where}: {error}") from None


@lru_cache(maxsize=1_000)
def terms_in(sparql: str) -> set[str]:
    """Return each term as `<IRI>` and as `prefix:name`. An undeclared `sana:` term is an AttributeError."""
    terms = set()
    for iri in _iris(sparql):
        if iri.startswith(SANA) and iri != SANA:
            SANA.term(iri.removeprefix(SANA))
        terms |= {f"<{iri}>", prefixed(iri)}
    return terms


def _iris(sparql: str) -> Iterator[str]:
    prefixes = PREFIXES | dict(_PREFIX_LINE.findall(sparql))
    for _, iri, prefix, name, type_keyword in _TERM.findall(sparql):
        if iri or type_keyword:
            yield iri or PREFIXES["rdf"] + "type"
        elif name and prefix in prefixes:
            yield prefixes[prefix] + name
