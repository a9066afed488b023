"""Documents for the tests of formats."""

from dataclasses import replace

from rdflib import URIRef

from sanaphor.document import Document, Hyperlink, Mention
from sanaphor.formats.conll import conllu
from sanaphor.vocabulary import DBR

CONLLU = """\
# newdoc id = first
# global.Entity = eid-etype-head-identity
# newpar
# speaker = Bo
# sent_id = a
# text = Ada's cat left.
1-2 Ada's _ _ _ _ _ _ _ _
1 Ada Ada PROPN NNP Number=Sing 3 nmod:poss _ Entity=(e1-animal-3(e2-person-1-Ada_Lovelace)
2 's 's PART POS _ 1 case _ _
3 cat cat NOUN NN _ 4 nsubj _ Entity=e1)
4 left leave VERB VBD _ 0 root _ SpaceAfter=No
4.1 it it PRON PRP _ _ _ 4:obj _
5 . . PUNCT . _ 4 punct _ _

# newpar
# sent_id = b
# text = She wept
1 She she PRON PRP _ 2 nsubj _ Entity=(e2-person-1-Ada_Lovelace)
2 wept weep VERB VBD _ 0 root _ _

"""
CONLLU = "\n".join(line if line[:1] == "#" else line.replace(" ", "\t") for line in CONLLU.split("\n"))


def parsed():
    """A document with all that an input can give."""
    return replace(
        next(conllu.read(CONLLU)),
        iri=URIRef("urn:x:parsed"),
        hyperlinks=(Hyperlink(0, 3, DBR.Ada_Lovelace),),
        columns={"author": "Bo", "first seen": 1815, "clusters": [0.5, {"a": None}], "é/#": True, "x": 1e30},
    )


def clustered(text, *groups):
    """A document whose clusters are these phrases. A pair names a phrase and the offset to look from."""

    def mention(phrase, start=0):
        begin = text.index(phrase, start)
        return Mention(begin, begin + len(phrase), phrase)

    return Document(text).grouped(
        [mention(*p) if isinstance(p, tuple) else mention(p) for p in g] for g in groups
    )


def phrases(document):
    return [[mention.text for mention in cluster.mentions] for cluster in document.clusters]
