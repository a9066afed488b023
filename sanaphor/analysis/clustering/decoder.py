"""Build clusters person by person, and not pair by pair.

The names of one person, and the mentions that a constraint ties, are joined first. Then each other mention
chooses a whole cluster, in the order of the text. It sees all that the cluster holds, so one bad antecedent
cannot chain two people together.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from math import exp

from sanaphor.analysis.clustering.features import ChoiceFeatures, Features, anaphor_kind
from sanaphor.analysis.clustering.groups import Group, Groups, can_join
from sanaphor.analysis.clustering.weights import ClusteringWeights, clustering_weights, weighted_sum
from sanaphor.document import Constraint, Document, Kind, Mention, Span, changed
from sanaphor.english import subject_form
from sanaphor.given import spans_in_use
from sanaphor.names.person import parse_name

Observer = Callable[[Mention, str, list[list[Mention]], list[Features]], None]
"""Is told of each choice, for training: the mention, its kind, and each option's mentions and features."""

_KEPT_ANTECEDENTS = 5
_NEGLIGIBLE = 0.01
_LEAST_CHANCE = 1e-4


def with_clusters(
    document: Document, weights: ClusteringWeights | None = None, observer: Observer | None = None
) -> Document:
    """Cluster the mentions by their antecedents and the document's constraints.

    Mentions that share a cluster already stay together. A doubtful mention that joins no other is dropped.
    """
    decoder = _Decoder(document, weights or clustering_weights(document.model_folder), observer)
    # "You" waits, or it could take the person who turns out to say it: `"You won," she said`.
    order = sorted(
        range(len(decoder.mentions)), key=lambda index: subject_form(decoder.mentions[index]) == "you"
    )
    mentions = {index: decoder.placed(index) for index in order}
    groups = ([mentions[index] for index in group.members] for group in dict.fromkeys(decoder.groups.of))
    needed = spans_in_use(document)
    kept = (group for group in groups if len(group) > 1 or _is_sure(group[0]) or group[0].span in needed)
    return replace(document.grouped(kept), constraints=tuple(decoder.kept_constraints))


def _is_sure(mention: Mention) -> bool:
    """A person's full name is kept even where the corpora mark no mention, as after "is"."""
    return mention.likelihood > 0.5 or any(parse_name(person).is_full for person in mention.persons)


def _predicates(document: Document, mentions: Sequence[Mention]) -> Iterator[tuple[Span, Span]]:
    """Yield each predicate with its subject. What refers to "a poet" in "Ada is a poet" refers to Ada."""
    tokens = document.tokens
    with_copula = {token.head for token in tokens if token.relation == "cop"}
    heads = (
        (mention, tokens[mention.head or 0])
        for mention in mentions
        if mention.name or mention.category == "person"
    )
    subject_of = {token.head: mention for mention, token in heads if token.relation == "nsubj"}
    for mention in mentions:
        subject = subject_of.get(mention.head) if mention.head in with_copula and not mention.name else None
        if subject and subject.category == mention.category and subject.end <= mention.begin:
            yield mention.span, subject.span


