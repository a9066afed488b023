"""A few annotated documents on people whom no KB knows. No model made them, so none can change them."""

import re
from dataclasses import replace

from sanaphor.document import Cluster, Kind, LinkSource, Sentence, Speech
from sanaphor.english import PRONOUNS
from sanaphor.rdf.iris import named_iri
from sanaphor.vocabulary import DBO, DBR
from tests.marking import marked

ODD_NAME = "notes/Zoë's <b> & a:b+c@d #1?.txt"
_FILLER = "The tide came in. The tide went out.\n\n" * 40
_TEXTS = {
    "resignation.txt": "[Orla Penhale]1 resigned from [Tamar Marine]2. [She]1 blamed [Robert Lindqvist]3, "
    "and [her]1 friend [Émile Trewin]4 agreed. “The channel is unsafe,” [she]1 said.",
    "inquiry.txt": f"{_FILLER}[Robert Lindqvist]3 answered [Orla Penhale]1. "
    f"[He]3 quoted [George W. Bush]5.\n\n{_FILLER}",
    ODD_NAME: "🎻 [Lindqvist]3 was seen in [Egypt]6.",
}
_KINDS = {"2": ("organization", DBO.Organisation), "6": ("place", DBO.Place)}


def documents():
    return [annotated(name, source) for name, source in _TEXTS.items()]


def annotated(name, source):
    document = marked(source)
    clusters = tuple(map(_concluded, document.clusters))
    sentences = (Sentence(*found.span()) for found in re.finditer(r"\S.*?(?<! W)\.", document.text))
    quotations = re.finditer("“.*?”", document.text)
    speech = (Speech(*found.span(), speaker=clusters[0].mentions[0].span) for found in quotations)
    return replace(
        document, iri=named_iri(name), clusters=clusters, sentences=tuple(sentences), speech=tuple(speech)
    )


def _concluded(cluster):
    label = cluster.mentions[0].text
    category, class_ = _KINDS.get(cluster.mentions[0].given_cluster, ("person", DBO.Person))
    entity = DBR.Egypt if label == "Egypt" else None

    def concluded(mention):
        mention = replace(mention, given=False, given_cluster=None, category=category, types=(class_,))
        if mention.text.lower() in PRONOUNS:
            return replace(mention, kind=Kind.PRONOUN, cluster_confidence=0.87)
        if entity:
            mention = replace(
                mention, entity=entity, own_link=entity, link_source=LinkSource.LINKER, confidence=0.6
            )
        roles = ("harbour master",) if label == "Orla Penhale" else ()
        return replace(mention, kind=Kind.NAME, name=mention.span, roles=roles)

    return Cluster(tuple(map(concluded, cluster.mentions)), label, entity)
