"""What the input gave, as against what the pipeline adds."""

from dataclasses import replace

from sanaphor.document import Document, LinkSource, Mention, Span


def as_given(document: Document, recluster: bool) -> Document:
    """Return the document with nothing that an earlier run added.

    In a document that we did not annotate, every mention counts as given. `recluster` drops the given
    clusters, and of their mentions keeps those that came with a link.
    """
    found_afresh = (LinkSource.LINKER, LinkSource.HYPERLINK) if document.hyperlinks else (LinkSource.LINKER,)
    groups: dict[object, list[Mention]] = {}
    for number, cluster in enumerate(document.clusters):
        for mention in cluster.mentions:
            if not mention.given and document.versions is None:
                label = f"#{number}" if len(cluster.mentions) > 1 else None
                mention = replace(mention, given=True, given_cluster=label)
            has_link = mention.own_link and mention.link_source not in found_afresh
            if not mention.given or (recluster and not has_link):
                continue
            if not has_link:
                mention = replace(
                    mention, entity=None, types=(), confidence=None, own_link=None, link_source=None
                )
            if recluster:
                mention = replace(mention, given_cluster=None)
            groups.setdefault(mention.given_cluster or mention.span, []).append(mention)
    if document.versions and not document.token_source:
        document = replace(document, tokens=())
    return replace(document.grouped(groups.values()), decisions=(), main_concept=None)


def only_given(document: Document, *, and_missed: bool) -> Document:
    """Drop the front end's mentions, perhaps keeping one for each name or date that the input missed."""
    mentions = document.mentions
    taken = {_core(mention) for mention in mentions if mention.given and not mention.inside_name}
    missed: dict[object, Mention] = {}
    for mention in sorted(mentions, key=lambda mention: -mention.likelihood) if and_missed else ():
        core = _core(mention)
        if core is not None and core not in taken and mention.likelihood > 0.5 and not mention.given:
            missed.setdefault(core, mention)
    kept = (cluster.mentions for cluster in document.clusters if cluster.mentions[0].given)
    return document.grouped([*kept, *([mention] for mention in missed.values())])


def _core(mention: Mention) -> Span | int | None:
    """What two drawings of one name or one date have in common."""
    return mention.name or (mention.head if mention.category == "time" else None)
