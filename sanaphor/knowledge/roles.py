"""Link the nouns that give someone's occupation to their concepts: "poet" in "Ada is a poet" to dbr:Poet.

This runs after the rules, and each noun is a mention of its own that stays alone. So a role is never a
person's entity, and two poets are never one.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rdflib import URIRef

from sanaphor.document import Cluster, Document, Kind, LinkSource, Mention, Sense, text_order
from sanaphor.english import plain
from sanaphor.knowledge.kb.lookup import Lookup
from sanaphor.vocabulary import DBO, YAGO

_OCCUPATIONS = frozenset(
    YAGO[f"wordnet_{synset}"]
    for synset in """
    adjudicator_109769636 capitalist_109609232 communicator_109610660 contestant_109613191 creator_109614315
    engineer_109615807 entertainer_109616922 expert_109617867 intellectual_109621545 lawman_110249459
    leader_109623038 professional_110480253 ruler_110541229 scientist_110560637 worker_109632518
    """.split()
)
_MOST_MODIFIERS = 2
_CONFIDENCE = 0.7


def with_roles(document: Document, lookup: Lookup) -> Document:
    """Takes a finished document. One whose mentions were given gets no more."""
    if any(mention.given for cluster in document.clusters for mention in cluster.mentions):
        return document
    nouns = dict(_said_of_someone(document))
    senses = lookup.senses(nouns.values())
    phrases = {
        i: list(_phrases(document, i)) for i, noun in nouns.items() if _is_occupation(senses[noun], lookup)
    }
    if not phrases:
        return document
    concepts = _concepts([phrase for endings in phrases.values() for phrase in endings], lookup)
    known = (next((p for p in endings if p.text in concepts), None) for endings in phrases.values())
    taken = {span for mention in document.mentions for span in (mention.span, mention.name)}
    roles = [_role(phrase, concepts[phrase.text]) for phrase in known if phrase and phrase.span not in taken]
    clusters = sorted((*document.clusters, *roles), key=lambda cluster: text_order(cluster.mentions[0]))
    return replace(document, clusters=tuple(clusters))


def _said_of_someone(document: Document) -> Iterator[tuple[int, str]]:
    """The nouns in "is a poet", "became a poet", "worked as a poet", "Ada, a poet" and "the poet Ada"."""
    tokens, text = document.tokens, document.text
    predicates = {
        token.head
        for token in tokens
        if token.relation == "cop" or (token.relation == "case" and text[token.begin : token.end] == "as")
    }
    for index, token in enumerate(tokens):
        if token.tag == "NN" and (
            index in predicates
            or token.relation in ("appos", "xcomp")
            or (token.relation == "conj" and token.head in predicates)
            or any(after.pos == "PROPN" for after in tokens[index + 1 : index + 2])
        ):
            predicates.add(index)
            if (noun := text[token.begin : token.end]).islower():
                yield index, noun


def _is_occupation(senses: Sequence[Sense], lookup: Lookup) -> bool:
    usual = lookup.ancestors(sense.type for sense in senses if sense.is_usual)
    return not all(map(_OCCUPATIONS.isdisjoint, usual.values()))


def _phrases(document: Document, noun: int) -> Iterator[Mention]:
    """The noun with its last modifiers, fullest first: "law clerk", "clerk"."""
    tokens, end = document.tokens, document.tokens[noun].end
    for first in range(max(noun - _MOST_MODIFIERS, 0), noun + 1):
        text = document.text[tokens[first].begin : end]
        if text.islower() and all(token.relation in ("compound", "amod") for token in tokens[first:noun]):
            yield Mention(tokens[first].begin, end, text, Kind.DESCRIPTION, head=noun)


def _concepts(phrases: Sequence[Mention], lookup: Lookup) -> dict[str, URIRef]:
    titles = {phrase.text: plain(phrase.text).capitalize() for phrase in phrases}
    candidates = lookup.candidates(titles.values())
    labelled = [(text, c.entity) for text, title in titles.items() for c in candidates[title] if c.exact]
    entities = lookup.entities(iri for _, iri in labelled)
    # A KB marks only its common concepts, but few names are spelled like "Campaign manager".
    return {
        text: iri
        for text, iri in reversed(labelled)
        if entities[iri].is_common_noun or (" " in text and not entities[iri].types)
    }


def _role(phrase: Mention, concept: URIRef) -> Cluster:
    linked = replace(
        phrase,
        entity=concept,
        types=(DBO.TopicalConcept,),
        confidence=_CONFIDENCE,
        own_link=concept,
        link_source=LinkSource.LINKER,
    )
    return Cluster((linked,), plain(phrase.text), concept)
