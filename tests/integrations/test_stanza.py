"""Real Stanza documents and pipelines. Small processors stand in for its weights, which need a download."""

import json
import re
from dataclasses import replace
from functools import partial
from importlib import import_module
from pathlib import Path

import pytest

from sanaphor import Document, Mention, Sanaphor
from sanaphor.analysis.from_stanza import from_stanza
from sanaphor.document import Kind, Sentence, Token
from sanaphor.presets import front_end_named
from sanaphor.vocabulary import DBR
from tests.manual import blocks

stanza = pytest.importorskip("stanza", reason="the extra 'stanza' is not installed: it brings torch")
conll = import_module("stanza.utils.conll").CoNLL
chains = import_module("stanza.models.coref.coref_chain")
processors = import_module("stanza.pipeline.processor")
import_module("sanaphor.integrations.stanza")

NEURAL_STEPS = ("tokenize", "mwt", "pos", "lemma", "depparse", "ner", "coref")
TEXT = "🎻  Barack Obama's aunt saw Canada.\r\nHe smiled."
PARSED = """\
# speaker = Bo
1-2	Ada's	_	_	_	_	_	_	_	_
1	Ada	_	PROPN	NNP	_	3	nmod:poss	_	_
2	's	_	PART	POS	_	1	case	_	_
3	aunt	_	NOUN	NN	_	4	nsubj	_	_
4	sang	_	VERB	VBD	_	0	root	_	SpaceAfter=No
5	.	_	PUNCT	.	_	4	punct	_	_

1	She	_	PRON	PRP	_	2	nsubj	_	_
2-3	gonna	_	_	_	_	_	_	_	_
2	going	_	VERB	VBG	_	0	root	_	_
3	to	_	PART	TO	_	4	mark	_	_
4	win	_	VERB	VB	_	2	xcomp	_	_
"""


def tokenized(text):
    """One sentence to a line. A possessive is a token of two words, as in Stanza's English models."""
    sentences = [
        [
            {"text": word[0], "start_char": word.start(), "end_char": word.end()}
            | ({"misc": "MWT=Yes"} if word[0].endswith("'s") else {})
            for word in re.compile(r"[\w']+|\S").finditer(text, *line.span())
        ]
        for line in re.finditer(r"\S.*", text)
    ]
    doc = stanza.Document(sentences, text)
    doc.set_mwt_expansions([token.replace("'", " '") for token in doc.get_mwt_expansions(evaluation=True)])
    return doc


def with_chains(doc, *groups):
    mentions = ([chains.CorefMention(*mention) for mention in group] for group in groups)
    doc.coref = [chains.CorefChain(number, group, "", 0) for number, group in enumerate(mentions)]
    return doc


def with_entities(doc, **labels):
    for token in doc.iter_tokens():
        token.ner = f"S-{labels[token.text]}" if token.text in labels else "O"
    doc.build_ents()
    return doc


def texts(document):
    return [[mention.text for mention in cluster.mentions] for cluster in document.clusters]


def york_is_he(doc):
    """A resolver whose one chain our own model would never find."""
    sentences = enumerate(doc.sentences)
    found = [(n, w.id - 1, w.id) for n, s in sentences for w in s.words if w.text in ("York", "He")]
    return with_chains(doc, *filter(None, [found]))


@pytest.fixture
def weights_folder(tmp_path, monkeypatch):
    """Every pipeline looks here for its weights, and a download fails the test."""
    monkeypatch.setattr(stanza, "Pipeline", partial(stanza.Pipeline, dir=str(tmp_path)))
    for name in ("download_resources_json", "download_models"):
        monkeypatch.setattr(f"stanza.pipeline.core.{name}", lambda *_, **__: pytest.fail("a download"))
    return tmp_path


@pytest.fixture
def no_weights(weights_folder):
    """Enough for the pipelines that need no weights."""
    english = {"packages": {"default": dict.fromkeys(NEURAL_STEPS, "combined")}}
    (weights_folder / "resources.json").write_text(json.dumps({"en": english, "de": english}))


@pytest.fixture
def stand_ins(no_weights, monkeypatch):
    """Stanza still orders these processors, and checks them against the requirements of the real ones."""
    steps = {"tokenize": lambda doc: tokenized(getattr(doc, "text", doc)), "coref": york_is_he}
    for name in NEURAL_STEPS:
        real = processors.NAME_TO_PROCESSOR_CLASS[name]
        members = {
            "PROVIDES_DEFAULT": real.PROVIDES_DEFAULT,
            "REQUIRES_DEFAULT": real.REQUIRES_DEFAULT,
            "process": staticmethod(steps.get(name, lambda doc: doc)),
        }
        monkeypatch.setitem(
            processors.NAME_TO_PROCESSOR_CLASS, name, type(name, (processors.Processor,), members)
        )


def test_offsets_and_text_are_kept_and_a_possessive_is_two_words():
    document = from_stanza(tokenized(TEXT))
    assert document.text == TEXT
    assert document.words[:5] == ["🎻", "Barack", "Obama", "'s", "aunt"]
    assert TEXT[document.sentences[1].begin : document.sentences[1].end] == "He smiled."


def test_a_document_from_conllu_gets_a_text_and_keeps_its_parse():
    document = from_stanza(conll.conll2doc(input_str=PARSED))
    assert document.text.strip() == "Ada's aunt sang. She gonna win"
    assert document.words == ["Ada", "'s", "aunt", "sang", ".", "She", "gonna", "win"]
    assert [token.head for token in document.tokens] == [2, 0, 3, 3, 3, 6, 6, 6]
    assert document.tokens[0] == Token(0, 3, "PROPN", "NNP", 2, "nmod:poss")
    assert [sentence.speaker for sentence in document.sentences] == ["Bo", ""]


