"""The RDF terms of the classes and of the learned layer."""

from pyoxigraph import Literal, NamedNode, Quad
from rdflib import RDFS

from sanaphor.document import Gender
from sanaphor.vocabulary import LEARNED, SANA

SUBCLASS = NamedNode(RDFS.subClassOf)
ANCESTOR = NamedNode(SANA.ancestor)
CLASS_NAME = NamedNode(SANA.className)
USUAL_SENSE_OF = NamedNode(SANA.usualSenseOf)
INSTANCE_NAME = NamedNode(SANA.instanceName)
INSTANCE_OF = NamedNode(SANA.instanceOf)
COARSE_TYPE = NamedNode(SANA.coarseType)
DESCRIBED_AS = NamedNode(SANA.describedAs)
INFOBOX = NamedNode(SANA.infobox)

LABEL = NamedNode(RDFS.label)
LINK_COUNT = NamedNode(SANA.linkCount)
CANONICAL = NamedNode(SANA.canonical)
AMBIGUOUS = NamedNode(SANA.ambiguous)
COMMON_NOUN = NamedNode(SANA.commonNoun)
NAME = NamedNode(SANA.name)
REFERS_TO = NamedNode(SANA.refersTo)
COUNT = NamedNode(SANA["count"])  # a Namespace is a str, whose own `count` would win
ALIAS = NamedNode(LEARNED.alias)
TYPE = NamedNode(LEARNED.type)
GENDER = NamedNode(LEARNED.gender)
ADDED_TYPE = NamedNode(LEARNED.addedType)
ADDED_LABEL = NamedNode(LEARNED.addedLabel)
VITAL = NamedNode(LEARNED.vital)
GENDERS = {Gender.MALE: NamedNode(SANA.Male), Gender.FEMALE: NamedNode(SANA.Female)}

KEPT_AS = {CANONICAL: NamedNode(LEARNED.redirect), LINK_COUNT: NamedNode(LEARNED.linkCount)}
"""Where a load copies the learned redirects and counts, before it rewrites those predicates."""
LEARNED_IS_KEPT = Quad(NamedNode(SANA.kb), NamedNode(SANA.learnedIsKept), Literal(True))


def english(text: str) -> Literal:
    return Literal(text, language="en")
