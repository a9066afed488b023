"""The features by which "he", "she", or a name that several people share chooses among the clusters."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from math import log

from sanaphor.analysis.clustering.groups import Group, Groups
from sanaphor.document import Document, Gender, Mention, Token
from sanaphor.english import personal_pronoun

Features = dict[str, float]
ANAPHOR_KINDS = ("he or she", "shared name")

_LEAST_PROBABILITY = 1e-4
_SUBJECTS = ("nsubj", "nsubj:pass")
_ARGUMENTS = (*_SUBJECTS, "obj", "iobj", "obl")
_MOST_STEPS_UP = 4
_MOST_SENTENCES = 20
_SURE_LOG_ODDS, _CLEAR_CLASH = 5, 0.3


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
        has_fitting_rival = any(_is_one_person(g) and _gender_clash(own, g) < _CLEAR_CLASH for g in others)
        outer_subject = self._outer_subject(index)
        rows = []
        for group, chance in chances.items():
            row = {"network": log(max(chance, _LEAST_PROBABILITY))}
            if group is own:
                row["stays"] = 1
            else:
                row |= self._of_group(index, own, group)
                row["is the subject above it"] = group is outer_subject
                row["gender clashes, and another fits"] = has_fitting_rival * _gender_clash(own, group)
            rows.append(row)
        return rows

    def _of_group(self, index: int, own: Group, group: Group) -> Features:
        row: Features = {
            "is a named person": bool(group.persons),
            "is one person": _is_one_person(group),
            "differs in number": (group.counts["plural"] > len(group.members) / 3)
            != (own.counts["plural"] > 0),
            "sentences since": log(1 + _MOST_SENTENCES),
        }
        if group.latest >= 0:
            latest = self._heads[group.latest]
            if latest.relation in _SUBJECTS and not self._mentions[index].text.endswith("self"):
                row |= self._of_own_subject(index, latest)
            row["was last a subject"] = latest.relation in _SUBJECTS
            row["was last a possessor"] = latest.relation == "nmod:poss"
            distance = self._sentence[index] - self._sentence[group.latest]
            row["sentences since"] = log(1 + min(distance, _MOST_SENTENCES))
        return row

    def _of_own_subject(self, index: int, subject: Token) -> Features:
        """ "She took it with her" is common, but not "she saw her" or "she was with her" for one woman."""
        mine, word = self._heads[index], self._mentions[index].head or 0
        shares_verb = mine.head == subject.head and mine.relation in _ARGUMENTS
        is_predicate = subject.head == word and self._tokens[word - 1].relation == "case"
        acts_on_it = is_predicate or (shares_verb and mine.relation in ("obj", "iobj"))
        return {
            "is the subject that acts on it": acts_on_it,
            "is the subject of the same verb": shares_verb and not acts_on_it,
        }


def _is_one_person(group: Group) -> bool:
    counts = group.counts
    is_several = counts["plural"] or counts["we"] or counts["they"] == len(group.members)
    return bool(group.persons) or (2 * counts["person"] > len(group.members) and not is_several)


def _gender_clash(a: Group, b: Group) -> float:
    """Return how sure it is that two groups differ in gender, from 0 to 1."""
    mine, theirs = _female_log_odds(a), _female_log_odds(b)
    return min(abs(mine), abs(theirs)) / _SURE_LOG_ODDS if mine * theirs < 0 else 0.0


def _female_log_odds(group: Group) -> float:
    if group.gender is None:
        return group.female_log_odds
    return _SURE_LOG_ODDS if group.gender is Gender.FEMALE else -_SURE_LOG_ODDS
