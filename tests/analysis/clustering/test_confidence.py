from sanaphor.analysis.clustering.confidence import with_cluster_confidences
from sanaphor.analysis.clustering.decoder import with_clusters
from tests.parsed import parsed


def confidences(source):
    return [m.cluster_confidence for m in with_cluster_confidences(with_clusters(parsed(source))).mentions]


def test_a_doubtful_antecedent_gives_less_confidence_and_passes_its_doubt_on():
    name, sure, after_sure = confidences(
        "[Acme|organization] grew. [It|>Acme=0.99] hired. [It|>It=0.99] won."
    )
    _, doubtful, after_doubtful = confidences(
        "[Acme|organization] grew. [It|>Acme=0.55] hired. [It|>It=0.99] won."
    )
    assert name is None
    assert doubtful < sure <= 1 and after_doubtful < after_sure
