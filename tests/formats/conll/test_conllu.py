import gzip
import re

import pytest

from sanaphor.document import LinkSource
from sanaphor.formats.conll import conllu
from sanaphor.vocabulary import DBR
from tests.formats.examples import phrases

SAMPLE = """\
# newdoc id = first
# global.Entity = eid-etype
# newpar
# speaker = Bo
1-2 Ada's _ _ _ _ _ _ _ _
1 Ada Ada PROPN NNP _ 3 nmod:poss _ Entity=(e2-animal(e1-person)
2 's 's PART POS _ 1 case _ _
3 cat cat NOUN NN _ 4 nsubj _ Entity=e2)
4 left leave VERB VBD _ 0 root _ SpaceAfter=No
4.1 it it PRON PRP _ _ _ _ Entity=(e2-animal)
5 . . PUNCT . _ 4 punct _ _

# newpar
1 She she PRON PRP _ 2 nsubj _ Entity=(e1-person)
2 wept weep VERB VBD _ 0 root _ _

# newdoc id = second
1 Yes yes INTJ UH _ 0 root _ _
"""
SAMPLE = "\n".join(line if line[:1] == "#" else line.replace(" ", "\t") for line in SAMPLE.split("\n"))


def test_text_follows_spacing_multiword_tokens_and_paragraphs():
    first, second = conllu.read(SAMPLE)
    assert (first.id, first.text, second.text) == ("first", "Ada's cat left.\n\nShe wept", "Yes")
    assert [sentence.speaker for sentence in first.sentences] == ["Bo", ""]
    assert [token.head for token in first.tokens] == [2, 0, 3, 3, 3, 6, 6]


def test_entities_become_clusters_and_empty_nodes_are_left_out():
    first, _ = conllu.read(SAMPLE)
    assert [[(m.text, m.category) for m in cluster.mentions] for cluster in first.clusters] == [
        [("Ada's cat", "animal")],
        [("Ada", "person"), ("She", "person")],
    ]


def test_a_wikipedia_title_is_a_given_link():
    text = SAMPLE.replace("eid-etype", "eid-etype-identity").replace(
        "e1-person", "e1-person-Ada%2DBo_%28poet%29"
    )
    cat, ada, _ = next(conllu.read(text)).mentions
    assert ada.entity == ada.own_link == DBR["Ada-Bo_(poet)"]
    assert (ada.link_source, cat.link_source, cat.entity) == (LinkSource.INPUT, None, None)


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("\tUH\t", "\t", "line 18: a CoNLL-U row has"),
        ("punct\t_\t_\n\n", "punct\t_\t_\n", "line 13: word 1 stands for word 6"),
        ("_\t2\tnsubj", "_\t3\tnsubj", "line 14: its head is word 3, which the sentence lacks"),
        ("Entity=e2)", "Entity=e2", "line 8: Entity= should hold brackets"),
    ],
)
def test_a_bad_row_is_refused_with_its_line(right, wrong, message):
    with pytest.raises(ValueError, match=message):
        list(conllu.read(SAMPLE.replace(right, wrong)))


def test_the_text_has_a_multiword_token_as_it_was_written():
    first, _ = conllu.read(SAMPLE.replace("2\t's", "2\tis"))
    assert (first.text[:9], first.words[:2]) == ("Ada's cat", ["Ada", "'s"])


def test_the_id_of_an_entity_need_not_be_its_first_field():
    text = re.sub(r"\((e\d)-(\w+)", r"(thing-\1", SAMPLE.replace("eid-etype", "entity-GRP"))
    assert phrases(next(conllu.read(text))) == [["Ada's cat"], ["Ada", "She"]]


def test_sentences_of_a_real_file_match_its_text_comments(data):
    text = gzip.decompress((data / "gum/full/train/GUM_bio_galois.conllu.gz").read_bytes()).decode()
    [document] = conllu.read(text)
    comments = [line.removeprefix("# text = ") for line in text.splitlines() if line.startswith("# text = ")]
    assert [document.text[s.begin : s.end] for s in document.sentences] == comments


def test_stanzas_chains_and_offsets():
    rows = [
        ("Bo", 1, "start-repr-id0"),
        ("Li", 4, "end-repr-id0,unit-id1"),
        (".", 6, ""),
        ("He", 9, "unit-id0"),
    ]
    text = "".join(
        f"{n}\t{word}\t_\t_\t_\t_\t{n - 1}\t_\t_\tstart_char={start}|coref_chains={chains}\n"
        for n, (word, start, chains) in enumerate(rows, 1)
    )
    (document,) = conllu.read(text)
    assert (document.text, phrases(document)) == (" Bo Li.  He", [["Bo Li", "He"], ["Li"]])
    assert {token.head for token in document.tokens} == {None}


def test_stanzas_own_example(data):
    (document,) = conllu.read((data / "formats/stanza/docs-example.conllu").read_text())
    assert [mention.span for mention in document.clusters[0].mentions] == [(0, 10), (31, 33)]
