"""Mend the classifier's choice of the main concept's mentions, so that they are one entity and all of it."""

from collections import Counter
from collections.abc import Sequence

from sanaphor.document import Cluster, Document, LinkSource, MainConcept, Mention, Span, text_order
from sanaphor.english import personal_pronoun, stated_gender
from sanaphor.given import corrected_spans


def as_one_entity(document: Document, concept: MainConcept, accepted: Sequence[Mention]) -> list[Mention]:
    """Drop what the text shows to be someone else, and add the concept's names that the classifier refused.

    The main cluster then holds no other person's name, and no other cluster has its entity.
    """
    subject = next((m.persons[:1] for m in accepted if m.span == concept.first_mention), ())
    named = Counter(mention.persons for mention in accepted if len(mention.persons) == 1)
    is_person = concept.coarse_type == "person"
    person = subject or (max(named, key=named.__getitem__, default=()) if is_person else ())
    genders = Counter(gender for mention in accepted if (gender := stated_gender(document, mention)))
    gender = max(genders, key=genders.__getitem__, default=None)
    tied = {constraint.a for constraint in document.constraints if constraint.together}
    main = {mention.span: mention for mention in accepted}
    for cluster in document.clusters:
        persons = {mention.persons for mention in cluster.mentions if len(mention.persons) == 1}
        is_someone_else = bool(person and persons) and person not in persons
        for mention in cluster.mentions:
            # The classifier knows better than the network whom an article's "he" or "she" means.
            is_sure_of_cluster = not personal_pronoun(mention) or mention.span in tied
            names_another = bool(person) and len(mention.persons) == 1 and mention.persons != person
            has_other_gender = gender and stated_gender(document, mention) not in (None, gender)
            if names_another or has_other_gender or (is_someone_else and is_sure_of_cluster):
                main.pop(mention.span, None)
            elif mention.name and not mention.inside_name:
                is_its_name = person in persons if person and mention.persons else False
                if is_its_name or mention.own_link == concept.entity:
                    main[mention.span] = mention
    _obey_corrections(document, concept, main)
    return sorted(main.values(), key=text_order)


def _obey_corrections(document: Document, concept: MainConcept, main: dict[Span, Mention]) -> None:
    """A cluster that a user corrected is the main concept's as a whole, or not at all."""
    corrected = corrected_spans(document)
    apart = [{c.a, c.b} for c in document.constraints if c.is_correction and not c.together]
    taken: set[Span] = set()
    for cluster in document.clusters if corrected else ():
        spans = {mention.span for mention in cluster.mentions}
        if spans.isdisjoint(corrected):
            continue
        if _is_main(cluster, concept, main) and not any(pair & spans and pair & taken for pair in apart):
            main.update((mention.span, mention) for mention in cluster.mentions)
            taken |= spans
        else:
            for span in spans:
                main.pop(span, None)


def _is_main(cluster: Cluster, concept: MainConcept, main: dict[Span, Mention]) -> bool:
    if links := [m.own_link for m in cluster.mentions if m.link_source is LinkSource.CORRECTION]:
        return links[0] == concept.entity
    return 2 * sum(mention.span in main for mention in cluster.mentions) > len(cluster.mentions)
