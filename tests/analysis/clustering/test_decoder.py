from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from sanaphor.analysis.clustering.decoder import with_clusters
from sanaphor.analysis.references.persons import with_persons
from sanaphor.document import Constraint
from sanaphor.english import stated_gender
from tests.marking import find, texts
from tests.parsed import parsed


def clustered(source):
    return texts(with_clusters(with_persons(parsed(source))))


def test_gender_outweighs_the_networks_favourite():
    source = "[Peter Walsh|nsubj] met [Susan Clark|obj]. [She|nsubj >Peter=0.9 >Susan=0.08] smiled."
    assert clustered(source) == [["Susan Clark", "She"]]


def test_a_lone_person_keeps_an_unexpected_pronoun():
    assert clustered("[Peter Walsh|nsubj] sang. [She|nsubj >Peter=0.7] left.") == [["Peter Walsh", "She"]]


def test_one_bad_antecedent_does_not_chain_two_people():
    source = "[Ann Roe] sang. [She|>Ann=0.99] left. [Eve Li|>She=0.99] came. [She|>Eve=0.99] sat."
    assert clustered(source) == [["Ann Roe", "She"], ["Eve Li", "She"]]


def test_a_name_finds_its_person_with_no_help_from_the_network():
    assert clustered("[Ann Roe] sang. [Eve Li] left. [Roe] stayed.") == [["Ann Roe", "Roe"]]


def test_a_shared_surname_goes_to_one_of_its_bearers():
    source = "[Ann Roe] met [Eve Roe] and [Bo Li]. [Roe|>Bo=0.6 >Eve=0.3] sang."
    assert clustered(source) == [["Eve Roe", "Roe"]]


def test_a_name_may_join_the_description_that_came_first():
    source = "[A man] fell. [He|>A=0.99] lived. [Bo Li|>He=0.9] is well."
    assert clustered(source) == [["A man", "He", "Bo Li"]]


def test_nobody_is_their_own_lawyer():
    source = "[Bo Li] left. [[His|nmod:poss >Bo=0.99] lawyer|>Bo=0.9] stayed."
    assert all(len({"His", "His lawyer"} & set(cluster)) < 2 for cluster in clustered(source))


def test_a_doubtful_mention_that_stands_alone_is_dropped_unless_it_is_a_full_name():
    document = with_persons(parsed("[The cook] saw [Ann Roe]."))
    doubtful = document.map_mentions(lambda mention: replace(mention, likelihood=0.4))
    assert [mention.text for mention in with_clusters(doubtful).mentions] == ["Ann Roe"]


def test_one_named_person_is_never_we():
    assert clustered("[Ann Roe] knocked. He let [us|>Ann=0.9] in.") == []


def test_a_named_woman_is_never_it():
    source = "[Ms Roe] sued [Acme|organization]. [It|organization >Ms=0.6 >Acme=0.3] paid."
    assert clustered(source) == [["Acme", "It"]]


def test_you_does_not_take_the_person_who_turns_out_to_say_it():
    document = with_persons(parsed("[Ann Roe] came in. [You|>Ann=0.6] won, [she|>Ann=0.9] said."))
    apart = Constraint(find(document, "You").span, find(document, "she").span, together=False, reason="")
    assert texts(with_clusters(replace(document, constraints=(apart,)))) == [["Ann Roe", "she"]]


def test_a_correction_joins_what_nothing_else_may():
    document = with_persons(parsed("[Ann Roe] met [Bo Li]."))
    spans = find(document, "Bo Li").span, find(document, "Ann Roe").span
    for is_correction, clusters in ((False, []), (True, [["Ann Roe", "Bo Li"]])):
        constraint = Constraint(*spans, together=True, reason="", is_correction=is_correction)
        assert texts(with_clusters(replace(document, constraints=(constraint,)))) == clusters


WORDS = ["Ann Roe", "Bo Roe", "Roe", "Mr Li", "Mrs Li", "he", "she", "they", "the boy", "the poet"]


@given(
    st.lists(
        st.tuples(st.sampled_from(WORDS), st.integers(0, 99), st.floats(0.01, 1)), min_size=2, max_size=12
    )
)
def test_whatever_the_network_says_no_cluster_has_two_people_or_two_genders(choices):
    document = with_persons(parsed(" ".join(f"[{word}] ran." for word, _, _ in choices)))
    spans = [mention.span for mention in document.mentions]
    antecedents = {spans[i]: ((spans[j % i], chance),) for i, (_, j, chance) in enumerate(choices) if i}
    result = with_clusters(
        document.map_mentions(lambda m: replace(m, antecedents=antecedents.get(m.span, ())))
    )
    assert [mention.span for mention in result.mentions] == spans
    for cluster in result.clusters:
        assert len({m.persons for m in cluster.mentions if len(m.persons) == 1}) <= 1
        assert len({stated_gender(result, m) for m in cluster.mentions} - {None}) <= 1


def test_a_speaker_who_is_tied_to_a_quoted_i_still_finds_her_name():
    document = with_persons(parsed('[Ann Roe|nsubj] left. "[I] quit," [she|nsubj >I=0.7 >Ann=0.28] said.'))
    tie = Constraint(find(document, "I").span, find(document, "she").span, True, "that is who speaks")
    assert texts(with_clusters(replace(document, constraints=(tie,)))) == [["Ann Roe", "I", "she"]]


def test_a_person_is_not_the_list_that_names_them():
    assert clustered("[Ann and Bo Li|list] came. [Bo Li|>Ann=0.8] sang.") == []


def test_an_object_is_not_its_own_subject():
    source = "[Ivo Tull] came. [Tom Reed|nsubj] saw [him|obj >Tom=0.6 >Ivo=0.3]."
    assert clustered(source) == [["Ivo Tull", "him"]]


def test_the_company_is_no_council():
    source = (
        "[Acme Ltd|organization] paid [Porth Council|organization]. "
        "[The company|organization >Porth=0.6 >Acme=0.3] grew."
    )
    assert clustered(source) == [["Acme Ltd", "The company"]]
