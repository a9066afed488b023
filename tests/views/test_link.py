from sanaphor.document import Candidate, Mention
from sanaphor.views.link import link_report
from sanaphor.vocabulary import DBR


def test_the_probabilities_show_why_nothing_was_linked():
    candidates = Candidate(DBR.Jordan, 1200, True, 0.3), Candidate(DBR.Jordan_River)
    assert link_report(Mention(0, 6, "Jordan", candidates=candidates)).splitlines() == [
        "entity      none",
        "types       none",
        "candidates  dbr:Jordan  probability 0.30, linked 1,200 times, exact label",
        "            dbr:Jordan_River",
    ]
