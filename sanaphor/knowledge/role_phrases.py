"""Find the phrases that say what someone or something is: "harbour master", "the third planet"."""

import re
import threading
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from sanaphor.document import Cluster, Document, Kind, Mention, Span
from sanaphor.english import plain
from sanaphor.names.first_names import folded, is_first_name
from sanaphor.names.person import TITLES, parse_name

_NOUNS = ("NOUN", "PROPN")
_MODIFIERS = ("amod", "compound", "nmod", "nummod", "flat")
_PREPOSITIONS = ("of", "for", "at", "to")
_NOT_STATED = frozenset("not n't n’t never no if whether would could might may should ?".split())
_BECOMING = re.compile(r"bec[oa]m|remain|appoint|elect|re-elect|name|made|promot|sworn")
_ACTING_AS = re.compile(
    r"work|serv|act|employ|hire|train|qualif|join|retir|resign|step|succeed|volunteer|t[ao]"
)
_FORMS_OF_ADDRESS = frozenset(
    """mr mrs ms miss mx mister dr sir dame lord lady madam madame monsieur herr frau hon honourable honorable
    saint uncle aunt auntie grandma grandpa father sister brother fr rev revd reverend""".split()
)
_SPELLED_OUT = dict(
    pair.split("=")
    for pair in """prof=professor pres=president sen=senator rep=representative gov=governor cllr=councillor
    det=detective gen=general adm=admiral col=colonel maj=major capt=captain cmdr=commander lt=lieutenant
    sgt=sergeant cpl=corporal pvt=private""".split()
)
_ARTICLE = re.compile(r"^(?:the|an?|his|her|their|its|my|our|your|dear) ", re.IGNORECASE)
# What follows a name: brackets, a comma with perhaps an age, or the next line of a signature.
_BESIDE_NAME = re.compile(
    r"[ \t]{0,3}\((?P<bracketed>[^()\n\d,;\"“]{2,60})[),;]"
    r"|\s{0,3},\s{0,3}(?:\d{1,3}\s{0,3},\s{0,3})?(?P<apposed>an? [\w' -]{2,60})"
    r"|[ \t]{0,9}(?:\r?\n|[,|–-])[ \t]{0,9}(?P<signed>[A-Z][\w&'’ -]{1,60}?) {0,9}(?:[,|].{0,80})?\r?$",
    re.MULTILINE,
)
_LINE_START = re.compile(r"(?:^|\n)[ \t>*•-]*$")
_LONGEST_PHRASE = 12

# Three stages ask for the phrases of one text, so each thread keeps what it found in its latest.
_latest = threading.local()


class RolePhrase(NamedTuple):
    mention: Span
    """The mention that it is said of."""
    text: str
    """As the text has it, with its complements and with no article."""
    nouns: tuple[str, ...]
    """The endings that may name a class, fullest first: "bus driver", "driver"."""


def role_phrases(document: Document) -> list[list[RolePhrase]]:
    """Return the phrases of each cluster. Whether a noun fits its cluster is left to those who have a KB."""
    finder: _Finder | None = getattr(_latest, "finder", None)
    if finder is None or not finder.reads(document):
        finder = _latest.finder = _Finder(document)
    return [finder.of_cluster(cluster) for cluster in document.clusters]


