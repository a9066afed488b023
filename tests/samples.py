"""Annotated documents for the tests of RDF, the store and the views."""

from itertools import pairwise

from hypothesis import strategies as st
from rdflib import URIRef

from sanaphor.document import (
    Action,
    Cluster,
    Decision,
    Document,
    Kind,
    LinkSource,
    Mention,
    Sentence,
    Speech,
    SpeechKind,
    Versions,
    text_order,
)
from sanaphor.vocabulary import DBO, DBR, YAGO

CONLL = """#begin document (story); part 000
story	0	0	Ada	(0
story	0	1	King	0)
story	0	2	met	-
story	0	3	Zoë	(1)
story	0	4	.	-

story	0	0	She	(0)
story	0	1	thanked	-
story	0	2	her	(1)
story	0	3	.	-

#end document
"""


def mention(text, phrase, **fields):
    begin = text.index(phrase)
    return Mention(begin, begin + len(phrase), phrase, **fields)


def mubarak(name="a.txt"):
    text = "Hosni Mubarak left Egypt. He met Zed Quux.\n"
    person = {"entity": DBR.Hosni_Mubarak, "types": (DBO.Politician, DBO.Person), "confidence": 0.97}
    own = {"kind": Kind.NAME, "link_source": LinkSource.LINKER}
    president = (
        mention(text, "Hosni Mubarak", own_link=DBR.Hosni_Mubarak, **own, **person),
        mention(text, "He", kind=Kind.PRONOUN, **person),
    )
    egypt = mention(
        text, "Egypt", own_link=DBR.Egypt, entity=DBR.Egypt, types=(DBO.Place,), confidence=0.5, **own
    )
    return Document(
        text,
        URIRef(f"urn:sanaphor:doc:{name}"),
        sentences=(Sentence(0, 25), Sentence(26, 42)),
        clusters=(
            Cluster(president, "Hosni Mubarak", DBR.Hosni_Mubarak),
            Cluster((egypt,), "Egypt", DBR.Egypt),
            Cluster((mention(text, "Zed Quux", kind=Kind.NAME),), "Zed Quux"),
        ),
        decisions=(Decision(Action.ATTACH, "default/attach/pronoun", (0, 13), (26, 28), "it agrees"),),
        versions=Versions("model-1", "default", "kb-1"),
    )


def conversation():
    """It has a turn, a quotation, pages, roles and a plural."""
    text = 'Ada King: The mayor, Tom Blake, said "We won." They left.'
    ada = mention(text, "Ada King", kind=Kind.NAME, name=(0, 8), category="person", page=1)
    tom = mention(
        text,
        "The mayor, Tom Blake",
        kind=Kind.NAME,
        name=(21, 30),
        category="person",
        roles=("mayor",),
        page=1,
    )
    they = mention(text, "They", kind=Kind.PRONOUN, cluster_confidence=0.8, page=3)
    return Document(
        text,
        URIRef("urn:sanaphor:doc:talk.txt"),
        clusters=(
            Cluster((ada,), "Ada King"),
            Cluster((tom,), "Tom Blake"),
            Cluster((they,), "They", members=(ada.span, tom.span)),
        ),
        speech=(Speech(0, len(text), SpeechKind.TURN, ada.span), Speech(37, 46, speaker=tom.span)),
        pages=((0, 46), (47, 47), (47, len(text))),
    )


def one_word():
    """The context, the sentence and the mention all share their offsets."""
    canada = Mention(0, 6, "Canada", Kind.NAME, DBR.Canada, given=True, given_cluster="7")
    return Document(
        "Canada", URIRef("urn:x:c"), sentences=(Sentence(0, 6),), clusters=(Cluster((canada,), "Canada"),)
    )


_strings = st.text(
    st.sampled_from("a \"'}{<>#%\\u0\r\n\t\x00\x1b\x9bé🎻\u2028") | st.characters(codec="utf-8")
)
_iris = st.sampled_from(
    [
        DBO.Person,
        DBO.Agent,
        YAGO.wordnet_x_1,
        DBR["A_&_B"],
        DBR["99%25"],
        DBR["Inc."],
        DBR["É"],
        URIRef("urn:x"),
    ]
)


@st.composite
def documents(draw):
    text = draw(_strings)
    offsets = st.integers(0, len(text))
    spans = st.tuples(offsets, offsets).map(sorted).map(tuple)
    groups = [[], [], []]
    for begin, end in draw(st.lists(spans, unique=True, max_size=6)):
        fields = {
            "kind": st.none() | st.sampled_from(Kind),
            "entity": st.none() | _iris,
            "types": st.lists(_iris, unique=True, max_size=3).map(tuple),
            "confidence": st.none() | st.integers(0, 100).map(lambda percent: percent / 100),
            "own_link": st.none() | _iris,
            "link_source": st.none() | st.sampled_from(LinkSource),
            "given": st.booleans(),
            "given_cluster": st.none() | _strings,
            "cluster_confidence": st.sampled_from([None, 0.0, 0.35, 1.0]),
            "roles": st.lists(st.sampled_from(["mayor", 'a "b"\n', "chair"]), max_size=2).map(tuple),
            "page": st.none() | st.integers(1, 3),
        }
        found = Mention(begin, end, text[begin:end], **draw(st.fixed_dictionaries(fields)))
        groups[draw(st.integers(0, 2))].append(found)
    cuts = sorted(draw(st.sets(offsets, max_size=4)))
    decision = st.builds(Decision, st.sampled_from(Action), _strings, spans, spans, _strings)
    clusters = Document(text).grouped(groups).clusters
    firsts = [cluster.mentions[0].span for cluster in clusters]
    speakers = st.sampled_from([None, *(m.span for group in groups for m in group)])
    speech = [
        Speech(*span, draw(st.sampled_from(SpeechKind)), draw(speakers))
        for span in draw(st.lists(spans, unique=True, max_size=2))
    ]
    return Document(
        text,
        URIRef("https://example.org/a%20b"),
        id=draw(_strings),
        sentences=tuple(Sentence(a, b, draw(_strings)) for a, b in pairwise(cuts)),
        clusters=tuple(
            Cluster(cluster.mentions, draw(_strings), draw(st.none() | _iris), tuple(firsts[:n]))
            for n, cluster in enumerate(clusters)
        ),
        speech=tuple(sorted(speech, key=text_order)),
        pages=tuple(pairwise(sorted(draw(st.lists(offsets, max_size=4))))),
        decisions=tuple(draw(st.lists(decision, max_size=3))),
        versions=draw(st.none() | st.builds(Versions, _strings, _strings, _strings)),
    )
