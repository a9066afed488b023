import pytest

from sanaphor.analysis.clustering.decoder import with_clusters
from sanaphor.analysis.references.appositions import with_appositions
from sanaphor.analysis.references.defined_terms import with_defined_terms
from tests.marking import find, texts
from tests.parsed import parsed


def resolved(source):
    return with_clusters(with_defined_terms(with_appositions(parsed(source))))


@pytest.mark.parametrize(
    "definition", ['(the "Seller")', "(“Seller”)", '("the Seller")', "(hereinafter the Seller)"]
)
def test_a_term_joins_its_owner_and_is_no_name(definition):
    document = resolved(f"[Acme Ltd|organization] {definition} agrees. [The Seller] delivers.")
    (cluster,) = texts(document)
    assert (cluster[0], cluster[-1]) == ("Acme Ltd", "The Seller")
    assert find(document, "The Seller").is_defined and not find(document, "The Seller").name


def test_the_owner_is_the_party_and_not_the_last_thing_in_its_description():
    document = resolved('[Acme|organization], a firm in [Leeds|place] ("Seller"), agrees. [Seller] delivers.')
    assert texts(document) == [["Acme", "Seller", "Seller"]]


def test_an_acronym_must_abbreviate_its_owner():
    document = resolved("[The Kite Safety Board|organization] (KSB) met [Ann Roe] (CFO). [KSB] agreed.")
    assert texts(document) == [["The Kite Safety Board", "KSB", "KSB"]]


def test_a_term_that_is_defined_again_has_a_new_owner():
    document = resolved('[Ann Roe] ("Tenant") left. [Tenant] paid. [Bo Li] ("Tenant") came. [Tenant] stayed.')
    assert texts(document) == [["Ann Roe", "Tenant", "Tenant"], ["Bo Li", "Tenant", "Tenant"]]


def test_an_office_beside_a_name_is_a_term():
    document = resolved("[The Claimant], [Ann Roe|appos], sued. [The Claimant] won.")
    assert texts(document) == [["The Claimant, Ann Roe", "The Claimant"]]


def test_an_address_after_a_party_is_not_the_owner():
    document = resolved('[Bo Li] of 4 Kiln Road, [Leeds|place] ("Lender") agrees. [Lender] pays.')
    assert texts(document) == [["Bo Li", "Lender", "Lender"]]
