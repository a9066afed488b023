"""Run the rules on a document, in three phases: split, attach and merge."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace

import pyoxigraph as ox

from sanaphor.document import Action, Decision, Document, Kind, LinkSource, Mention
from sanaphor.english import personal_name, stated_gender
from sanaphor.given import corrected_spans, spans_in_use
from sanaphor.reasoning.graph import WorkingGraph
from sanaphor.reasoning.partition import Partition
from sanaphor.reasoning.properties import PROPERTIES
from sanaphor.reasoning.rules import Rule, RuleSet, needs

Statements = Callable[[Collection[str], Collection[str]], list[ox.Quad]]
Proposal = tuple[Rule, int, int, str]

_FACT_HOPS = 2
_MOST_PARTS = 8


def without_unused_descriptions(document: Document, rule_set: RuleSet) -> Document:
    """Drop the lone descriptions that no rule says it uses. They are half of all mentions, and cost time."""
    properties = [PROPERTIES[term] for term in rule_set.lone_description_terms]

    def is_used(m: Mention) -> bool:
        is_kept = m.given or m.link_source or m.kind is not Kind.DESCRIPTION or m.span in needed
        return bool(is_kept) or any(values(document, m) for values in properties)

    needed = spans_in_use(document)
    kept = (c for c in document.clusters if len(c.mentions) > 1 or is_used(c.mentions[0]))
    return replace(document, clusters=tuple(kept))


def apply_rules(document: Document, rule_set: RuleSet, statements: Statements) -> Document:
    """Change the clusters, and record each decision. `statements` fetches KB triples for a user's rules."""
    mentions = document.mentions
    if not rule_set.rules or len(mentions) < 2:
        return document
    number_of = {m.span: number for number, cluster in enumerate(document.clusters) for m in cluster.mentions}
    main = document.main_cluster
    locked = number_of[main.mentions[0].span] if main else None
    corrected = {number_of[span] for span in corrected_spans(document) if span in number_of}
    partition = Partition([number_of[mention.span] for mention in mentions], locked, corrected)
    graph = WorkingGraph(document, mentions, rule_set.terms)
    graph.load_kb_facts()
    graph.set_clusters(partition.cluster_of)
    subjects = {str(mention.own_link) for mention in mentions if mention.own_link}
    for _ in range(_FACT_HOPS if rule_set.user_iris else 0):
        quads = statements(subjects, rule_set.user_iris)
        graph.add(quads)
        subjects = {quad.object.value for quad in quads if isinstance(quad.object, ox.NamedNode)}
    decisions = tuple(
        Decision(rule.action, rule.name, mentions[a].span, mentions[b].span, evidence)
        for rule, a, b, evidence in _changes(document, rule_set, graph, partition)
    )
    if not decisions:
        return document
    groups = ([mentions[index] for index in members] for members in partition.members.values())
    return replace(document.grouped(groups), decisions=(*document.decisions, *decisions))


def _changes(
    document: Document, rule_set: RuleSet, graph: WorkingGraph, partition: Partition
) -> Iterator[Proposal]:
    """Apply the proposals of every rule, and yield those that changed something."""

    def phase(action: Action) -> list[Rule]:
        for derivation in rule_set.derivations[action]:
            if graph.has_triples(needs(derivation)):
                graph.update(derivation)
        return [rule for rule in rule_set.rules if rule.action is action]

    rules = phase(Action.SPLIT)
    has_pairs = len(partition.members) < len(partition.cluster_of)
    splits = [proposal for rule in rules if has_pairs for proposal in _proposals(rule, graph)]
    parted = partition.split((a, b) for _, a, b, _ in splits)
    for proposal in splits:
        if proposal[1:3] in parted:
            parted.remove(proposal[1:3])
            yield proposal
    if splits:
        graph.note_splits(partition.former_cluster_of, partition.left_over)
        graph.set_clusters(partition.cluster_of)
    index_of = {mention.span: index for index, mention in enumerate(document.mentions)}
    for constraint in document.constraints:
        if (
            constraint.is_correction
            and not constraint.together
            and {constraint.a, constraint.b} <= index_of.keys()
        ):
            partition.keep_apart(index_of[constraint.a], index_of[constraint.b])
    for rule in phase(Action.ATTACH):
        yield from _joins(rule, graph, partition)
    if partition.former_cluster_of:
        _place_the_rest(partition)
        graph.set_clusters(partition.cluster_of)
    for trait in _traits(document, graph):
        partition.note_trait(*trait)
    for rule in phase(Action.MERGE):
        yield from _joins(rule, graph, partition)


