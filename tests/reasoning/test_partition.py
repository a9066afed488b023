from hypothesis import given
from hypothesis import strategies as st

from sanaphor.reasoning.partition import Partition

MENTIONS = 9
PAIRS = st.lists(st.tuples(st.integers(0, MENTIONS - 1), st.integers(0, MENTIONS - 1)), max_size=12)


@given(st.lists(st.integers(0, 2), min_size=MENTIONS, max_size=MENTIONS), PAIRS, PAIRS)
def test_what_a_split_parted_never_joins_again_and_no_mention_is_lost(clusters, splits, joins):
    partition = Partition(clusters)
    parted = partition.split(splits)
    for a, b in joins:
        partition.join(a, b)
    assert all(partition.cluster_of[a] != partition.cluster_of[b] for a, b in parted if a != b)
    members = [(m, cluster) for cluster, group in partition.members.items() for m in group]
    assert sorted(members) == list(enumerate(partition.cluster_of))


def test_mentions_that_no_pair_opposes_share_a_part():
    partition = Partition([0, 0, 0, 0])
    partition.split([(0, 1), (1, 2)])
    assert partition.cluster_of[0] == partition.cluster_of[2] != partition.cluster_of[1]
    assert partition.left_over == {3}


def test_a_mention_paired_with_itself_leaves_the_rest_together():
    partition = Partition([0, 0, 0])
    partition.split([(1, 1)])
    assert partition.cluster_of[0] == partition.cluster_of[2] != partition.cluster_of[1]
