import pytest

from sanaphor.analysis.clustering.decoder import with_clusters
from sanaphor.analysis.references.former_and_latter import with_former_and_latter
from sanaphor.analysis.references.persons import with_persons
from tests.marking import texts
from tests.parsed import parsed


def clustered(source):
    return texts(with_clusters(with_former_and_latter(with_persons(parsed(source)))))


def test_the_order_of_the_names_outweighs_the_network():
    source = "[Ann Roe] and [Bo Li] resigned. [The former|>Bo=0.9] is ill, and [the latter|>Bo=0.9] is not."
    assert clustered(source) == [["Ann Roe", "The former"], ["Bo Li", "the latter"]]


@pytest.mark.parametrize(
    "source",
    [
        "[Ann Roe], [Bo Li] and [Eve Tan] resigned. [The former] is ill.",
        "[Ann Roe] and [Bo Li] resigned. [The former mayor] is ill.",
        "[Ann Roe] gave [Bo Li] a pen and a cup. [The latter|object] broke.",
    ],
)
def test_other_uses_are_left_to_the_network(source):
    assert clustered(source) == []
