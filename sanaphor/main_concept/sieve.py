"""Gather the main concept's mentions into one cluster, before any rule runs (thesis, section 4.5.4)."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from sanaphor.document import Action, Decision, Document, LinkSource, MainConcept, Mention, Span, text_order
from sanaphor.english import personal_pronoun
from sanaphor.main_concept.classifier import Classifier, classifier_name, load_classifier
from sanaphor.main_concept.features import Features, Method, features, shortlist
from sanaphor.main_concept.one_entity import as_one_entity
from sanaphor.main_concept.strings import normalized

_MOST_REASONS = 2
_LISTING = re.compile(r"(Lists?|Glossary|Outline|Timeline)[ _]of[ _]")


class ScoredMention(NamedTuple):
    mention: Mention
    features: Features
    score: float


def candidates(document: Document, concept: MainConcept, method: Method) -> list[Mention]:
    """Return the mentions to classify: not those whose head a hyperlink or the input links elsewhere."""
    mentions = document.found_mentions
    taken = {
        mention.head
        for mention in mentions
        if mention.own_link not in (None, concept.entity) and mention.link_source is not LinkSource.LINKER
    }
    mentions = [mention for mention in mentions if mention.head not in taken]
    if not method.has_our_additions:
        return mentions
    # The rivers in "List of rivers of Peru" are not the list, though they have the words of its title.
    if listing := _LISTING.match(document.title):
        mentions = [m for m in mentions if document.word(m.head or 0).lower() == listing[1].lower()]
    return shortlist(document, concept, mentions)


def sieve(document: Document, concept: MainConcept, method: Method) -> Document:
    """Classify the candidates, and make one cluster of those that are accepted."""
    classifier = load_classifier(document.model_folder, classifier_name(method, document))
    mentions = candidates(document, concept, method)
    rows = features(document, concept, mentions, method)
    return with_main_cluster(document, concept, classifier, mentions, rows)


def with_main_cluster(
    document: Document,
    concept: MainConcept,
    classifier: Classifier,
    mentions: Sequence[Mention],
    rows: Sequence[Features],
) -> Document:
    """Move the accepted mentions into a new cluster. The rest of each old cluster stays together."""
    accepted = accepted_mentions(concept, classifier, mentions, rows)
    if accepted and classifier.method.has_our_additions:
        by_span = {scored.mention.span: scored for scored in accepted}
        mended = as_one_entity(document, concept, [scored.mention for scored in accepted])
        accepted = [by_span.get(m.span) or ScoredMention(m, {}, math.inf) for m in mended]
    if not accepted:
        return marked_by_name(document, concept)
    main = {scored.mention.span: scored for scored in accepted}
    heads = {(scored.mention.head, scored.mention.coordinated) for scored in accepted}

    def stays(mention: Mention) -> bool:
        is_variant = (mention.head, mention.coordinated) in heads and not mention.given
        return mention.span not in main and not is_variant

    rest = ([mention for mention in cluster.mentions if stays(mention)] for cluster in document.clusters)
    return replace(
        document.grouped([*rest, (scored.mention for scored in accepted)]),
        decisions=tuple(_decisions(document, classifier, main)),
        main_concept=replace(concept, first_mention=accepted[0].mention.span),
    )


def accepted_mentions(
    concept: MainConcept, classifier: Classifier, mentions: Sequence[Mention], rows: Sequence[Features]
) -> list[ScoredMention]:
    """Return the mentions that score above 0, in order. Of overlapping non-pronouns, the best is kept.

    Our method accepts the subject of the defining sentence whatever its score.
    """
    subject = concept.first_mention if classifier.method.has_our_additions else None
    all_scored = (
        ScoredMention(m, row, math.inf if m.span == subject else classifier.score(m, row))
        for m, row in zip(mentions, rows, strict=True)
    )
    pronouns: list[ScoredMention] = []
    others: list[ScoredMention] = []
    for scored in sorted((v for v in all_scored if v.score > 0), key=lambda v: text_order(v.mention)):
        if personal_pronoun(scored.mention):
            pronouns.append(scored)
        elif not others or others[-1].mention.end <= scored.mention.begin:
            others.append(scored)
        elif scored.score > others[-1].score:
            others[-1] = scored
    return sorted(pronouns + others, key=lambda scored: text_order(scored.mention))


def _decisions(
    document: Document, classifier: Classifier, main: Mapping[Span, ScoredMention]
) -> Iterator[Decision]:
    """Yield a split for each cluster that the sieve cut, and a merge for each that it took mentions from."""
    rule, first = f"{classifier.method.name}/main-concept", next(iter(main))
    groups = [[mention.span for mention in cluster.mentions] for cluster in document.clusters]
    clustered = {span for group in groups for span in group}
    for group in [*groups, *([span] for span in main if span not in clustered)]:
        if not (taken := [span for span in group if span in main]):
            continue
        evidence = _evidence(classifier, main[taken[0]])
        if len(taken) < len(group):
            yield Decision(Action.SPLIT, rule, taken[0], taken[0], evidence)
        if first not in taken:
            yield Decision(Action.MERGE, rule, taken[0], first, evidence)


def _evidence(classifier: Classifier, scored: ScoredMention) -> str:
    terms = classifier.terms(scored.mention, scored.features)
    strongest = sorted(terms, key=lambda name: (-terms[name], name))[:_MOST_REASONS]
    return f"it is the main concept ({'; '.join(strongest) if scored.features else 'by its name'})"


def marked_by_name(document: Document, concept: MainConcept) -> Document:
    """Mark the largest cluster that uses one of the concept's names as the main one, and change none."""
    names = set(map(normalized, concept.names))
    named = (c for c in document.clusters if any(normalized(m.text) in names for m in c.mentions))
    largest = max(named, key=lambda cluster: len(cluster.mentions), default=None)
    first = largest.mentions[0].span if largest else None
    return replace(document, main_concept=replace(concept, first_mention=first))
