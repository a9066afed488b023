import gzip
import re
from dataclasses import replace
from itertools import product

import pytest
import udapi
from hypothesis import given
from hypothesis import strategies as st
from rdflib import URIRef

from sanaphor.analysis.words import find_words
from sanaphor.document import Sentence, Token
from sanaphor.formats.conll import conllu
from sanaphor.formats.conll.conllu_writer import write
from sanaphor.vocabulary import DBR
from tests.formats.examples import clustered, parsed, phrases
from tests.samples import conversation, mubarak


def tokenised(document, heads=()):
    spans = find_words(document.text)
    heads = heads or [None] * len(spans)
    tokens = (Token(*span, head=head, relation="obj") for span, head in zip(spans, heads, strict=True))
    return replace(document, tokens=tuple(tokens))


def again(document):
    return next(conllu.read("".join(write([document]))))


def in_udapi(*documents):
    found = udapi.Document()
    found.from_conllu_string("".join(write(documents)))
    return found


@given(st.text("ab.|_#\\ \t\r\n\xa0\u2028🎻").filter(str.strip))
def test_the_text_comes_back_with_all_its_spaces(text):
    assert again(tokenised(clustered(text))).text == text


@pytest.mark.parametrize(
    "iri", [DBR["A-B_(c),_é"], DBR["99%25"], DBR.iPod, URIRef("urn:x:a-b"), URIRef("tag:a")]
)
def test_any_link_comes_back(iri):
    document = tokenised(clustered("Ada", ["Ada"])).map_mentions(lambda mention: replace(mention, entity=iri))
    assert again(document).mentions[0].entity == iri


def test_udapi_finds_the_same_clusters_in_several_documents():
    nested = tokenised(clustered("the cat of Ada saw her", ["the cat of Ada"], ["Ada", "her"], ["the"]))
    documents = [nested, parsed(), tokenised(mubarak())]
    entities = sorted(in_udapi(*documents).coref_entities, key=lambda entity: int(entity.eid[1:]))
    assert [["".join(word.form for word in m.words) for m in entity.mentions] for entity in entities] == [
        [text.replace(" ", "") for text in cluster] for document in documents for cluster in phrases(document)
    ]


def test_any_heads_become_trees():
    document = replace(clustered("a b c d"), sentences=(Sentence(0, 5), Sentence(6, 7)))
    documents = [tokenised(document, heads) for heads in product([None, 0, 1, 2, 3], repeat=4)]
    assert [len(tree.descendants) for tree in in_udapi(*documents).trees] == [3, 1] * len(documents)


def test_a_text_with_no_tokens_is_refused():
    with pytest.raises(ValueError, match=r"a\.txt has no tokens"):
        list(write([mubarak()]))


def test_udapi_finds_the_members_of_a_plural():
    document = conversation()
    tokens = tuple(Token(*found.span()) for found in re.finditer(r"\w+|\S", document.text))
    theirs = in_udapi(replace(document, tokens=tokens))
    members = {entity.eid: [member.eid for member in entity.split_ante] for entity in theirs.coref_entities}
    assert members == {"e1": [], "e2": [], "e3": ["e1", "e2"]}


def test_bridges_and_split_antecedents_follow_their_mentions():
    cells = ["Entity=(7)", "Entity=(5)", "SplitAnte=7<9,5<9|Entity=(9)", "Bridge=5<3:part|Entity=(3)"]
    (document,) = conllu.read("".join(f"{n}\ta{n}" + "\t_" * 7 + f"\t{c}\n" for n, c in enumerate(cells, 1)))

    def links(document):
        return re.findall(r"(?:Bridge|SplitAnte)=[^|]*", "".join(write([document])))

    first, second, both, part = document.mentions
    assert links(document) == ["SplitAnte=e1<e3,e2<e3", "Bridge=e2<e4:part"]
    assert links(document.grouped([[first, second], [both], [part]])) == ["Bridge=e1<e3:part"]
    assert links(document.grouped([[first], [second, part], [both]])) == ["SplitAnte=e1<e3,e2<e3"]


def test_udapi_finds_the_bridges_of_a_real_file_again(data):
    text = gzip.decompress((data / "gum/full/train/GUM_bio_galois.conllu.gz").read_bytes()).decode()

    def bridges(found):
        def words(mention):
            return [word.form for word in mention.words]

        return sorted(
            (words(m), words(b.target.mentions[0])) for m in found.coref_mentions for b in m.bridging
        )

    original = udapi.Document()
    original.from_conllu_string(text)
    assert bridges(in_udapi(*conllu.read(text))) == bridges(original) != []
