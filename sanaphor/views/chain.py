"""The steps that lead from one mention of a cluster to another."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from heapq import heappop, heappush
from itertools import count
from math import log
from typing import NamedTuple

from sanaphor.document import Action, Cluster, Constraint, Decision, Span

_COST_OF_A_STEP = 0.3
"""Added to each step's negative log probability, so that a short chain beats a slightly surer one."""


class Step(NamedTuple):
    """A link between two mentions: the model's, a rule's, a constraint's, or else the input's."""

    a: Span
    b: Span
    probability: float | None = None
    decision: Decision | None = None
    constraint: Constraint | None = None


def strongest_chain(
    cluster: Cluster,
    decisions: Iterable[Decision],
    constraints: Iterable[Constraint],
    start: Span,
    goal: Span,
) -> list[Step]:
    """Return the likeliest chain from `start` to `goal`, or an empty list if nothing connects them."""
    neighbours: dict[Span, list[tuple[Span, Step]]] = defaultdict(list)
    settled = (Step(constraint.a, constraint.b, constraint=constraint) for constraint in constraints)
    for step in (*settled, *_steps(cluster, decisions, (start, goal))):
        neighbours[step.a].append((step.b, step))
        neighbours[step.b].append((step.a, step))
    reached_by: dict[Span, Step | None] = {}
    order = count()
    frontier: list[tuple[float, int, Span, Step | None]] = [(0.0, next(order), goal, None)]
    while frontier and start not in reached_by:
        cost, _, span, last = heappop(frontier)
        if span not in reached_by:
            reached_by[span] = last
            for neighbour, step in neighbours[span]:
                further = cost + _COST_OF_A_STEP - log(step.probability or 1.0)
                heappush(frontier, (further, next(order), neighbour, step))
    chain, span = [], start
    while last := reached_by.get(span):
        chain.append(last)
        span = last.b if span == last.a else last.a
    return chain


def _steps(cluster: Cluster, decisions: Iterable[Decision], ends: tuple[Span, Span]) -> Iterator[Step]:
    inside = {mention.span for mention in cluster.mentions}
    for decision in decisions:
        if decision.action is not Action.SPLIT and {decision.a, decision.b} <= inside:
            yield Step(decision.a, decision.b, decision=decision)
    first_given: dict[str, Span] = {}
    # The chain's two ends come first, so that any mention of their given cluster is one step away.
    for mention in sorted(cluster.mentions, key=lambda mention: mention.span not in ends):
        if mention.given_cluster is not None:
            yield Step(first_given.setdefault(mention.given_cluster, mention.span), mention.span)
        for span, probability in mention.antecedents:
            if span in inside and probability > 0:
                yield Step(mention.span, span, probability)