def test_the_made_up_heads_of_unparsed_conllu_are_left_to_the_model():
    document = from_stanza(conll.conll2doc(input_str=f"{tokenized(TEXT):C}"))
    assert {token.head for token in document.tokens} == {None}


def test_chains_count_words_and_lose_their_zero_anaphors():
    doc = tokenized(TEXT)
    doc.sentences[1].empty_words = [
        stanza.models.common.doc.Word(doc.sentences[1], {"id": (0, 1), "text": "_"})
    ]
    with_chains(doc, [(0, 1, 4), (1, (0, 1), (0, 1)), (1, 0, 1)], [(0, 6, 7), (1, 0, 1)])
    assert texts(from_stanza(doc)) == [["Barack Obama's", "He"], ["Canada"]]


def test_named_entities_are_mentions_unless_there_are_chains():
    doc = with_entities(tokenized("Jordan met Ada in 1990"), Jordan="PERSON", Ada="ORG", **{"1990": "DATE"})
    found = [(mention.text, mention.category) for mention in from_stanza(doc).mentions]
    assert found == [("Jordan", "person"), ("Ada", "organization")]
    (mention,) = from_stanza(with_chains(doc, [(0, 0, 1)])).mentions
    assert (mention.text, mention.category) == ("Jordan", "person")


def test_annotate_links_given_chains_and_adds_the_names_that_they_miss(nlp):
    document = nlp.annotate(with_chains(tokenized(TEXT), [(0, 1, 4), (1, 0, 1)]))
    links = {mention.text: (mention.entity, mention.given) for mention in document.mentions}
    assert links["He"] == (DBR.Barack_Obama, True)
    assert links["Canada"] == (DBR.Canada, False)


def test_annotate_reads_a_document_that_stanza_has_not_processed(nlp):
    assert nlp.annotate(stanza.Document([], text=TEXT)) == nlp.annotate(TEXT)


def test_the_example_in_the_manual_runs(stand_ins, monkeypatch, capsys):
    monkeypatch.setattr(stanza, "Pipeline", partial(stanza.Pipeline, download_method=None))
    page = (Path(__file__).parents[2] / "docs/integrations.md").read_text(encoding="utf-8")
    exec(next(block.code for block in blocks(page) if block.is_excused), {})
    assert str(DBR.Canada) in capsys.readouterr().out


def test_the_processor_gives_its_clusters_back_as_chains(stand_ins):
    pipeline = stanza.Pipeline("en", processors="tokenize,sanaphor", download_method=None)
    for doc in pipeline.bulk_process([TEXT, "", "Germany signed."]):
        assert texts(from_stanza(doc)) == texts(doc.sanaphor)
    doc = pipeline("Barack Obama visited Canada.\nHe smiled.")
    assert doc.sentences[1].words[0].coref_chains[0].chain.representative_text == "Barack Obama"


def test_the_processor_follows_stanzas_real_pretokenizer_and_takes_options(no_weights):
    options = {"tokenize_pretokenized": True, "sanaphor_rules": "none", "download_method": None}
    doc = stanza.Pipeline("en", processors="tokenize,sanaphor", **options)([["Canada", "won", "."]])
    assert doc.sanaphor.clusters[0].entity == DBR.Canada
    assert doc.sanaphor.versions.rules.startswith("none")


def test_the_processor_refuses_another_language(stand_ins):
    with pytest.raises(ValueError, match="only English"):
        stanza.Pipeline("de", processors="tokenize,sanaphor", download_method=None)


def test_the_front_end_takes_stanzas_clusters_but_does_not_call_them_given(stand_ins):
    with Sanaphor(frontend="stanza", rules="none") as nlp:
        document = nlp.annotate("York thanked Canada.\nHe left.")
        assert nlp.annotate(" ").clusters == ()
    assert texts(document) == [["York", "He"], ["Canada"]]
    assert document.clusters[1].entity == DBR.Canada
    assert not any(mention.given for mention in document.mentions)
    assert document.versions.model.startswith(f"stanza-{stanza.__version__}")


def test_the_front_end_keeps_given_words_sentences_and_mentions(stand_ins):
    tokens = Token(0, 4, "X"), Token(5, 12), Token(13, 15), Token(16, 21)
    given = Document(
        "York won't.. He left.", tokens=tokens, sentences=(Sentence(0, 12, "Bo"), Sentence(13, 21))
    )
    reading = front_end_named("stanza", None).read(given.grouped([[Mention(16, 21, "left.", given=True)]]))
    document = reading.resolve(reading.document)
    assert (document.words, document.sentences) == (given.words, given.sentences)
    assert document.tokens[0].pos == "X"
    assert texts(document) == [["York", "He"], ["left."]]


def test_a_whole_name_takes_the_place_of_its_part_in_a_chain(stand_ins):
    reading = front_end_named("stanza", None).read(Document("Alvin York won.\nHe left."))
    part, pronoun = (m for m in reading.document.mentions if m.text in ("York", "He"))
    whole = replace(part, begin=0, text="Alvin York", kind=Kind.NAME, name=(0, 10))
    assert texts(reading.resolve(reading.document.grouped([[whole], [pronoun]]))) == [["Alvin York", "He"]]


@pytest.mark.parametrize("folder", ["weights_folder", "no_weights"])
def test_missing_weights_are_named_and_never_downloaded(request, folder):
    request.getfixturevalue(folder)
    with pytest.raises(FileNotFoundError, match=r"download them with: python -c"):
        front_end_named("stanza", None)
