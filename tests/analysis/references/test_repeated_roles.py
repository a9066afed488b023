from sanaphor.analysis.clustering.decoder import with_clusters
from sanaphor.analysis.references.appositions import with_appositions
from sanaphor.analysis.references.repeated_roles import with_repeated_roles
from tests.marking import texts
from tests.parsed import parsed


def clustered(source):
    return texts(with_clusters(with_repeated_roles(with_appositions(parsed(source)))))


def test_a_role_that_is_repeated_means_its_holder():
    assert clustered("[Ann Roe], [a vet|appos], came. [The vet] left.") == [["Ann Roe, a vet", "The vet"]]


def test_a_second_holder_leaves_the_role_to_the_network():
    assert clustered("[Ann Roe], [a vet|appos], met [a young vet]. [The vet] left.") == []
