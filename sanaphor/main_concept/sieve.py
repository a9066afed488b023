"""Gather the main concept's mentions into one cluster, before any rule runs (thesis, section 4.5.4)."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from sanaphor.document import Action, Decision, Document, LinkSource, MainConcept, Mention, Span, text_order
from sanaphor.main_concept.classifier import Classifier
from sanaphor.main_concept.features import Features, features, shortlist
from sanaphor.main_concept.strings import spelled
from sanaphor.main_concept.triples import personal_pronoun

_MOST_REASONS = 2


class Verdict(NamedTuple):
    mention: Mention
    features: Features
    score: float


def candidates(document: Document, concept: MainConcept, method: str) -> list[Mention]:
    """Every mention, held or spare, unless a hyperlink or the input links its head to something else."""
    mentions = sorted((*document.mentions, *document.spare_mentions), key=text_order)
    taken = {
        mention.head
        for mention in mentions
        if mention.own_link not in (None, concept.entity) and mention.link_source is not LinkSource.LINKER
    }
    mentions = [mention for mention in mentions if mention.head not in taken]
    return shortlist(document, concept, mentions) if method == "default" else mentions


def sieve(document: Document, concept: MainConcept, classifier: Classifier) -> Document:
    asked = candidates(document, concept, classifier.method)
    return with_main_cluster(
        document, concept, classifier, asked, features(document, concept, asked, classifier.method)
    )


def with_main_cluster(
    document: Document,
    concept: MainConcept,
    classifier: Classifier,
    mentions: Sequence[Mention],
    rows: Sequence[Features],
) -> Document:
    """The accepted mentions leave their clusters for one of their own. What they leave stays together."""
    accepted = accepted_of(concept, classifier, mentions, rows)
    if not accepted:
        return marked_by_name(document, concept)
    main = {verdict.mention.span: verdict for verdict in accepted}
    heads = {(verdict.mention.head, verdict.mention.coordinated) for verdict in accepted}

    def stays(mention: Mention) -> bool:
        is_redrawn = (mention.head, mention.coordinated) in heads and not mention.given
        return mention.span not in main and not is_redrawn

    rest = ([mention for mention in cluster.mentions if stays(mention)] for cluster in document.clusters)
    return replace(
        document.grouped([*rest, (verdict.mention for verdict in accepted)]),
        decisions=tuple(_decisions(document, classifier, main)),
        main_concept=replace(concept, first_mention=accepted[0].mention.span),
    )


def accepted_of(
    concept: MainConcept, classifier: Classifier, mentions: Sequence[Mention], rows: Sequence[Features]
) -> list[Verdict]:
    """In the order of the text. Of spans that overlap, pronouns aside, only the best is accepted.

    Our default takes the subject of the defining sentence whatever its score.
    """
    sure = concept.first_mention if classifier.method == "default" else None
    verdicts = (
        Verdict(m, row, math.inf if m.span == sure else classifier.score(m, row))
        for m, row in zip(mentions, rows, strict=True)
    )
    pronouns: list[Verdict] = []
    others: list[Verdict] = []
    for verdict in sorted((v for v in verdicts if v.score > 0), key=lambda v: text_order(v.mention)):
        if personal_pronoun(verdict.mention):
            pronouns.append(verdict)
        elif not others or others[-1].mention.end <= verdict.mention.begin:
            others.append(verdict)
        elif verdict.score > others[-1].score:
            others[-1] = verdict
    return sorted(pronouns + others, key=lambda verdict: text_order(verdict.mention))


def _decisions(
    document: Document, classifier: Classifier, main: Mapping[Span, Verdict]
) -> Iterator[Decision]:
    """A split for each cluster that the sieve cut, and a merge for each that brought mentions."""
    rule, first = f"{classifier.method}/main-concept", next(iter(main))
    groups = [[mention.span for mention in cluster.mentions] for cluster in document.clusters]
    held = {span for group in groups for span in group}
    for group in [*groups, *([span] for span in main if span not in held)]:
        if not (taken := [span for span in group if span in main]):
            continue
        evidence = _evidence(classifier, main[taken[0]])
        if len(taken) < len(group):
            yield Decision(Action.SPLIT, rule, taken[0], taken[0], evidence)
        if first not in taken:
            yield Decision(Action.MERGE, rule, taken[0], first, evidence)


def _evidence(classifier: Classifier, verdict: Verdict) -> str:
    terms = classifier.terms(verdict.mention, verdict.features)
    weightiest = sorted(terms, key=lambda name: (-terms[name], name))[:_MOST_REASONS]
    return f"it is the main concept ({'; '.join(weightiest)})"


def marked_by_name(document: Document, concept: MainConcept) -> Document:
    """Change no cluster: the main one is the largest that uses one of the concept's names."""
    names = set(map(spelled, concept.names))
    named = (c for c in document.clusters if any(spelled(m.text) in names for m in c.mentions))
    largest = max(named, key=lambda cluster: len(cluster.mentions), default=None)
    first = largest.mentions[0].span if largest else None
    return replace(document, main_concept=replace(concept, first_mention=first))
