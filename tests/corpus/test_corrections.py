from dataclasses import replace

import pyoxigraph as ox
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sanaphor import Sanaphor
from sanaphor.corpus.calls import CorpusCalls
from sanaphor.corpus.identities.keeper import Keeper
from sanaphor.correction import from_json, to_json
from sanaphor.document import Document
from sanaphor.rdf.iris import named_iri
from sanaphor.store.store import Store
from sanaphor.vocabulary import DBO, DBR
from tests.corpus.texts import add, assert_in_step, document, graph, groups
from tests.marking import cluster_of, texts

A = "[Tom Hanks]1 met [Orla Penhale]2. [He]1 thanked [her]2 and [the clerk]3."
B = "[Orla Penhale]1 called [Orla Trewin]2 about [Mr Hanks]3."
ACTOR, STAFF = DBR.Tom_Hanks, "https://example.org/staff/17"


def fill(corpus):
    add(corpus, "a", A, links={1: ACTOR})
    add(corpus, "b", B, links={3: ACTOR})
    return corpus


@pytest.fixture
def corpus(corpus):
    return fill(corpus)


def state(corpus):
    return list(map(corpus.store.get, corpus.store.iris())), groups(corpus)


def entity_of(corpus, name, words):
    return cluster_of(corpus.store.get(name), words).entity


CORRECTIONS = {
    "link": (
        lambda c: c.correct("a", "He", entity=STAFF),
        lambda c: str(entity_of(c, "a", "Tom Hanks")) == STAFF and entity_of(c, "b", "Mr Hanks") == ACTOR,
    ),
    "no link": (
        lambda c: c.correct("a", "Tom Hanks", entity=None),
        lambda c: entity_of(c, "a", "He") is None and not c.entity("Tom Hanks").is_linked,
    ),
    "together": (
        lambda c: c.correct("a", "the clerk", together="Orla Penhale"),
        lambda c: c.entity("Orla Penhale").mention_count == 4,
    ),
    "apart": (
        lambda c: c.correct("a", "He", apart="Tom Hanks"),
        lambda c: entity_of(c, "a", "He") is None and len(cluster_of(c.store.get("a"), "He").mentions) == 1,
    ),
    "no mention": (
        lambda c: c.correct("a", "her", no_mention=True),
        lambda c: "her" not in [mention.text for mention in c.store.get("a").mentions],
    ),
    "is": (
        lambda c: c.correct("a", "the clerk", entity="Orla Trewin"),
        lambda c: c.entity("Orla Trewin").document_count == 2,
    ),
    "someone else": (
        lambda c: c.correct("b", "Orla Penhale", someone_else=True),
        lambda c: len(c.entities(search="Penhale")) == 2,
    ),
    "merge": (
        lambda c: c.merge_entities("Orla Penhale", "Orla Trewin"),
        lambda c: c.entity("urn:sanaphor:entity:orla-trewin") == c.entity("Orla Penhale"),
    ),
    "link all": (
        lambda c: c.link_entity("Orla Penhale", STAFF),
        lambda c: (
            {str(entity_of(c, "a", "her")), str(c.entity("urn:sanaphor:entity:orla-penhale").iri)} == {STAFF}
        ),
    ),
    "relink": (
        lambda c: c.link_entity("Hanks", STAFF),
        lambda c: {str(entity_of(c, "a", "He")), str(entity_of(c, "b", "Mr Hanks"))} == {STAFF},
    ),
    "unlink": (
        lambda c: c.unlink_entity("Hanks"),
        lambda c: not any(identity.is_linked for identity in c.entities()),
    ),
    "rename": (
        lambda c: c.rename_entity("Orla Trewin", 'Dr "T" <b>'),
        lambda c: c.entity("Trewin").label == 'Dr "T" <b>',
    ),
}


@pytest.mark.parametrize("kind", CORRECTIONS)
def test_a_correction_holds_at_once_outlives_a_rerun_travels_and_is_undone(corpus, kind):
    make, holds = CORRECTIONS[kind]
    before, iris = state(corpus), {(each.iri, each.label) for each in corpus.entities()}
    correction = make(corpus)
    assert holds(corpus) and corpus.corrections() == [correction]
    assert holds(fill(corpus))
    assert_in_step(corpus)

    other = CorpusCalls(Store(ox.Store(), writable=True))
    other.import_corrections(from_json(to_json(corpus.corrections())))
    assert state(fill(other)) == state(corpus)

    corpus.undo(correction.number)
    assert state(corpus) == before and corpus.corrections() == []
    assert {(each.iri, each.label) for each in corpus.entities()} == iris


