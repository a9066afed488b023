from dataclasses import replace

import pytest
from hypothesis import given

from sanaphor.document import (
    Action,
    Candidate,
    Constraint,
    Decision,
    Document,
    Facts,
    Kind,
    LinkSource,
    Mention,
    Speech,
)
from sanaphor.views.explanation import explain
from sanaphor.vocabulary import DBO, DBR
from tests.marking import marked
from tests.samples import conversation, documents, mention, mubarak, one_word

TEXT = "Ada King won. She left. King, she said."
ADA, SHE, KING, LAST = (0, 8), (14, 17), (24, 28), (30, 33)


def scored(*groups, decisions=()):
    """Clusters from dictionaries that give each span its antecedents."""
    mentions = (
        [Mention(*span, TEXT[slice(*span)], antecedents=tuple(of.items())) for span, of in group.items()]
        for group in groups
    )
    return Document(TEXT, decisions=decisions).grouped(mentions)


def lines(explanation, heading):
    return [line for point in explanation.sections[heading] for line in (point.text, *point.details)]


def jordan(**fields):
    candidates = (
        Candidate(DBR.Jordan, 300, True, 0.1, (("it is no person", -3.0),)),
        Candidate(DBR.Michael_Jordan, 20, False, 0.85, (("it is a person", 2.04),)),
    )
    return Document("Jordan").grouped([[mention("Jordan", "Jordan", candidates=candidates, **fields)]])


def test_the_candidates_come_best_first_with_their_reasons():
    link = DBR.Michael_Jordan
    answer = explain(
        jordan(entity=link, own_link=link, link_source=LinkSource.LINKER, confidence=0.85), (0, 6)
    )
    assert answer.summary == "“Jordan” is linked to Michael Jordan, with confidence 0.85."
    assert lines(answer, "Link")[0] == "“Jordan” (0:6) is dbr:Michael_Jordan, with confidence 0.85."
    assert lines(answer, "Candidates") == [
        "dbr:Michael_Jordan: chosen, probability 0.85, linked 20 times",
        "+2.0 it is a person",
        "dbr:Jordan: probability 0.10, linked 300 times, exact label",
        "-3.0 it is no person",
    ]


def test_a_name_with_no_link_says_why():
    assert lines(explain(jordan(kind=Kind.NAME), "Jordan"), "Link") == [
        "“Jordan” (0:6) has no link.",
        "The linker was not sure enough of any candidate.",
    ]


def test_a_pronoun_names_the_mention_that_earned_its_link():
    assert "by way of “Hosni Mubarak” (0:13)" in str(explain(mubarak(), "He"))


def test_a_given_link_is_not_put_down_to_the_linker():
    document = one_word().map_mentions(lambda m: replace(m, own_link=m.entity, link_source=LinkSource.INPUT))
    assert lines(explain(document, "0:6"), "Link")[1].startswith("The input gave this link")


def test_two_mentions_are_together_by_a_chain_of_the_model_and_the_rules():
    merge = Decision(Action.MERGE, "default/merge/surname", KING, ADA, "it is the surname")
    document = scored({ADA: {}, SHE: {ADA: 0.9}, KING: {SHE: 0.02}, LAST: {KING: 0.8}}, decisions=(merge,))
    assert lines(explain(document, "she", "She"), "Why") == [
        "The model refers “She” (14:17) back to “Ada King” (0:8), with probability 0.90.",
        "The rule default/merge/surname merged “King” (24:28) with “Ada King” (0:8): it is the surname.",
        "The model refers “she” (30:33) back to “King” (24:28), with probability 0.80.",
    ]


def test_two_mentions_are_apart_by_the_split_of_their_clusters_whatever_the_model_says():
    split = Decision(Action.SPLIT, "default/split/different-entities", ADA, KING, "they differ")
    document = scored({ADA: {}, SHE: {ADA: 0.9}}, {KING: {}, LAST: {SHE: 0.7}}, decisions=(split,))
    answer = explain(document, SHE, LAST)
    assert answer.summary.endswith("are apart, because a rule parted them.")
    assert "default/split/different-entities parted" in lines(answer, "Why")[0]
    assert "0.70" in lines(answer, "Model")[0]


