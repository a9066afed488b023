import json

import pytest

from sanaphor import read
from sanaphor.formats.json import jsonl
from sanaphor.formats.standoff import corenlp
from tests.formats.examples import phrases

SENTENCES = [[("🎻", 0, 2), ("Ada", 3, 6), ("-LRB-", 7, 8), ("sang", 8, 12)], [("She", 14, 17)]]
CHAIN = [(1, 2, 3), (2, 1, 2)]


def as_json(chain=CHAIN):
    def token(word, begin, end):
        before = "\r\n" if word == "She" else ""
        return {"word": word, "characterOffsetBegin": begin, "characterOffsetEnd": end, "before": before}

    mentions = [{"sentNum": n, "startIndex": start, "endIndex": end} for n, start, end in chain]
    sentences = [{"tokens": [token(*word) for word in words]} for words in SENTENCES]
    return json.dumps({"sentences": sentences, "corefs": {"7": mentions}}, indent=1)


def as_xml():
    token = (
        "<token><word>{}</word><CharacterOffsetBegin>{}</CharacterOffsetBegin>"
        "<CharacterOffsetEnd>{}</CharacterOffsetEnd><POS>NN</POS></token>"
    )
    sentences = "".join(
        f"<sentence><tokens>{''.join(token.format(*word) for word in words)}</tokens><parse/></sentence>"
        for words in SENTENCES
    )
    mention = "<mention><sentence>{}</sentence><start>{}</start><end>{}</end></mention>"
    chain = (
        f"<coreference><coreference>{''.join(mention.format(*m) for m in CHAIN)}</coreference></coreference>"
    )
    return f"<root><document><sentences>{sentences}</sentences>{chain}</document></root>"


@pytest.mark.parametrize(
    ("reader", "text", "gap"),
    [(corenlp.read, as_json(), "\r\n"), (jsonl.read, as_json(), "\r\n"), (corenlp.read, as_xml(), "  ")],
)
def test_offsets_become_code_points_and_chains_clusters(reader, text, gap):
    (document,) = reader(text)
    assert document.text == f"🎻 Ada (sang{gap}She"
    assert [mention.span for mention in document.clusters[0].mentions] == [(2, 5), (13, 16)]
    assert (len(document.sentences), len(document.tokens)) == (2, 5)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (as_json([(3, 1, 2)]), "chain 7 names words 1..2 that sentence 3 lacks"),
        ('{"text": "Ada"}', "not CoreNLP's JSON"),
        ("Ada", "not CoreNLP's JSON"),
        (as_json().replace("17", '"17"'), "should be whole numbers"),
        (as_json().replace("sang", ""), "the token '' cannot lie at 8..12"),
        ("<feed/>", "--from rdfxml"),
        (as_xml()[:-9], "not valid XML"),
        (as_xml().replace("word>", "w>"), "has no <word>"),
    ],
)
def test_a_malformed_file_is_refused(text, message):
    with pytest.raises(ValueError, match=message):
        list(corenlp.read(text))


def test_a_gap_may_hold_a_character_of_two_units():
    (document,) = corenlp.read(as_json().replace(r"\r\n", "🎻"))
    assert document.text == "🎻 Ada (sang🎻She"


def test_real_files(data):
    (document,) = read(data / "formats/corenlp/three-sentences.json")
    assert phrases(document)[0] == ["Deepika", "She"]
    (document,) = read(data / "wikicoref/corenlp-xml/dcoref/Battle of Seneffe.xml.gz")
    assert any({"Prince de Condé", "Condé"} <= set(cluster) for cluster in phrases(document))
