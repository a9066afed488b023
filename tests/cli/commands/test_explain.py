from pathlib import Path

from tests.samples import CONLL


def test_one_mention_gets_its_candidates(run):
    outcome = run("explain", "-", "0:13", stdin="Hosni Mubarak resigned. He left.")
    assert outcome.out.startswith("“Hosni Mubarak” is linked to Hosni Mubarak")
    assert "\nCandidates\n  dbr:Hosni_Mubarak: chosen" in outcome.out


def test_two_mentions_get_the_grounds_for_their_cluster(run):
    outcome = run("explain", "story.conll", "Ada King", "She", "--kb", "db", "--rules", "none")
    assert "are together" in outcome.out and "The input put" in outcome.out


def test_a_span_that_is_no_mention_names_those_nearby(run):
    run("explain", "story.conll", "0:2", "--kb", "db").fails_with("no mention", "“Ada King” (0:8)")


def test_one_of_several_documents_must_be_chosen(run):
    Path("two.conll").write_text(CONLL + CONLL.replace("story", "tale"), encoding="utf-8")
    outcome = run("explain", "two.conll", "She")
    outcome.fails_with("2 documents", "--document", "tale")
    name = outcome.err.split("'")[-2]
    assert run("explain", "two.conll", "She", "--document", name, "--kb", "db").status == 0
    run("explain", "two.conll", "She", "--document", "saga").fails_with("no document 'saga'")
