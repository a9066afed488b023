"""The analysis of SANAPHOR's sections 4.3 to 4.6, on Dcoref's clusters for WikiCoref."""

import argparse
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from math import comb
from pathlib import Path

from rdflib import URIRef

import sanaphor
from benchmarks.responses import conll, print_row, tallies
from sanaphor import Document, Sanaphor
from sanaphor.document import Cluster, Entity, Kind, LinkSource, Mention, Span
from sanaphor.evaluation.coreference import Counts, pooled
from sanaphor.knowledge.linkers import Linker, linker_named
from training.data import DATA, documents
from training.main_concept_examples import moved

Numbers = dict[Span, int]
_RULES = ("paper", "default")
_SCOPES: dict[str, Callable[[Sequence[Mention]], bool]] = {
    "All": lambda mentions: True,
    "Noun-only": lambda mentions: all(mention.kind is not Kind.PRONOUN for mention in mentions),
}


class Article:
    """One article: the key, Dcoref's clusters, and what the rules made of them."""

    def __init__(self, key: Document, result: Document) -> None:
        self.gold, self.after = _numbers(key.clusters), _numbers(result.clusters)
        given = defaultdict(list)
        for mention in (mention for mention in result.mentions if mention.given):
            given[mention.given_cluster or mention.span].append(mention)
        self.given = [Cluster(tuple(mentions)) for mentions in given.values()]
        self.before = _numbers(self.given)
        self.result = [Cluster(tuple(m for m in c.mentions if m.given)) for c in result.clusters]

    def needed_changes(self) -> Iterator[tuple[Cluster, bool, bool]]:
        """Yield each given cluster, whether the key splits it, and whether the key joins it to another."""
        chains = [{self.gold[m.span] for m in c.mentions if m.span in self.gold} for c in self.given]
        holders = Counter(chain for own in chains for chain in own)
        for cluster, own in zip(self.given, chains, strict=True):
            yield cluster, len(own) > 1, any(holders[chain] > 1 for chain in own)

    def changed(self, action: str) -> Iterator[Cluster]:
        """Yield the given clusters that were split, or the resulting ones that join several."""
        clusters, other_side = (self.given, self.after) if action == "Split" else (self.result, self.before)
        for cluster in clusters:
            if _links(cluster) and len({other_side[mention.span] for mention in cluster.mentions}) > 1:
                yield cluster

    def pairs(self, cluster: Cluster, side: Numbers) -> Counts:
        """Count the right pairs among those of the cluster's mentions that the key has too."""
        spans = [mention.span for mention in cluster.mentions if mention.span in self.gold]
        right = _equal_pairs((self.gold[span], side[span]) for span in spans)
        return Counts(
            right, _equal_pairs(map(self.gold.get, spans)), right, _equal_pairs(map(side.get, spans))
        )


def _numbers(clusters: Iterable[Cluster]) -> Numbers:
    return {mention.span: number for number, cluster in enumerate(clusters) for mention in cluster.mentions}


def _links(cluster: Cluster) -> set[URIRef]:
    return {mention.own_link for mention in cluster.mentions if mention.own_link}


def _equal_pairs(labels: Iterable[Hashable]) -> int:
    return sum(comb(count, 2) for count in Counter(labels).values())


def print_counts(articles: Sequence[Article]) -> None:
    print_row("Section 4.3", "Clusters", "To split", "To merge")
    for scope, is_in_scope in _SCOPES.items():
        rows = [
            needs for article in articles for c, *needs in article.needed_changes() if is_in_scope(c.mentions)
        ]
        print_row(scope, len(rows), *map(sum, zip(*rows, strict=True)))


def print_table_1(rules: str, articles: Sequence[Article]) -> None:
    for scope, is_in_scope in _SCOPES.items():
        counts = Counter(min(len(_links(c)), 3) for a in articles for c in a.given if is_in_scope(c.mentions))
        print_row(f"`{rules}`", scope, *(counts[links] for links in range(4)))


def print_table_2(rules: str, articles: Sequence[Article]) -> None:
    for action in ("Split", "Merge"):
        for scope, is_in_scope in _SCOPES.items():
            changed = [(a, c) for a in articles for c in a.changed(action) if is_in_scope(c.mentions)]
            sides = ([a.pairs(c, a.after) for a, c in changed], [a.pairs(c, a.before) for a, c in changed])
            scores = (sum(side, Counts()).score for side in sides)
            cells = (f"{s.precision:.2f} / {s.recall:.2f} / {s.f1:.2f}" for s in scores)
            print_row(f"`{rules}`", action, scope, len(changed), *cells)


def gold_linker(rules: str, keys: Iterable[Document]) -> Linker:
    """Links each name that the annotators marked to their Freebase topic, and links nothing else."""
    topics = {}
    for key in keys:
        (project,) = sanaphor.read(*(DATA / "wikicoref" / "mmax2" / key.id.replace(" ", "_")).glob("*.mmax"))
        names = {m.span: m.own_link for m in project.mentions if m.own_link and m.kind is Kind.NAME}
        topics[key.id] = moved(names, project, key.text)
    typer = linker_named(rules)

    def link(document: Document) -> Document:
        own = topics[document.id]

        def linked(mention: Mention) -> Mention:
            topic = own.get(mention.span)
            return replace(
                mention, own_link=topic, own_confidence=1.0, link_source=topic and LinkSource.LINKER
            )

        entities = {**document.facts.entities, **{topic: Entity(topic) for topic in own.values()}}
        return replace(typer(document).map_mentions(linked), facts=replace(document.facts, entities=entities))

    return link


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kb", type=Path, help="a store, in place of the starter KB")
    kb = parser.parse_args().kb
    keys, inputs = (sorted(documents(f"wikicoref/{n}.conll"), key=lambda d: d.id) for n in ("key", "dcoref"))

    def results(rules: str, linker: Linker | None = None) -> list[Document]:
        with Sanaphor(kb=kb, rules=rules, linker=linker) as nlp:
            return list(nlp.annotate_many(inputs))

    ours = {rules: results(rules) for rules in _RULES}
    articles = {rules: list(map(Article, keys, ours[rules])) for rules in _RULES}
    print_counts(articles["paper"])
    print_row("Table 1", "Clusters", "No link", "One", "Two", "More")
    for rules in _RULES:
        print_table_1(rules, articles[rules])
    print_row("Table 2", "Action", "Clusters", "Changed", "After: P / R / F1", "Dcoref")
    for rules in _RULES:
        print_table_2(rules, articles[rules])
    print_row("Section 4.6", "Links", "BLANC", "CoNLL")
    for rules in _RULES:
        for links, responses in (("Ours", ours[rules]), ("Gold", results(rules, gold_linker(rules, keys)))):
            counted = tallies(keys, responses)
            print_row(f"`{rules}`", links, f"{pooled(counted).blanc.f1:.2f}", conll(counted))


if __name__ == "__main__":
    main()
