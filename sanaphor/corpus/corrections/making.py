"""Turns what a user asks for into a correction, or says why it cannot be done."""

import re
from collections.abc import Sequence
from dataclasses import replace
from enum import Enum
from typing import TypedDict, Unpack

from sanaphor.corpus.corrections.contradictions import refuse
from sanaphor.corpus.directory import Directory, Who, expanded
from sanaphor.corpus.explaining import parting_corrections
from sanaphor.corpus.identities.summaries import OWN_IDENTITIES
from sanaphor.corpus.profile import Identity
from sanaphor.corrected import is_refused
from sanaphor.correction import Correction, CorrectionKind, Place
from sanaphor.document import Document, Mention
from sanaphor.names.person import may_be_same_person, parse_name
from sanaphor.rdf.iris import valid_iri
from sanaphor.views.references import MentionReference, mention_at

_MOST_ANCHORS = 40
"""How many of an identity's mentions a correction names, so that it outlives the removal of documents."""
_LONGEST_LABEL = 500
_IRI = re.compile(r"[a-z][a-z0-9+.-]*:\S+")


class _Missing(Enum):
    VALUE = 0


class Choice(TypedDict, total=False):
    """What is wrong with a mention. Exactly one of these is given."""

    entity: Who | None
    together: MentionReference
    apart: MentionReference
    no_mention: bool
    someone_else: bool


def of_mention(
    document: Document, reference: MentionReference, directory: Directory | None, **choice: Unpack[Choice]
) -> Correction:
    """Return the correction of one mention. `directory` is None for a document that is not stored."""
    if unknown := choice.keys() - Choice.__annotations__.keys():
        raise TypeError(
            f"there is no correction {min(unknown)!r}; choose one of {', '.join(Choice.__annotations__)}"
        )
    if sum(value is not False for value in choice.values()) != 1:
        raise ValueError(f"give one correction at a time: one of {', '.join(Choice.__annotations__)}")
    mention = mention_at(document, reference)

    def place(of: Mention) -> tuple[Place]:
        return (Place.of(document.text, of.span, document.iri or "" if directory else ""),)

    if choice.get("no_mention"):
        return Correction(CorrectionKind.NO_MENTION, place(mention))
    if pair := choice.get("together") or choice.get("apart"):
        if (other := mention_at(document, pair)) == mention:
            raise ValueError(f"“{mention.text}” is named twice; name two different mentions")
        kind = CorrectionKind.TOGETHER if choice.get("together") else CorrectionKind.APART
        return Correction(kind, place(mention), place(other))
    who = choice.get("entity", _Missing.VALUE)
    if who is None:
        return Correction(CorrectionKind.NO_LINK, place(mention))
    if directory is None:
        if isinstance(who, _Missing):
            raise ValueError("only a stored document has identities; store it first")
        return Correction(CorrectionKind.LINK, place(mention), entity=entity_iri(who))
    spans = next([m.span for m in c.mentions] for c in document.clusters if mention in c.mentions)
    identities = directory.in_document(str(document.iri))

    def elsewhere(identity: Identity | None) -> tuple[Place, ...]:
        places = directory.places(identity, _MOST_ANCHORS) if identity else ()
        return tuple(p for p in places if p.document != str(document.iri) or (p.begin, p.end) not in spans)

    if isinstance(who, _Missing):
        if not ((others := elsewhere(identities.get(spans[0]))) or mention.entity):
            raise ValueError(
                f"“{mention.text}” shares its identity with no other cluster; nothing needs parting"
            )
        return Correction(CorrectionKind.IS_NOT, place(mention), others)
    identity = None if _is_entity(who) else directory.find(who)
    iri = str(identity.iri) if identity else entity_iri(who)
    here = [span for span, other in identities.items() if str(other.iri) == iri and span != spans[0]]
    is_own = iri.startswith(OWN_IDENTITIES)
    # A cluster is known by its fullest name, so another full name would take the one that it joins away.
    name = parse_name(document.text[slice(*mention.name)] if mention.name else "")
    is_other_name = identity and name.is_full and not may_be_same_person(name, parse_name(identity.label))
    if here and (is_own or not mention.name) and not is_other_name:
        return Correction(CorrectionKind.TOGETHER, place(mention), place(mention_at(document, here[0])))
    if not is_own:
        return Correction(CorrectionKind.LINK, place(mention), entity=iri)
    if not (others := elsewhere(identity)):
        raise ValueError(
            f"“{mention.text}” has that identity already, and no other cluster has; nothing changes"
        )
    return Correction(CorrectionKind.IS, place(mention), others)


