"""The features by which "he", "she", or a name that several people share chooses among the clusters."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from math import log

from sanaphor.analysis.clustering.groups import Group, Groups
from sanaphor.document import Document, Gender, Kind, Mention
from sanaphor.english import personal_pronoun

Features = dict[str, float]
ANAPHOR_KINDS = ("he or she", "shared name")

_LEAST_PROBABILITY = 1e-4
_SUBJECTS = ("nsubj", "nsubj:pass")
_ARGUMENTS = (*_SUBJECTS, "obj", "iobj", "obl")
_MOST_STEPS_UP = 4
_CLEAR_LOG_ODDS = 1.5


def anaphor_kind(mention: Mention) -> str | None:
    """Return the name of the weights by which this mention chooses, or None if it follows the network."""
    if pronoun := personal_pronoun(mention):
        return "he or she" if pronoun.gender else None
    return "shared name" if len(mention.persons) > 1 else None


class ChoiceFeatures:
    def __init__(self, document: Document, mentions: Sequence[Mention], groups: Groups) -> None:
        self._groups, self._tokens = groups, document.tokens
        begins = [sentence.begin for sentence in document.sentences]
        self._mentions = mentions
        self._sentence = [bisect_right(begins, mention.begin) for mention in mentions]
        self._heads = [document.tokens[mention.head or 0] for mention in mentions]
        self._subject_of = {head.head: i for i, head in enumerate(self._heads) if head.relation in _SUBJECTS}
        at_head = {mention.head: index for index, mention in enumerate(mentions)}
        # In "the officer, who said...", the officer is the subject.
        for verb, token in enumerate(document.tokens):
            if token.relation == "acl:relcl" and token.head in at_head:
                self._subject_of.setdefault(verb, at_head[token.head])

    def _outer_subject(self, index: int) -> Group | None:
        """Return the group of the nearest subject above the mention: "Ada" in "Ada said that she left"."""
        word = self._heads[index].head
        for _ in range(_MOST_STEPS_UP):
            if (subject := self._subject_of.get(word, index)) != index:
                return self._groups.of[subject]
            word = self._tokens[word or 0].head
        return None

    def rows(self, index: int, own: Group, chances: Mapping[Group, float]) -> list[Features]:
        """Return the features of each choice. Choosing the mention's `own` group leaves it where it is."""
        others = [group for group in chances if group is not own]
        recent = [g for g in others if _is_one_person(g) and self._distance(index, g) <= 1]
        has_fitting_rival = any(_is_one_person(g) and _gender_fit(own, g) > -_CLEAR_LOG_ODDS for g in others)
        subjects = (g for g in recent if self._heads[g.latest].relation in _SUBJECTS)
        fitting = (g for g in subjects if _gender_fit(own, g) > -_CLEAR_LOG_ODDS)
        latest_subject = max(fitting, key=lambda group: group.latest, default=None)
        rows, outer_subject = [], self._outer_subject(index)
        for group, chance in chances.items():
            row = {"network": log(max(chance, _LEAST_PROBABILITY))}
            if group is own:
                row |= {
                    "stays": 1,
                }
                row["stays, with two people in view"] = len(recent) > 1
            else:
                row |= self._of_group(index, own, group)
                row["is the subject above it"] = group is outer_subject
                row["is the latest subject that fits"] = group is latest_subject
                row["is the only person in view"] = recent == [group]
                fit = _gender_fit(own, group)
                row["gender fits"] = max(fit, 0) / 5
                row["gender clashes, and another fits" if has_fitting_rival else "gender clashes"] = (
                    max(-fit, 0) / 5
                )
                row["one of several people in view"] = _is_one_person(group) and len(recent) > 1
            rows.append(row)
        return rows

    def _distance(self, index: int, group: Group) -> int:
        return self._sentence[index] - self._sentence[group.latest] if group.passed else len(self._sentence)

    def _of_group(self, index: int, own: Group, group: Group) -> Features:
        counts, size = group.counts, len(group.members)
        mine, latest = self._heads[index], self._heads[group.latest]
        is_reflexive = self._mentions[index].text.endswith(("self", "selves"))
        shares_verb = (
            mine.head == latest.head and mine.relation in _ARGUMENTS and latest.relation in _SUBJECTS
        )
        return {
            "is a named person": bool(group.persons),
            "has only pronouns": counts[Kind.PRONOUN] == size,
            "is no person": 1 - counts["person"] / size,
            "is one person": _is_one_person(group),
            "is he or she": counts["he"] + counts["she"] > 0,
            "is they": counts["they"] > 0,
            "is I or you": counts["i"] + counts["you"] == size,
            "differs in number": (counts["plural"] > size / 3) != (own.counts["plural"] > 0),
            "mentions so far": log(1 + group.passed),
            "sentences since": log(1 + min(self._distance(index, group), 20)),
            "was last a subject": group.passed > 0 and latest.relation in _SUBJECTS,
            "was last a possessor": group.passed > 0 and latest.relation == "nmod:poss",
            "was last a pronoun": group.passed > 0 and self._mentions[group.latest].kind is Kind.PRONOUN,
            "is the subject of the same verb": group.passed > 0 and shares_verb and not is_reflexive,
        }


def _is_one_person(group: Group) -> bool:
    counts = group.counts
    is_several = counts["plural"] or counts["we"] or counts["they"] == len(group.members)
    return bool(group.persons) or (2 * counts["person"] > len(group.members) and not is_several)


def _gender_fit(a: Group, b: Group) -> float:
    """Return log odds, up to 5, that two groups have one gender. It is below 0 if they seem to differ."""
    mine, theirs = _female_log_odds(a), _female_log_odds(b)
    return min(abs(mine), abs(theirs)) * (1 if mine * theirs > 0 else -1)


def _female_log_odds(group: Group) -> float:
    return group.female_log_odds if group.gender is None else 5 if group.gender is Gender.FEMALE else -5