@pytest.mark.parametrize("kind", CORRECTIONS)
@pytest.mark.parametrize("is_undone", [False, True])
def test_an_index_that_missed_a_correction_catches_up_to_the_same_identities(
    tmp_path, monkeypatch, kind, is_undone
):
    # The database is in memory, and only the index is a file, which spares the test the waits for the disk.
    monkeypatch.setattr(Store, "index_file", tmp_path / "index")
    corpus = fill(CorpusCalls(Store(ox.Store(), writable=True)))
    corpus.store.flush()
    if is_undone:
        CORRECTIONS[kind][0](corpus)
    monkeypatch.setattr(Keeper, "save", lambda _: None)
    corpus.undo(1) if is_undone else CORRECTIONS[kind][0](corpus)
    before = graph(corpus.store)
    corpus._directory.keeper.close()
    assert corpus.entities() and graph(corpus.store) == before


@settings(max_examples=20)
@given(st.lists(st.sampled_from(sorted(CORRECTIONS)), max_size=5), st.randoms())
def test_any_corrections_are_made_whole_or_refused_and_undoing_all_restores_the_store(kinds, chance):
    corpus = fill(CorpusCalls(Store(ox.Store(), writable=True)))
    start = state(corpus)
    for kind in kinds:
        before = state(corpus), corpus.corrections()
        try:
            CORRECTIONS[kind][0](corpus)
        except (ValueError, LookupError):
            assert (state(corpus), corpus.corrections()) == before
    for correction in chance.sample(corpus.corrections(), len(corpus.corrections())):
        corpus.undo(correction.number)
        assert_in_step(corpus)
    assert state(corpus) == start


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (CORRECTIONS["together"][0], lambda c: c.correct("a", "Orla Penhale", apart="the clerk")),
        (CORRECTIONS["link"][0], CORRECTIONS["no link"][0]),
        (CORRECTIONS["together"][0], lambda c: c.correct("a", "the clerk", no_mention=True)),
        (lambda c: c.separate_entities("Orla Trewin", "Orla Penhale"), CORRECTIONS["merge"][0]),
        (CORRECTIONS["unlink"][0], lambda c: c.link_entity("Tom Hanks", ACTOR)),
        (CORRECTIONS["link all"][0], lambda c: c.unlink_entity("Orla Penhale")),
    ],
)
def test_a_contradiction_is_refused_with_the_correction_to_undo(corpus, first, second):
    first(corpus)
    before = state(corpus)
    with pytest.raises(ValueError, match=r"contradicts correction 1 .*corrections undo 1"):
        second(corpus)
    assert state(corpus) == before and len(corpus.corrections()) == 1


def test_a_refused_name_holds_for_later_documents_and_other_forms(corpus):
    corpus.unlink_entity("Hanks")
    add(corpus, "c", "[Thomas Hanks]1 fixed the tap. [He]1 left.", links={1: ACTOR})
    assert [mention.entity for mention in corpus.store.get("c").mentions] == [None, None]
    corpus.undo(1)
    assert entity_of(corpus, "c", "He") == ACTOR


def test_a_later_document_joins_an_identity_that_was_linked_or_merged(corpus):
    corpus.merge_entities("Orla Penhale", "Orla Trewin")
    corpus.link_entity("Orla Trewin", STAFF)
    add(corpus, "c", "[Orla Trewin]1 retired.")
    assert corpus.entity(STAFF).document_count == 3


def test_a_correction_follows_an_edited_text_or_says_that_it_no_longer_fits(corpus, caplog):
    corpus.correct("a", "Tom Hanks", entity=None)
    add(corpus, "a", f"At noon {A}", links={1: ACTOR})
    assert entity_of(corpus, "a", "He") is None and not caplog.messages
    add(corpus, "a", "[Tom Hanks]1 won an award for his film.", links={1: ACTOR})
    assert entity_of(corpus, "a", "Tom Hanks") == ACTOR and "correction 1 no longer fits" in caplog.text