def quarrel(**fields):
    return replace(marked('[Ada]1 told [Bo]2, "[I]1 trust [you]2."'), **fields).map_mentions(
        lambda m: replace(m, given_cluster=None)
    )


def test_a_constraint_is_a_step_of_the_chain_or_the_reason_for_being_apart():
    speaks = Constraint((14, 15), (0, 3), True, "that is who speaks")
    listens = Constraint((22, 25), (0, 3), False, "one speaks to the other")
    document = quarrel(constraints=(speaks, listens))
    assert explain(document, "I").summary == "“I” refers to Ada, because that is who speaks."
    together = explain(document, "I", "Ada")
    assert together.summary == "“Ada” and “I” are together, because that is who speaks."
    assert lines(together, "Why") == ["“I” (14:15) goes with “Ada” (0:3), because that is who speaks."]
    assert explain(document, "I", "Bo").summary == "“Bo” and “I” are apart, because one speaks to the other."


def test_a_stored_documents_quotations_still_explain_its_first_persons():
    answer = explain(quarrel(speech=(Speech(13, 27, speaker=(0, 3)),)), "I")
    assert answer.summary == "“I” refers to Ada, because that is who speaks."
    assert lines(answer, "Speech") == [
        "It stands in a quotation (13:27) by Ada, as “Ada” (0:3) shows.",
        "Its cluster is the speaker of 1 quotation.",
    ]


def test_a_plural_names_its_members():
    assert explain(conversation(), "They").summary == "“They” stands for Ada King and Tom Blake."


def test_a_corrected_link_is_put_down_to_the_correction():
    answer = explain(jordan(kind=Kind.NAME, link_source=LinkSource.CORRECTION), "Jordan")
    assert lines(answer, "Link")[1].startswith("A correction says so")


def test_disjoint_types_are_named():
    facts = Facts(
        ancestors={DBO.Politician: frozenset({DBO.Politician, DBO.Person})},
        disjoint={DBO.Person: frozenset({DBO.Place}), DBO.Place: frozenset({DBO.Person})},
    )
    answer = explain(replace(mubarak(), facts=facts), "He", "Egypt")
    assert lines(answer, "Knowledge")[-1] == "Nothing is both dbo:Place and dbo:Person."


def test_the_clusters_of_the_input_are_grounds_too():
    document = marked("[Ada]1 met [Bo]2. [She]1 left, and [she]1 sang.")
    assert lines(explain(document, "She", "she"), "Why") == [
        "The input put “She” (12:15) and “she” (26:29) in one cluster."
    ]
    assert "different clusters" in str(explain(document, "Ada", "Bo"))


def test_the_rules_and_the_facts_of_a_real_run_are_told(small_pipeline):
    document = small_pipeline(rules="paper").annotate(marked("[Laiwu City]1 lies in [Shandong]1."))
    told = str(explain(document, "Laiwu City", "Shandong"))
    assert all(part in told for part in ("are apart", "paper/split/different-entities", "dbr:Shandong"))


def test_a_mention_is_named_by_itself_its_offsets_or_its_words():
    document = marked("[Bo]1 said [he]1 knew [he]1 won.")
    pointers = (document.mentions[2], (16, 18), "16:18", "he#2")
    assert {lines(explain(document, p), "Link")[0] for p in pointers} == {"“he” (16:18) has no link."}


@pytest.mark.parametrize("pointer", ["0:5", "900:1000", "Hosni", "He#2", ""])
def test_what_is_no_mention_gets_the_nearest_ones(pointer):
    with pytest.raises(LookupError, match=r"nearest are .*“Hosni Mubarak” \(0:13\)"):
        explain(mubarak(), pointer)


def test_a_mention_is_not_compared_with_itself():
    with pytest.raises(ValueError, match="name two mentions"):
        explain(mubarak(), "He", "26:28")


@given(documents())
def test_any_two_mentions_are_explained_in_lines_that_cannot_drive_a_terminal(document):
    for a, b in zip(document.mentions, document.mentions[1:], strict=False):
        assert not set(f"{explain(document, a)}{explain(document, a, b)}") & set("\x1b\x9b\r\0")