def _traits(document: Document, graph: WorkingGraph) -> Iterator[tuple[int, str, str]]:
    """Yield the mentions that say which entity, person or gender their cluster is."""
    yield from ((index, "entity", entity) for index, entity in graph.trusted_entities().items())
    for index, mention in enumerate(document.mentions):
        if mention.link_source is LinkSource.CORRECTION:
            yield index, "corrected link", mention.own_link or ""
        if len(mention.persons) == 1:
            yield index, "person", mention.persons[0]
            yield index, "surname", personal_name(document, mention).words[-1]
        if mention.name and (gender := stated_gender(document, mention)):
            yield index, "gender", gender


def _are_two_things(partition: Partition, a: int, b: int) -> bool:
    """Two names of people are two people, unless the KB knows one as another name, such as a pen name."""
    entity, person, surname, gender = (
        partition.shares_trait(a, b, name) for name in ("entity", "person", "surname", "gender")
    )
    return False in (entity, gender) or (person is False and (not entity or bool(surname)))


def _joins(rule: Rule, graph: WorkingGraph, partition: Partition) -> Iterator[Proposal]:
    """Join each ?a to the first of its proposed partners that no earlier split forbids."""
    joined: set[int] = set()
    for proposal in _proposals(rule, graph):
        _, a, b, _ = proposal
        # A left-over mention that has found its part may still bring in one that has not.
        are_placed = a in partition.left_over and partition.is_placed(a) and partition.is_placed(b)
        is_settled = rule.action is Action.ATTACH and are_placed
        # Our rules must not join two things by a chain of merges. A user's rule may.
        is_refused = partition.shares_trait(a, b, "corrected link") is False or (
            not rule.is_from_user and _are_two_things(partition, a, b)
        )
        if a in joined or is_settled or is_refused:
            continue
        if partition.cluster_of[a] == partition.cluster_of[b]:
            joined.add(a)
        elif partition.join(a, b):
            joined.add(a)
            yield proposal
    if joined:
        graph.set_clusters(partition.cluster_of)


def _place_the_rest(partition: Partition) -> None:
    """Put each mention of a split cluster with the one before it, or else with a part that may have it."""
    parts: dict[int, list[int]] = defaultdict(list)
    mentions = sorted(partition.former_cluster_of.items())
    for mention, former in mentions:
        if partition.is_placed(mention) and mention not in partition.left_over:
            parts[former].append(mention)
    latest = {former: anchors[0] for former, anchors in parts.items()}
    for mention, former in mentions:
        if not partition.is_placed(mention):
            partition.join(mention, latest[former])
        elif mention not in partition.left_over:
            for other in (latest[former], *parts[former][:_MOST_PARTS]):
                partition.join(mention, other)
        latest[former] = mention


def _proposals(rule: Rule, graph: WorkingGraph) -> list[Proposal]:
    if not graph.has_triples(needs(rule.sparql)):
        return []
    try:
        rows = graph.proposals(rule.sparql)
    except ValueError as error:
        raise ValueError(f"the rule {rule.name}: {error}") from None
    # With no ORDER BY, rows come in an order that may change from run to run.
    return [(rule, *row) for row in (rows if rule.is_ordered else sorted(rows))]
