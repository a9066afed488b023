from dataclasses import replace

import pytest

from sanaphor.document import Speech
from sanaphor.vocabulary import DBR
from tests.corpus.texts import add, document


@pytest.fixture
def corpus(corpus):
    said = document("a", "[Orla Penhale]1 met [Émile Roux]2. [She]1 said no.", roles={1: ("harbour master",)})
    corpus.store.add(replace(said, speech=(Speech(38, 40, speaker=(29, 32)),)))
    add(
        corpus,
        "b",
        "[Tom Penhale]1 sailed. [Orla Penhale]2 saw [Oslo]3.",
        links={3: DBR.Oslo},
        types={3: "place"},
    )
    return corpus


def test_a_profile_leads_each_fact_back_to_its_sentence(corpus):
    orla = corpus.entity("orla penhale")
    assert (orla.mention_count, orla.document_count, orla.roles) == (3, 2, ("harbour master",))
    assert orla.sources()["harbour master"].text == "Orla Penhale met Émile Roux."
    assert [(each.mention.text, each.sentence) for each in orla.mentions][1] == ("She", "She said no.")
    assert [(each.text, str(each.document)) for each in orla.quotations] == [("no", "urn:sanaphor:doc:a")]
    assert [(n.identity.label, n.sentences) for n in orla.neighbours] == [
        ("Oslo", 1),
        ("Émile Roux", 1),
        ("Tom Penhale", 0),
    ]


def test_pages_of_sentences_add_up_to_all(corpus):
    orla = corpus.entity("Orla")
    assert [page for offset in range(4) for page in orla.sentences(1, offset)] == orla.sentences()


@pytest.mark.parametrize(
    ("options", "labels"),
    [
        ({"limit": 2}, ["Orla Penhale", "Oslo"]),
        ({"type": "person", "offset": 1}, ["Tom Penhale", "Émile Roux"]),
        ({"search": "EMILE"}, ["Émile Roux"]),
        ({"search": "pen t"}, ["Tom Penhale"]),
        ({"search": "ana"}, []),
        ({"search": "%"}, []),
    ],
)
def test_the_list_is_ranked_filtered_and_searched(corpus, options, labels):
    assert [identity.label for identity in corpus.entities(**options)] == labels


def test_a_name_that_fits_several_or_none_is_an_error_with_the_way_out(corpus):
    with pytest.raises(LookupError, match=r"Orla Penhale .harbour master. <urn:.*Tom Penhale .in b. <urn:"):
        corpus.entity("Penhale")
    with pytest.raises(LookupError, match="entities list"):
        corpus.entity("Nobody")
    with pytest.raises(ValueError, match="choose one of person"):
        corpus.entities(type="animal")


def test_explanations_give_the_ground_for_one_identity_and_for_two(corpus):
    assert "rare" in str(corpus.explain_identity(("a", "She"), ("b", "Orla Penhale")))
    assert "contradict" in str(corpus.explain_identity("Orla", "Tom"))
    assert "Neither name" in str(corpus.explain_identity("Orla", "Roux"))
    corpus.merge_entities("Orla", "Roux")
    assert "Correction 1" in str(corpus.explain_identity(("a", "She"), ("a", "Émile Roux")))


def test_the_queue_puts_the_most_mentions_first_and_an_answer_takes_a_question_off(corpus):
    add(corpus, "c", "[Piran Trewin]1 spoke. [He]1 left.", links={1: DBR.Trewin})
    assert [(each.name, each.mentions) for each in corpus.review()] == [("Piran Trewin", 2), ("Oslo", 1)]
    assert corpus.review()[1].examples[0].text == "Orla Penhale saw Oslo."
    corpus.link_entity("Oslo", DBR.Oslo)
    corpus.unlink_entity("Trewin")
    assert corpus.review() == []
