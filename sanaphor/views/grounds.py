"""What the wording and the corrections settle about a document's mentions, indexed for explanations."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from sanaphor.document import Cluster, Constraint, Document, Mention, Span, Speech, SpeechKind
from sanaphor.english import PRONOUNS
from sanaphor.views.wording import label_of, quoted_span

_NOUNS = {SpeechKind.QUOTATION: "quotation", SpeechKind.TURN: "turn", SpeechKind.LETTER: "letter"}


class Grounds:
    def __init__(self, document: Document, cluster_of: Mapping[Span, Cluster]) -> None:
        self._document, self._cluster_of = document, cluster_of
        self._begins = [speech.begin for speech in document.speech]
        self._outer = list(_outer_indexes(document.speech))
        self._spoken = Counter((id(cluster_of.get(s.speaker)), s.kind) for s in document.speech if s.speaker)
        self.together: dict[int, list[Constraint]] = defaultdict(list)
        """The constraints that hold inside each cluster, by its `id`."""
        self._follows: dict[Span, Constraint] = {}
        self._apart: dict[frozenset[int], list[Constraint]] = defaultdict(list)
        for constraint in document.constraints or self._speaker_constraints():
            a, b = cluster_of.get(constraint.a), cluster_of.get(constraint.b)
            if a and a is b and constraint.together:
                self.together[id(a)].append(constraint)
                self._follows.setdefault(constraint.a, constraint)
            elif a and b and a is not b and not constraint.together:
                self._apart[frozenset((id(a), id(b)))].append(constraint)

    def _speaker_constraints(self) -> Iterator[Constraint]:
        """Files and stores keep no constraints, but their quotations still show who says each "I"."""
        for mention in self._document.mentions if self._document.speech else ():
            pronoun, speech = PRONOUNS.get(mention.text.lower()), self.speech_around(mention)
            if pronoun and pronoun.subject == "i" and speech and speech.speaker:
                yield Constraint(mention.span, speech.speaker, True, "that is who speaks")

    def speech_around(self, mention: Mention) -> Speech | None:
        """Return the innermost quotation, turn or letter that holds the mention."""
        speech, index = self._document.speech, bisect_right(self._begins, mention.begin) - 1
        while index >= 0 and speech[index].end < mention.end:
            index = self._outer[index]
        return speech[index] if index >= 0 else None

    def joining(self, mention: Mention) -> Constraint | None:
        """Return the constraint that put the mention in its cluster."""
        return self._follows.get(mention.span)

    def parting(self, a: Mention, b: Mention) -> list[Constraint]:
        """Return the constraints between the two clusters: corrections first, then those on `a` and `b`."""
        found = self._apart.get(frozenset((id(self._cluster_of[a.span]), id(self._cluster_of[b.span]))), [])
        return sorted(found, key=lambda c: (not c.is_correction, -len({c.a, c.b} & {a.span, b.span})))

    def clash(self, a: Mention, b: Mention) -> str:
        """Return a clause if no cluster could hold both of theirs, or else an empty string."""
        clusters = self._cluster_of[a.span], self._cluster_of[b.span]
        ours, theirs = ({person for m in cluster.mentions for person in m.persons} for cluster in clusters)
        if ours and theirs and ours.isdisjoint(theirs):
            return f"{label_of(clusters[0])} and {label_of(clusters[1])} are two people’s names"
        pronouns = ({PRONOUNS.get(m.text.lower()) for m in cluster.mentions} for cluster in clusters)
        first, second = ({p.gender for p in found if p and p.gender} for found in pronouns)
        return "one is called “he”, and the other “she”" if first and second and first != second else ""

    def sentence(self, constraint: Constraint) -> str:
        a, b = (quoted_span(self._document, span) for span in (constraint.a, constraint.b))
        return f"{a} {'goes with' if constraint.together else 'is not'} {b}, because {constraint.reason}."

    def speech_notes(self, mention: Mention) -> Iterator[str]:
        """Say in whose words the mention stands, and how often its cluster speaks."""
        if speech := self.speech_around(mention):
            place = f"It stands in a {_NOUNS[speech.kind]} ({speech.begin}:{speech.end})"
            if speech.speaker and (speaker := self._cluster_of.get(speech.speaker)):
                sign = quoted_span(self._document, speech.speaker)
                yield f"{place} by {label_of(speaker)}, as {sign} shows."
            else:
                yield f"{place} whose speaker is unsure."
        for kind, noun in _NOUNS.items():
            if count := self._spoken[id(self._cluster_of[mention.span]), kind]:
                yield f"Its cluster is the speaker of {count:,} {noun}{'s' * (count != 1)}."


def _outer_indexes(speech: tuple[Speech, ...]) -> Iterator[int]:
    """Yield for each part the index of the one directly around it, or -1."""
    around: list[int] = []
    for index, part in enumerate(speech):
        while around and speech[around[-1]].end < part.end:
            around.pop()
        yield around[-1] if around else -1
        around.append(index)