class _Decoder:
    def __init__(self, document: Document, weights: ClusteringWeights, observer: Observer | None) -> None:
        self.mentions, self._weights, self._observer = document.mentions, weights, observer
        self._index_of = {mention.span: index for index, mention in enumerate(self.mentions)}
        self.groups = Groups(document, self.mentions)
        self._features = ChoiceFeatures(document, self.mentions, self.groups)
        self._subject_of = dict(_predicates(document, self.mentions))
        self._settled: set[int] = set()
        self._first_name_of: dict[str, int] = {}
        self.kept_constraints: list[Constraint] = []
        for constraint in document.constraints:
            if constraint.is_correction:
                self._obey(constraint)
        for cluster in document.clusters:
            first, *others = (self._index_of[mention.span] for mention in cluster.mentions)
            for other in others:
                self._join(first, other)
        self._join_names()
        for constraint in sorted(document.constraints, key=lambda constraint: not constraint.together):
            if not constraint.is_correction:
                self._obey(constraint)
        self._part_possessors(document)

    def _join(self, a: int, b: int) -> bool:
        if can := can_join(self.groups.of[a], self.groups.of[b]):
            self.groups.join(self.groups.of[a], self.groups.of[b])
        return can

    def _obey(self, constraint: Constraint) -> None:
        """Apply a constraint, unless it contradicts the earlier ones. A correction always holds."""
        a, b = self._index_of.get(constraint.a), self._index_of.get(constraint.b)
        if a is None or b is None:
            return
        if not constraint.together:
            self.groups.keep_apart(a, b)
        elif constraint.is_correction:
            self.groups.join(self.groups.of[a], self.groups.of[b])
        elif self._join(a, b):
            self._settled.add(a)
        if (self.groups.of[a] is self.groups.of[b]) == constraint.together:
            self.kept_constraints.append(constraint)

    def _join_names(self) -> None:
        for index, mention in enumerate(self.mentions):
            if len(mention.persons) == 1:
                first = self._first_name_of.setdefault(mention.persons[0], index)
                if first != index and self._join(first, index):
                    reason = f"both are names of {mention.persons[0]}"
                    self.kept_constraints.append(
                        Constraint(mention.span, self.mentions[first].span, True, reason)
                    )

    def _part_possessors(self, document: Document) -> None:
        """Nobody is their own wife or lawyer."""
        at_head = {mention.head: index for index, mention in enumerate(self.mentions)}
        for index, mention in enumerate(self.mentions):
            token = document.tokens[mention.head or 0]
            owned = at_head.get(token.head) if token.relation == "nmod:poss" else None
            if owned is not None and self.mentions[owned].category == "person":
                self.groups.keep_apart(index, owned)

    def placed(self, index: int) -> Mention:
        """Put a mention in its cluster, and return it with its antecedents' revised probabilities."""
        mention, own = self.mentions[index], self.groups.of[index]
        if index in self._settled:
            mention = changed(mention, antecedents=())
        elif mention.antecedents or len(own.persons) > 1:
            meant = ((self._subject_of.get(span, span), chance) for span, chance in mention.antecedents)
            antecedents = [
                (self._index_of.get(span), span, chance) for span, chance in meant if span != mention.span
            ]
            options = [(self.groups.of[j], span, chance) for j, span, chance in antecedents if j is not None]
            alone = 1 - sum(chance for _, _, chance in options)
            # In '"I agree," she said', that "she" is the "I" says nothing of who she is.
            if own.counts[Kind.PRONOUN] == len(own.members):
                options = [option for option in options if option[0] is not own]
            network = self._network_chances(own, alone, [(group, chance) for group, _, chance in options])
            chances = self._revised(index, own, network)
            revised = (
                (span, chance * chances[group] / network[group])
                for group, span, chance in options
                if group in chances
            )
            likely = sorted((pair for pair in revised if pair[1] > _NEGLIGIBLE), key=lambda pair: -pair[1])
            mention = changed(mention, antecedents=tuple(likely[:_KEPT_ANTECEDENTS]))
            own = self.groups.join(own, max(chances, key=chances.__getitem__))
        own.latest = max(own.latest, index)
        return mention

    def _network_chances(
        self, own: Group, alone: float, options: Sequence[tuple[Group, float]]
    ) -> dict[Group, float]:
        """Add up the network's probabilities for each group that the mention could join, or stay in."""
        chances: dict[Group, float] = defaultdict(float)
        chances[own] = max(alone, _LEAST_CHANCE)
        for group, chance in options:
            chances[group] += chance
        possible = {group: chance for group, chance in chances.items() if can_join(own, group)}
        if len(own.persons) < 2:
            return possible
        # A name that several people share must mean one of them.
        bearers = (
            self.groups.of[self._first_name_of[p]] for p in sorted(own.persons) if p in self._first_name_of
        )
        return {
            group: possible.get(group, _LEAST_CHANCE) for group in bearers if can_join(own, group)
        } or possible

    def _revised(self, index: int, own: Group, network: dict[Group, float]) -> dict[Group, float]:
        odds = list(network.values())
        if len(network) > 1 and (kind := anaphor_kind(self.mentions[index])):
            rows = self._features.rows(index, own, network)
            odds = [exp(weighted_sum(row, self._weights.choices[kind])) for row in rows]
            if self._observer:
                options = [[self.mentions[m] for m in group.members if m != index] for group in network]
                self._observer(self.mentions[index], kind, options, rows)
        total = sum(odds)
        return {group: value / total for group, value in zip(network, odds, strict=True)}