def test_a_correction_finds_a_mention_that_a_new_model_draws_otherwise(corpus):
    add(corpus, "c", "[the actor Tom Hanks]1 came. [He]1 left.", links={1: ACTOR})
    corpus.correct("c", "the actor Tom Hanks", entity=STAFF)
    add(corpus, "c", "the actor [Tom Hanks]1 came. [He]1 left.", links={1: ACTOR})
    assert texts(corpus.store.get("c")) == [["the actor Tom Hanks", "He"]]
    assert str(entity_of(corpus, "c", "He")) == STAFF


def test_removing_a_document_takes_its_own_corrections_and_leaves_no_word_of_it(corpus):
    corpus.correct("a", "He", apart="Tom Hanks")
    corpus.rename_entity("Orla Penhale", "Orla")
    corpus.store.remove("a")
    assert [each.number for each in corpus.corrections()] == [2]
    assert not [quad for quad in corpus.store.database if "thanked" in str(quad) or "clerk" in str(quad)]


def test_an_error_takes_back_the_corrections_that_a_document_brought(corpus):
    correction = corpus.undo(corpus.unlink_entity("Hanks").number)
    before = state(corpus)
    with pytest.raises(OSError), corpus.store.undo_on_error():
        corpus._corrector.add(replace(document("c", B), corrections=(correction,)))
        assert entity_of(corpus, "a", "He") is None
        raise OSError
    assert state(corpus) == before and corpus.corrections() == []


def test_with_the_model_the_rest_of_the_document_is_resolved_again(tmp_path):
    text = "Barack Obama visited Ottawa. He spoke."
    with Sanaphor(tmp_path / "db") as nlp:
        iri = nlp.add(before := nlp.annotate(Document(text, named_iri("a.txt"))))
        correction = nlp.correct("a.txt", (0, 12), entity="dbr:Hosni_Mubarak")
        for result in (nlp.get(iri), nlp.annotate(Document(text, iri))):
            he = result.mentions[-1]
            assert he.entity == DBR.Hosni_Mubarak and DBO.Person in he.types
        apart = nlp.correct("a.txt", "He", apart="Barack Obama")
        assert [mention.entity for mention in nlp.get(iri).mentions][::2] == [DBR.Hosni_Mubarak, None]
        for each in (correction, apart):
            nlp.undo(each.number)
        assert nlp.get(iri) == before
        nlp.add(nlp.corrected(before, "Ottawa", no_mention=True))
        assert [str(each) for each in nlp.corrections()] == ["“Ottawa” (21:27) is no mention."]


def test_another_full_name_in_the_same_document_takes_the_identity_that_it_is_given(corpus):
    add(corpus, "a", "[Orla Penhale]1 signed. [Sue Marie Trewin]2 paid.")
    add(corpus, "b", "[Orla Penhale]1 left.")
    orla = corpus.entity("Orla Penhale").iri
    corpus.correct("a", "Sue Marie Trewin", entity="Orla Penhale")
    assert [(entity.iri, len(entity.mentions)) for entity in corpus.entities()] == [(orla, 3)]


@settings(max_examples=30)
@given(st.lists(st.sampled_from([1, 2, 3, 4, None]), min_size=6, max_size=6))
def test_any_edit_of_the_clusters_becomes_corrections_that_repeat_it(numbers):
    words, before = ["Orla", "Piran", "she", "he", "her", "Jago"], [1, 2, 1, 2, 1, 3]

    def source(of):
        return " ".join(
            f"[{word}]{number}" if number else word for word, number in zip(words, of, strict=True)
        )

    def partition():
        return {tuple(m.text for m in cluster.mentions) for cluster in corpus.store.get("a").clusters}

    corpus = CorpusCalls(Store(ox.Store(), writable=True))
    add(corpus, "a", source(before))
    add(corpus, "a", source(numbers))
    wanted = {tuple(w for w, n in zip(words, numbers, strict=True) if n == k) for k in numbers if k}
    assert partition() == wanted
    add(corpus, "a", source(before))
    assert partition() == wanted


def test_a_merge_names_its_identities_until_one_of_their_documents_goes(corpus):
    for name, source in {"a": "[Orla Penhale]1", "b": "[Ms Orla Penhale]1", "c": "[Orla Trewin]1"}.items():
        add(corpus, name, f"{source} spoke.")
    merge = corpus.merge_entities("Orla Trewin", "Orla Penhale")
    assert str(merge) == "“Orla Trewin” and “Orla Penhale” are one identity."
    corpus.store.remove("a")
    assert (
        str(corpus.corrections()[0]) == "“Orla Trewin” (0:11) and “Ms Orla Penhale” (0:15) are one identity."
    )
