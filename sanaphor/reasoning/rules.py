"""Rule files: finding them, checking them, and seeing which terms they use."""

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
from sanaphor.vocabulary import PREFIXES

RULE_SETS = ("default", "paper", "none")

_ORDER_PREFIX = re.compile(r"^\d+-")
_FINAL_ORDER = re.compile(r"ORDER\s+BY[^}]*$", re.IGNORECASE)
_NEEDS = re.compile(r"^# Needs (two )?sana:(\w+)", re.MULTILINE)
_PREFIX_LINE = re.compile(r"PREFIX\s+([\w-]*):\s*<([^>]*)>", re.IGNORECASE)
_TERM = re.compile(r"<([^\s<>]+)>|([A-Za-z][\w-]*|):([\w-]+)|(?<![\w?$:])(a)\s")


@dataclass(frozen=True, slots=True)
class Rule:
    name: str
    action: Action
    sparql: str

    @property
    def is_users(self) -> bool:
        return self.name.startswith("user/")

    @property
    def is_ordered(self) -> bool:
        return bool(_FINAL_ORDER.search(self.sparql))


@dataclass(frozen=True, slots=True)
class RuleSet:
    rules: tuple[Rule, ...]
    derivations: dict[Action, list[str]]
    """SPARQL updates that open a phase, and state once what several of its rules need."""
    terms: frozenset[str]
    """Each term that the files use: as `prefix:name` where we have the prefix, and as `<IRI>`."""
    users_terms: frozenset[str]
    """The IRIs in the files of a user. Any may be a predicate of the KB."""
    version: str


@lru_cache(maxsize=1_000)
def needs(sparql: str) -> dict[str, int]:
    """For some `sana:` properties, the fewest triples with which this file can have an effect."""
    return {name: 2 if two else 1 for two, name in _NEEDS.findall(sparql)}


def load_rules(name: str, added: Path | None = None) -> RuleSet:
    """Raises ValueError, naming the file, for a rule that is not a SELECT of ?a and ?b."""
    if name not in RULE_SETS:
        raise ValueError(f"there are no rules {name!r}; choose from {', '.join(RULE_SETS)}")
    folder = QUERIES / "rules" / name
    own, users = list(_rules_in(folder, name)), _users_rules(added) if added else []
    derivations = {
        action: [path.read_text(encoding="utf-8") for path in sorted(folder.glob(f"{action}/*.ru"))]
        for action in Action
    }
    texts = [*chain(*derivations.values()), *(rule.sparql for rule in (*users, *own))]
    iris = {iri for text in texts for iri in _iris(text)}
    short = {
        f"{p}:{iri[len(start) :]}" for iri in iris for p, start in PREFIXES.items() if iri.startswith(start)
    }
    return RuleSet(
        # A user's rules go first in each phase, so that they win where two rules disagree.
        rules=(*users, *own),
        derivations=derivations,
        terms=frozenset(short | {f"<{iri}>" for iri in iris}),
        users_terms=frozenset(iri for rule in users for iri in _iris(rule.sparql)),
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


def _users_rules(folder: Path) -> list[Rule]:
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


def _iris(sparql: str) -> Iterator[str]:
    prefixes = PREFIXES | dict(_PREFIX_LINE.findall(sparql))
    for iri, prefix, name, type_keyword in _TERM.findall(sparql):
        if iri or type_keyword:
            yield iri or PREFIXES["rdf"] + "type"
        elif prefix in prefixes:
            yield prefixes[prefix] + name
