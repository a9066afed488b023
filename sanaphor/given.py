"""Tell the mentions, clusters and links that the input gave from those that the pipeline added."""

from dataclasses import replace

from sanaphor.document import Document, LinkSource, Mention, Span


def as_given(document: Document, recluster: bool) -> Document:
    """Return the document with nothing that an earlier run added.

    In a document that we did not annotate, every mention counts as given. `recluster` drops the given
    clusters, and of their mentions keeps those that came with a link.
    """
    recomputed = {LinkSource.LINKER}
    if document.hyperlinks:
        recomputed.add(LinkSource.HYPERLINK)
    if document.versions:
        # A correction is applied anew, so that one which was undone leaves nothing behind.
        recomputed.add(LinkSource.CORRECTION)
    groups: dict[object, list[Mention]] = {}
    for number, cluster in enumerate(document.clusters):
        for mention in cluster.mentions:
            if not mention.given and document.versions is None:
                label = f"#{number}" if len(cluster.mentions) > 1 else None
                mention = replace(mention, given=True, given_cluster=label)
            has_link = mention.own_link and mention.link_source not in recomputed
            if not mention.given or (recluster and not has_link):
                continue
            if not has_link:
                mention = replace(
                    mention, entity=None, types=(), confidence=None, own_link=None, link_source=None
                )
            if recluster:
                mention = replace(mention, given_cluster=None)
            mention = replace(mention, cluster_confidence=None, roles=(), antecedents=(), persons=())
            groups.setdefault(mention.given_cluster or mention.span, []).append(mention)
    if document.versions and not document.token_source:
        document = replace(document, tokens=())
    return replace(
        document.grouped(groups.values()), decisions=(), main_concept=None, speech=(), constraints=()
    )


def only_given(document: Document, *, add_missed_names: bool) -> Document:
    """Drop the front end's mentions, except perhaps one for each name or date that the input missed."""
    mentions = document.mentions
    taken = {_name_or_date(mention) for mention in mentions if mention.given and not mention.inside_name}
    missed: dict[object, Mention] = {}
    for mention in sorted(mentions, key=lambda mention: -mention.likelihood) if add_missed_names else ():
        key = _name_or_date(mention)
        if key is not None and key not in taken and mention.likelihood > 0.5 and not mention.given:
            missed.setdefault(key, mention)
    corrected = corrected_spans(document)
    kept = (c.mentions for c in document.clusters if c.mentions[0].given or c.mentions[0].span in corrected)
    return document.grouped(
        [*kept, *([mention] for mention in missed.values() if mention.span not in corrected)]
    )


def corrected_spans(document: Document) -> set[Span]:
    """Return the spans of the mentions whose cluster or link a user has corrected."""
    spans = {span for c in document.constraints if c.is_correction for span in (c.a, c.b)}
    return spans | {
        m.span for c in document.clusters for m in c.mentions if m.link_source is LinkSource.CORRECTION
    }


def spans_in_use(document: Document) -> set[Span]:
    """Return the spans of the mentions that stay even if they are alone: speakers, and corrected ones."""
    return corrected_spans(document) | {speech.speaker for speech in document.speech if speech.speaker}


def _name_or_date(mention: Mention) -> Span | int | None:
    """Return a key that all spans around one name, or around one date, have in common."""
    return mention.name or (mention.head if mention.category == "time" else None)
