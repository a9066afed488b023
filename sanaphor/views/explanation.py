"""Why a mention has its link, and why two mentions are together or apart."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from rdflib import URIRef

from sanaphor.document import Action, Candidate, Cluster, Decision, Document, Kind, LinkSource, Mention, Span
from sanaphor.rdf.terms import abbreviated
from sanaphor.views.chain import Step, strongest_chain
from sanaphor.views.grounds import Grounds
from sanaphor.views.printable import one_line
from sanaphor.views.references import MentionReference, mention_at
from sanaphor.views.wording import label_of, listed, notes_on, quoted_span, quoted_words
from sanaphor.views.words import entity_in_words

_MOST_LINES = 8
_MOST_CONSTRAINTS = 2
_VERBS = {
    Action.SPLIT: "parted {} from {}",
    Action.ATTACH: "attached {} to {}",
    Action.MERGE: "merged {} with {}",
}


class Point(NamedTuple):
    text: str
    details: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True, repr=False)
class Explanation:
    """An answer in one sentence, and its reasons under headings. It prints as plain lines."""

    summary: str
    sections: Mapping[str, tuple[Point, ...]]

    def __repr__(self) -> str:
        lines = [one_line(self.summary)]
        for heading, points in self.sections.items():
            lines += ["", heading]
            for point in points:
                lines += [f"  {one_line(point.text)}", *(f"    {one_line(line)}" for line in point.details)]
        return "\n".join(lines)


def explain(
    document: Document, mention: MentionReference, other: MentionReference | None = None
) -> Explanation:
    """Say why a mention has its link or none; given two, why they are in one cluster or not.

    Each is a Mention, a pair of offsets, "BEGIN:END", or words of the text. Raises LookupError.

    >>> sanaphor.explain(nlp.annotate("Hosni Mubarak resigned. He left."), "Hosni Mubarak", "He").summary
    '“Hosni Mubarak” and “He” are together, because the model takes one to refer back to the other.'
    """
    explainer, first = Explainer(document), mention_at(document, mention)
    return explainer.link(first) if other is None else explainer.pair(first, mention_at(document, other))


class Explainer:
    """Explains the mentions of one document. It indexes them once, so explaining all takes linear time."""

    def __init__(self, document: Document) -> None:
        self._document, self._facts = document, document.facts
        self._main = document.main_cluster
        self._has_scores = any(m.antecedents for cluster in document.clusters for m in cluster.mentions)
        self._clusters = {m.span: cluster for cluster in document.clusters for m in cluster.mentions}
        self._grounds = Grounds(document, self._clusters)
        self._decisions: dict[Span, list[Decision]] = defaultdict(list)
        for decision in document.decisions:
            for span in {decision.a, decision.b}:
                self._decisions[span].append(decision)
        self._first_with_link = {
            (id(cluster), m.own_link): m for cluster in document.clusters for m in reversed(cluster.mentions)
        }

    def link(self, mention: Mention) -> Explanation:
        cluster = self._clusters[mention.span]
        ranked = sorted(mention.candidates, key=lambda candidate: -(candidate.probability or 0))
        return _explanation(
            self._summary(mention, cluster),
            {
                "Link": [self._kb_link(mention), *map(Point, self._link_reasons(mention, cluster))],
                "Candidates": (_candidate(candidate, mention) for candidate in ranked),
                "Types": map(Point, _types(mention)),
                "Cluster": self._cluster_reasons(mention, cluster),
                "Speech": map(Point, self._grounds.speech_notes(mention)),
                "Rules": self._first_decisions(self._decisions[mention.span]),
            },
        )

    def pair(self, a: Mention, b: Mention) -> Explanation:
        if a.span == b.span:
            raise ValueError(f"both are {self._quote(a.span)}; name two mentions, or just one for its link")
        a, b = sorted((a, b), key=lambda mention: mention.span)
        cluster = self._clusters[a.span]
        if cluster is self._clusters[b.span]:
            constraints = self._grounds.together[id(cluster)]
            chain = strongest_chain(cluster, self._document.decisions, constraints, a.span, b.span)
            cause = _cause(chain[0]) if len(chain) == 1 else f"both refer to {label_of(cluster)}"
            verdict, why = "together", self._why_together(chain)
        else:
            verdict, (cause, why) = "apart", self._why_apart(a, b)
        first, second = (quoted_words(self._document, mention.span) for mention in (a, b))
        return _explanation(
            f"{first} and {second} are {verdict}, because {cause}.",
            {
                "Why": why,
                "Model": self._model_scores(a, b),
                "Knowledge": [self._kb_facts(a), self._kb_facts(b), *self._disjoint_types(a, b)],
            },
        )

    def decision(self, decision: Decision) -> str:
        a, b = self._quote(decision.a), self._quote(decision.b)
        change = f"took {a} out of its cluster" if a == b else _VERBS[decision.action].format(a, b)
        return f"The rule {decision.rule} {change}: {decision.evidence}."

    def _summary(self, mention: Mention, cluster: Cluster) -> str:
        """Say in one plain sentence who or what the mention is."""
        words, label = quoted_words(self._document, mention.span), label_of(cluster)
        if members := self._members(cluster):
            return f"{words} stands for {members}."
        if (
            (mention.kind is not Kind.NAME or not mention.entity)
            and len(cluster.mentions) > 1
            and mention.text != label
        ):
            constraint = self._grounds.joining(mention)
            return f"{words} refers to {label}{f', because {constraint.reason}' if constraint else ''}."
        if not mention.entity:
            return f"{words} has no link."
        return (
            f"{words} is linked to {entity_in_words(self._document, mention.entity)}{_confidence(mention)}."
        )

    def _members(self, cluster: Cluster) -> str:
        return listed([label_of(self._clusters[span]) for span in cluster.members if span in self._clusters])

    def _kb_link(self, mention: Mention) -> Point:
        if not mention.entity:
            return Point(f"{self._quote(mention.span)} has no link.")
        return Point(f"{self._quote(mention.span)} is {abbreviated(mention.entity)}{_confidence(mention)}.")

    def _first_decisions(self, decisions: list[Decision]) -> list[Point]:
        return _with_remainder([Point(self.decision(d)) for d in decisions[:_MOST_LINES]], len(decisions))

    def _quote(self, span: Span) -> str:
        return quoted_span(self._document, span)

    def _link_reasons(self, mention: Mention, cluster: Cluster) -> Iterator[str]:
        if mention.link_source is LinkSource.CORRECTION:
            yield "A correction says so, and a correction is never overruled."
            return
        if mention.own_link and mention.link_source is not LinkSource.LINKER:
            source = "A hyperlink" if mention.link_source is LinkSource.HYPERLINK else "The input"
            yield f"{source} gave this link, and such a link is never overruled."
            return
        if cluster is self._main:
            yield f"It is the main concept, whose link follows from the title “{self._document.title}”."
            return
        if mention.own_link:
            count = len(mention.candidates)
            among = {0: "", 1: ", the only candidate"}.get(count, f", the best of {count} candidates")
            yield f"The linker chose {abbreviated(mention.own_link)}{among}."
        elif mention.candidates:
            yield "The linker was not sure enough of any candidate."
        elif mention.kind is Kind.NAME and self._facts.candidates:
            yield "The linker found no candidate for this name."
        elif mention.kind in (Kind.PRONOUN, Kind.DESCRIPTION):
            yield f"A {mention.kind} takes the link of its cluster."
        source_mention = self._first_with_link.get((id(cluster), mention.entity))
        if mention.entity is None:
            if len(cluster.mentions) > 1:
                yield "No other mention of the cluster has a link either."
        elif source_mention and mention.own_link != mention.entity:
            outcome = "The cluster outvoted it" if mention.own_link else "The cluster has its link"
            yield f"{outcome} by way of {self._quote(source_mention.span)}."

    def _cluster_reasons(self, mention: Mention, cluster: Cluster) -> Iterator[Point]:
        size = len(cluster.mentions)
        yield Point(f"One of {size:,} mentions of “{label_of(cluster)}”." if size > 1 else "It stands alone.")
        if members := self._members(cluster):
            yield Point(f"It stands for {members}.")
        if constraint := self._grounds.joining(mention):
            yield Point(self._grounds.sentence(constraint))
        if size > 1 and mention.cluster_confidence is not None:
            yield Point(f"It belongs there with probability {mention.cluster_confidence:.2f}.")
        if mention.given_cluster is not None:
            yield Point(f"The input put it in cluster {mention.given_cluster}.")
        if mention.antecedents:
            yield self._antecedents(mention)

    def _antecedents(self, mention: Mention) -> Point:
        cluster = self._clusters[mention.span]
        scores = (
            f"{chance:.2f} {self._quote(span)}"
            + ", not in its cluster" * (self._clusters.get(span) is not cluster)
            for span, chance in mention.antecedents
        )
        return Point(f"The model’s antecedents for {self._quote(mention.span)}:", tuple(scores))

    def _why_together(self, chain: list[Step]) -> list[Point]:
        if chain:
            # A long chain is shortened, but every step that a rule took stays.
            kept = [step for place, step in enumerate(chain) if place < _MOST_LINES or step.decision]
            return _with_remainder([Point(self._step(step)) for step in kept], len(chain))
        if self._has_scores:
            return [
                Point("A rule split their first cluster, and none placed them: they stayed with a neighbour.")
            ]
        return [Point("No rule joined them. Files and stores do not keep the model’s scores.")]

    def _step(self, step: Step) -> str:
        if step.decision:
            return self.decision(step.decision)
        if step.constraint:
            return self._grounds.sentence(step.constraint)
        a, b = self._quote(step.a), self._quote(step.b)
        if step.probability is None:
            return f"The input put {a} and {b} in one cluster."
        return f"The model refers {a} back to {b}, with probability {step.probability:.2f}."

    def _why_apart(self, a: Mention, b: Mention) -> tuple[str, list[Point]]:
        """Return a clause for the summary, and the reasons in full."""
        sides = {id(self._clusters[a.span]), id(self._clusters[b.span])}
        splits = [
            d
            for d in self._document.decisions
            if d.action is Action.SPLIT
            and (
                {id(self._clusters.get(d.a)), id(self._clusters.get(d.b))} == sides
                or (d.a == d.b and d.a in (a.span, b.span))
            )
        ]
        constraints = self._grounds.parting(a, b)[:_MOST_CONSTRAINTS]
        points = [*map(Point, map(self._grounds.sentence, constraints)), *self._first_decisions(splits)]
        if points:
            return constraints[0].reason if constraints else "a rule parted them", points
        if clash := self._grounds.clash(a, b):
            return clash, [Point(f"One cluster cannot hold both, because {clash}.")]
        if None not in (a.given_cluster, b.given_cluster) and a.given_cluster != b.given_cluster:
            return "the input says so", [
                Point("The input put them in different clusters, and no rule joined those.")
            ]
        nothing = Point("No rule parted their clusters, and neither the model nor a rule joined them.")
        return "nothing joins them", [nothing]

    def _model_scores(self, a: Mention, b: Mention) -> Iterator[Point]:
        if not self._has_scores:
            return
        chance = dict(b.antecedents).get(a.span) or dict(a.antecedents).get(b.span)
        if chance:
            yield Point(f"It gives {chance:.2f} to the one referring back to the other.")
        else:
            yield Point(
                f"{self._quote(a.span)} is not among its likely antecedents for {self._quote(b.span)}."
            )
        if b.antecedents:
            yield self._antecedents(b)

    def _kb_facts(self, mention: Mention) -> Point:
        known = self._facts.entities.get(mention.entity) if mention.entity else None
        details = [f"types: {_classes_listed(mention.types)}"] if mention.types else []
        if known and known.gender:
            details.append(f"gender: {known.gender}")
        return Point(self._kb_link(mention).text, tuple(details))

    def _disjoint_types(self, a: Mention, b: Mention) -> list[Point]:
        ours, theirs = self._classes(a), self._classes(b)
        clashes = [(x, y) for x in ours for y in theirs.intersection(self._facts.disjoint.get(x, ()))]
        return [
            Point(f"Nothing is both {abbreviated(x)} and {abbreviated(y)}.") for x, y in sorted(clashes)[:1]
        ]

    def _classes(self, mention: Mention) -> set[URIRef]:
        return {above for class_ in mention.types for above in self._facts.ancestors.get(class_, (class_,))}


def _explanation(summary: str, sections: Mapping[str, Iterable[Point]]) -> Explanation:
    filled = ((heading, tuple(points)) for heading, points in sections.items())
    return Explanation(summary, {heading: points for heading, points in filled if points})


def _cause(step: Step) -> str:
    """Return a clause that says why two mentions, which one step joins, are together."""
    if step.constraint:
        return step.constraint.reason
    if step.decision:
        return "a rule joined them"
    return (
        "the input says so" if step.probability is None else "the model takes one to refer back to the other"
    )


def _confidence(mention: Mention) -> str:
    return "" if mention.confidence is None else f", with confidence {mention.confidence:.2f}"


def _candidate(candidate: Candidate, mention: Mention) -> Point:
    notes = ["chosen"] * (candidate.entity == mention.own_link) + notes_on(candidate)
    reasons = tuple(f"{weight:+.1f} {reason}" for reason, weight in candidate.reasons)
    return Point(f"{abbreviated(candidate.entity)}: {', '.join(notes)}".rstrip(": "), reasons)


def _types(mention: Mention) -> Iterator[str]:
    if mention.types:
        yield _classes_listed(mention.types)
    if mention.own_types:
        yield f"Its own words name {_classes_listed(mention.own_types)}."
    if mention.category:
        yield f"Its category is “{mention.category}”."


def _with_remainder(points: list[Point], total: int) -> list[Point]:
    return points if len(points) == total else [*points, Point(f"And {total - len(points):,} more.")]


def _classes_listed(classes: Iterable[URIRef]) -> str:
    return ", ".join(map(abbreviated, classes))