def merging(directory: Directory, whos: Sequence[Who]) -> Correction:
    identities = list(dict.fromkeys(map(directory.find, whos)))
    if len(identities) < 2:
        raise ValueError("these are one identity already; name two or more different ones")
    linked = [identity for identity in identities if identity.is_linked]
    if len(linked) > 1:
        raise ValueError(
            f"<{linked[0].iri}> and <{linked[1].iri}> are different entities of the KB; "
            "put the wrong one right with: sanaphor entities link WHO IRI"
        )
    if linked:
        return _link(
            directory, [identity for identity in identities if not identity.is_linked], str(linked[0].iri)
        )
    _check_not_parted(directory, identities)
    first, *rest = (tuple(directory.places(identity, _MOST_ANCHORS)) for identity in identities)
    others = tuple(place for places in rest for place in places)
    return Correction(CorrectionKind.MERGE, first, others, labels=tuple(each.label for each in identities))


def separating(directory: Directory, a: Who, b: Who) -> Correction:
    one, other = directory.find(a), directory.find(b)
    if one == other:
        raise ValueError(
            f"both are <{one.iri}>; take a cluster out of it with: "
            "sanaphor correct DOCUMENT MENTION --someone-else"
        )
    first, second = (tuple(directory.places(identity, _MOST_ANCHORS)) for identity in (one, other))
    return Correction(CorrectionKind.SEPARATE, first, second, labels=(one.label, other.label))


def linking(directory: Directory, who: Who, iri: str) -> Correction:
    return _link(directory, [directory.find(who)], entity_iri(iri))


def unlinking(directory: Directory, who: Who) -> Correction:
    identity = directory.find(who)
    if not identity.is_linked:
        raise ValueError(f"“{identity.label}” has no link; nothing changes")
    for correction in directory.store.corrections.by_number.values():
        if correction.entity == str(identity.iri):
            refuse(correction)
    return Correction(CorrectionKind.UNLINK, refused=str(identity.iri), names=_names(directory, identity))


def renaming(directory: Directory, who: Who, name: str) -> Correction:
    if not 0 < len(label := " ".join(name.split())) <= _LONGEST_LABEL:
        raise ValueError(f"a name must have from 1 to {_LONGEST_LABEL} characters; give another")
    identity, label = directory.find(who), label.encode(errors="replace").decode()
    places = tuple(directory.places(identity, _MOST_ANCHORS))
    return Correction(CorrectionKind.RENAME, places, label=label, labels=(identity.label,))


def entity_iri(who: Who) -> str:
    """Return the IRI of a KB's entity. Raises ValueError for anything else."""
    if not _is_entity(who):
        raise ValueError(
            f"{str(who)!r} is no IRI of an entity; give one such as dbr:Oslo or https://example.org/id/7"
        )
    return str(valid_iri(_spelled(who)))


def _spelled(who: Who) -> str:
    return expanded(str(who.iri if isinstance(who, Identity) else who))


def _is_entity(who: Who) -> bool:
    return bool(_IRI.fullmatch(_spelled(who))) and not _spelled(who).startswith(OWN_IDENTITIES)


def _link(directory: Directory, identities: list[Identity], entity: str) -> Correction:
    for correction in directory.store.corrections.refusals:
        if any(is_refused([correction], name, entity) for identity in identities for name in identity.names):
            refuse(correction)
    _check_not_parted(directory, [*identities, *filter(None, [directory.by_iri(entity)])])
    places = tuple(place for identity in identities for place in directory.places(identity))
    old = identities[0]
    link = Correction(
        CorrectionKind.LINK, places, entity=entity, labels=(old.label,) * (len(identities) == 1)
    )
    if old.is_linked and str(old.iri) != entity:
        return replace(link, refused=str(old.iri), names=_names(directory, old))
    return link


def _names(directory: Directory, identity: Identity) -> tuple[str, ...]:
    return identity.names or tuple(dict.fromkeys(place.words for place in directory.places(identity)))


def _check_not_parted(directory: Directory, identities: list[Identity]) -> None:
    for position, one in enumerate(identities):
        for other in identities[:position]:
            for correction in parting_corrections(directory, one, other) if one != other else ():
                refuse(correction)