class _Finder:
    def __init__(self, document: Document) -> None:
        self._text, self._tokens = document.text, document.tokens
        self._begins = [token.begin for token in document.tokens]
        self._children: dict[int | None, list[int]] = defaultdict(list)
        for index, token in enumerate(document.tokens):
            if token.head != index:
                self._children[token.head].append(index)
        self._in_apposition = {
            word
            for i, t in enumerate(document.tokens)
            if t.relation.startswith("appos")
            for word in (i, t.head)
        }
        self._found: dict[tuple[object, ...], list[RolePhrase]] = {}

    def reads(self, document: Document) -> bool:
        return document.tokens is self._tokens and document.text is self._text

    def of_cluster(self, cluster: Cluster) -> list[RolePhrase]:
        mentions, is_person = cluster.mentions, cluster.category == "person"
        if not is_person and not any(mention.name for mention in mentions):
            return []
        phrases, is_alone = [], len(mentions) == 1
        for m in mentions:
            if m.head is not None and not (m.coordinated or m.inside_name):
                key = (m.begin, m.end, m.head, m.name, m.apposed, m.kind, is_person, is_alone)
                if key not in self._found:
                    self._found[key] = list(self._of_mention(m, m.head, is_person, is_alone))
                phrases += self._found[key]
        return list(dict.fromkeys(phrases)) if len(phrases) > 1 else phrases

    def _of_mention(
        self, mention: Mention, head: int, is_person: bool, is_alone: bool
    ) -> Iterator[RolePhrase]:
        nouns = [*self._apposed(mention), *self._predicates(head)]
        nouns += [other for noun in nouns for other in self._further_roles(noun, mention)]
        if is_person and self._is_description(mention):
            # "Speaker 2" is a label that a transcriber gave.
            is_numbered = mention.text[-1].isdigit()
            nouns += [head] if (nouns or not is_alone) and not is_numbered else []
        elif is_person and mention.name:
            yield from self._title(mention, mention.name)
            yield from self._beside(mention, mention.name, has_apposition=bool(nouns))
        for noun in nouns:
            if self._is_common_noun(noun):
                yield self._phrase(mention, self._first_word(noun), noun, self._last_word(noun, mention))

    def _word(self, index: int) -> str:
        return self._text[self._tokens[index].begin : self._tokens[index].end].lower()

    def _related(self, head: int, *relations: str) -> list[int]:
        return [child for child in self._children[head] if self._tokens[child].relation.startswith(relations)]

    def _further_roles(self, noun: int, mention: Mention) -> Iterator[int]:
        """Yield "poet" for "a painter and poet". In "the mayor, Tom, and the clerk", that is another."""
        name = mention.name[0] if mention.name else -1
        for other in self._related(noun, "conj"):
            if not self._begins[noun] < name < self._begins[other]:
                yield other

    def _is_description(self, mention: Mention) -> bool:
        if mention.name:
            return not parse_name(self._text[slice(*mention.name)]).words
        return mention.kind is Kind.DESCRIPTION

    def _is_common_noun(self, index: int) -> bool:
        """Say whether a word is a singular noun. An office may have capitals, but a person's name is none."""
        if self._tokens[index].tag != "NNP":
            return self._tokens[index].tag == "NN"
        words = (self._word(word) for word in (index, *self._related(index, "flat")))
        return not any(is_first_name(folded(word)) and word not in TITLES for word in words)

    def _apposed(self, mention: Mention) -> Iterator[int]:
        if not mention.name:
            return
        begin, end = mention.name
        if mention.apposed:
            inside = range(*(bisect_left(self._begins, offset) for offset in mention.apposed))
            yield from [word for word in inside if self._tokens[word].head not in inside][:1]
        for word in range(bisect_left(self._begins, begin), bisect_left(self._begins, end)):
            if word not in self._in_apposition:
                continue
            token = self._tokens[word]
            beside = [*self._related(word, "appos"), *[token.head or 0] * (token.relation == "appos")]
            # A title is read by itself, and brackets may hold anything.
            yield from (n for n in beside if "," in self._text[slice(*sorted((self._begins[n], begin)))])

    def _predicates(self, subject: int) -> Iterator[int]:
        """Yield the nouns of "is a poet", "became a poet", "worked as a poet" and "as a poet, she"."""
        token = self._tokens[subject]
        verbs = [token.head or 0] if token.relation.startswith("nsubj") else []
        for clause in self._related(subject, "acl"):
            verbs += [clause] * any(self._word(who) == "who" for who in self._related(clause, "nsubj"))
        if not verbs:
            return
        verbs += [v for verb in verbs for v in self._related(verb, "conj") if not self._related(v, "nsubj")]
        for verb in verbs:
            if nouns := list(self._complements(verb, subject)):
                modifiers = self._related(verb, "aux", "advmod", "mark", "det", "punct")
                yield from nouns if _NOT_STATED.isdisjoint(map(self._word, modifiers)) else ()

    def _complements(self, verb: int, subject: int) -> Iterator[int]:
        """Yield the nouns that one verb says its subject is, whether the text affirms that or not."""
        if self._related(verb, "cop") and all(self._word(c) == "'s" for c in self._related(verb, "case")):
            yield verb
        word = self._word(verb)
        is_becoming = bool(_BECOMING.match(word))
        if word.startswith(("bec", "remain")):
            yield from self._related(verb, "xcomp", "obj")
        elif is_becoming and not self._related(verb, "obj"):
            yield from self._related(verb, "xcomp")
        is_passive = "pass" in self._tokens[subject].relation
        for noun in self._related(verb, "obl"):
            if "as" not in map(self._word, self._related(noun, "case")):
                continue
            is_of_subject = noun < subject or _ACTING_AS.match(word) or (is_becoming and is_passive)
            is_of_object = word.startswith(("hire", "employ", "train")) and self._related(verb, "obj")
            if is_of_subject and not is_of_object:
                yield noun

    def _title(self, mention: Mention, name: Span) -> Iterator[RolePhrase]:
        """Yield the title before a person's name. The front end may have taken it for a part of the name."""
        first, start, stop = (bisect_left(self._begins, offset) for offset in (mention.begin, *name))
        for index in range(start, stop - 1):
            word = folded(self._word(index))
            opens_full_name = index + 2 < stop and is_first_name(folded(self._word(index + 1)))
            if word in TITLES or (opens_full_name and len(word) > 3 and not is_first_name(word)):
                start = index + 1
            elif is_first_name(word):
                break
        last = start - 1 - (start > 1 and self._word(start - 1) == ".")
        if last < 0 or self._tokens[last].tag not in ("NN", "NNP") or last < first - 1:
            return
        if "\n" in self._text[self._tokens[last].end : self._begins[start]]:
            return
        if folded(self._word(last)) in _FORMS_OF_ADDRESS:
            return
        first = max(min(first, self._first_word(last)), last - _LONGEST_PHRASE)
        first = next((i + 1 for i in range(last, first - 1, -1) if self._word(i) in (",", ":", '"')), first)
        yield self._phrase(mention, first, self._noun_among(first, last), last)

    def _beside(self, mention: Mention, name: Span, *, has_apposition: bool) -> Iterator[RolePhrase]:
        if not (found := _BESIDE_NAME.match(self._text, name[1])):
            return
        if found["apposed"] and has_apposition:
            return
        if found["signed"] and not _LINE_START.search(self._text[max(mention.begin - 20, 0) : mention.begin]):
            return
        first, stop = (bisect_left(self._begins, offset) for offset in found.span(found.lastgroup or 0))
        # In a list of people, the next line is no signature's role.
        if first == stop or (found["signed"] and self._is_personal_name(first, stop - 1)):
            return
        if self._is_common_noun(noun := self._noun_among(first, stop - 1)):
            is_complement = noun + 1 < stop and self._word(noun + 1) in _PREPOSITIONS
            yield self._phrase(mention, first, noun, stop - 1 if is_complement else noun)

    def _is_personal_name(self, first: int, last: int) -> bool:
        words = [self._word(index) for index in range(first, last + 1)]
        return is_first_name(folded(words[0])) and TITLES.isdisjoint(words)

    def _noun_among(self, first: int, last: int) -> int:
        """Return the last noun before any preposition or verb: "Secretary" in "Secretary of State"."""
        noun = None
        for index in range(first, last + 1):
            pos = self._tokens[index].pos
            if noun is not None and pos in ("ADP", "AUX", "VERB", "PRON", "SCONJ", "ADV"):
                break
            noun = index if pos in _NOUNS else noun
        return last if noun is None else noun

    def _first_word(self, noun: int) -> int:
        first = noun
        while modifiers := [
            c for c in self._related(first, *_MODIFIERS) if noun - _LONGEST_PHRASE < c < first
        ]:
            first = modifiers[0]
        return first

    def _last_word(self, noun: int, mention: Mention) -> int:
        last = noun
        while last + 2 < len(self._tokens) and self._word(last + 1) in _PREPOSITIONS:
            complement = self._tokens[last + 1].head or 0
            is_near = last < complement < noun + _LONGEST_PHRASE and self._tokens[complement].pos in _NOUNS
            if not is_near or not self._tokens[complement].relation.startswith("nmod"):
                break
            last = max([complement, *self._related(complement, "flat")])
        # "Mayor" heads "Mayor of Leeds Tom Blake".
        name = bisect_left(self._begins, mention.name[0]) if mention.name else 0
        return name - 1 if noun < name <= last else last

    def _phrase(self, mention: Mention, first: int, noun: int, last: int) -> RolePhrase:
        def spelled(start: int, stop: int) -> str:
            words = plain(self._text[self._begins[start] : self._tokens[stop].end]).split()
            return " ".join(_SPELLED_OUT.get(word.lower().rstrip("."), word) for word in words)

        endings = (spelled(start, noun).lower() for start in range(max(noun - 2, first), noun + 1))
        text = _ARTICLE.sub("", spelled(first, last))
        return RolePhrase(mention.span, text, tuple(e for e in endings if not _ARTICLE.match(e)))
