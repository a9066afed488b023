import os
import subprocess
import sys
from itertools import product

import pytest
from pyoxigraph import Literal, NamedNode, Quad, RdfFormat, Store, parse, serialize

from sanaphor.ingest import terms
from sanaphor.ingest.learn import learn, learn_into
from sanaphor.vocabulary import PREFIXES
from sanaphor.wikipedia.titles import title_of
from tests.ingest.small_wordnet import write_wordnet
from tests.wikipedia.dumps import export

PAGES = {
    "Ada King": "'''Ada King''' or '''Lady  King’s''' was a [[Canada|Canadian]] [[singer]]. "
    "She sang in [[1833]].",
    "Bo Li": "Bo Li is a poet of [[Canada]]. He met [[Miss King|Ada]], the [[President]] and [[Mercury]].",
    "Miss King": "#REDIRECT [[A. King]]",
    "A. King": "#REDIRECT [[Ada King]]",
    "Ping": "#REDIRECT [[Pong]]",
    "Pong": "#REDIRECT [[Ping]]",
    "Echo": "#REDIRECT [[Echo]]",
    "Mercury": "It may be [[Mercury (planet)]]. {{disambiguation}}",
    'Al "Bo" Li': "He gave [[99%]] to [[A %26 B|it]] and [[A & B]], "
    "near [[Ping]] in [[Canada, Ohio|Canada]].",
}


@pytest.fixture(scope="module")
def wordnet(tmp_path_factory):
    return write_wordnet(tmp_path_factory.mktemp("wordnet"))


@pytest.fixture(scope="module")
def dump_of(tmp_path_factory):
    def write(pages):
        path = tmp_path_factory.mktemp("dump") / "dump.xml"
        path.write_bytes(export(pages))
        return path

    return write


@pytest.fixture(scope="module")
def learned(dump_of, wordnet):
    def run(pages, **options):
        store = Store()
        store.extend(learn([dump_of(pages)], wordnet=wordnet, **options))
        return store

    return run


@pytest.fixture(scope="module")
def kb(learned):
    return learned(PAGES)


def holds(store, pattern):
    return bool(store.query(f"ASK {{ {pattern} }}", prefixes=PREFIXES))


def names(store):
    query = "SELECT ?name ?title ?n { ?x sana:name ?name ; sana:refersTo/rdfs:label ?title ; sana:count ?n }"
    return {tuple(term.value for term in row) for row in store.query(query, prefixes=PREFIXES)}


def test_a_page_gives_label_type_and_gender(kb):
    assert holds(kb, 'dbr:Ada_King rdfs:label "Ada King"@en ; learned:gender sana:Female')
    assert holds(kb, "dbr:Ada_King learned:type/sana:ancestor dbo:Person")
    assert holds(kb, "learned:type rdfs:subPropertyOf sana:type")


def test_a_target_without_a_page_is_an_entity(kb):
    assert holds(kb, "dbr:Canada sana:linkCount 2 ; learned:type/sana:ancestor dbo:Country")
    assert holds(kb, "dbr:Mercury sana:ambiguous true FILTER NOT EXISTS { dbr:Mercury sana:linkCount ?n }")


def test_a_chain_of_redirects_is_folded_into_its_end(kb):
    assert holds(kb, 'dbr:Miss_King rdfs:label "Miss King"@en ; sana:canonical dbr:Ada_King')
    assert holds(kb, "dbr:Ada_King sana:linkCount 1")


def test_a_loop_of_redirects_is_dropped(kb):
    assert not holds(kb, "VALUES ?page { dbr:Ping dbr:Pong dbr:Echo } ?page ?p ?o")


def test_names_are_stored_where_the_labels_do_not_say_them(kb):
    assert names(kb) == {
        ("Ada", "Ada King", "1"),
        ("Lady King's", "Ada King", "1"),
        ("Canadian", "Canada", "1"),
        ("Canada", "Canada", "1"),
        ("Canada", "Canada, Ohio", "1"),
    }


def test_common_nouns_are_marked(kb):
    marked = {q.subject.value.rpartition("/")[2] for q in kb.quads_for_pattern(None, terms.COMMON_NOUN, None)}
    assert marked == {"Singer", "President"}
    assert not holds(kb, "dbr:Singer learned:type/sana:ancestor dbo:Person")


def test_a_date_has_no_name(kb):
    assert holds(kb, "dbr:1833 learned:type dbo:TimePeriod FILTER NOT EXISTS { dbr:1833 rdfs:label ?label }")


def test_odd_titles_have_one_iri_each_and_parse_strictly(kb):
    assert holds(kb, "<http://dbpedia.org/resource/A_&_B> sana:linkCount 2")
    assert holds(kb, "<http://dbpedia.org/resource/Al_%22Bo%22_Li> rdfs:label 'Al \"Bo\" Li'@en")
    assert set(parse(serialize(kb, format=RdfFormat.TURTLE), RdfFormat.TURTLE)) == set(kb)


def test_a_skipped_page_teaches_nothing(learned):
    store = learned(PAGES, skip=lambda article: "poet" in article.text)
    assert holds(store, "dbr:Canada sana:linkCount 1")
    assert not holds(store, "dbr:Bo_Li ?p ?o")


def test_rare_entities_are_dropped_with_their_names_and_redirects(learned):
    store = learned(PAGES, min_links=2)
    assert holds(store, "dbr:Canada sana:linkCount 2")
    assert not holds(store, "{ dbr:Ada_King ?p ?o } UNION { ?s ?p dbr:Ada_King }")


def test_a_missing_redirect_is_restored_where_wordnet_and_editors_agree(learned):
    links = "[[USA]] [[United States|USA]] [[United States]] [[United States]] [[United States|Canada]] " * 5
    store = learned({"Ada": links + "[[Canada]]"})
    assert holds(store, "dbr:USA sana:canonical dbr:United_States . dbr:United_States sana:linkCount 25")
    assert not holds(store, "dbr:Canada sana:canonical ?other")


def redirects(store):
    quads = store.quads_for_pattern(None, terms.CANONICAL, None)
    return {(title_of(quad.subject.value), title_of(quad.object.value)) for quad in quads}


def test_other_spellings_of_a_title_fold_into_it(learned):
    links = "[[Ana Ivanovic]] [[Ana Ivanovic]] [[Ana Ivanović]] [[Red Army]] [[Red Army]] [[Red army]] "
    store = learned({"Ada": f"See {links} [[Ice Cube]] and [[ice cube]], [[SAT]] or [[Sat]]."})
    assert redirects(store) == {("Ana Ivanovic", "Ana Ivanović"), ("Red army", "Red Army")}


def test_a_title_with_a_region_folds_only_if_the_bare_one_lies_there(learned):
    store = learned({"Ada": "[[Vyx]], [[Canada]] is no [[Vyx, USA]]. [[Vyx]] is [[Vyx, Canada]]."})
    assert redirects(store) == {("Vyx, Canada", "Vyx")}


def test_much_linked_entities_get_short_names(learned):
    pages = {
        "Bo Núñez": "{{Infobox person}}",
        "Ada": "[[Bo Núñez]] of [[Vyx, Ohio]] and " * 5 + "[[Bo (film)]]",
    }
    aliases = {quad.object.value for quad in learned(pages).quads_for_pattern(None, terms.ALIAS, None)}
    assert aliases == {"Núñez", "Nunez", "Bo Nunez", "Vyx"}


def invented_wikipedia():
    """Poets and towns with pages, and one of each that is only linked."""
    words = ["".join(letters).title() for letters in product("bdgk", "aeiou", "lm", "aeiou")]
    pages, story = {}, ["We met [[Zed Quux]], and she sang in [[Vyx]] near the sea."] * 3
    for i, (name, town) in enumerate(zip(words[::5], words[1::5], strict=True)):
        pronoun = ("he", "she")[i % 2]
        pages[f"{name} {town}son"] = f"This is a poet. Once {pronoun} sang. [[Category:Living people]]"
        pages[town] = "{{Infobox settlement}}"
        story += [f"We met [[{name} {town}son]], and {pronoun} sang in [[{town}]] near the sea."] * 3
    return pages | {f"Story {i}": sentence for i, sentence in enumerate(story)}


def test_type_and_gender_are_guessed_from_the_text_around_the_links(learned):
    store = learned(invented_wikipedia())
    assert holds(store, "dbr:Zed_Quux learned:type/sana:ancestor dbo:Person ; learned:gender sana:Female")
    assert holds(store, "dbr:Vyx learned:type/sana:ancestor dbo:Place")


def test_many_links_outweigh_a_page_about_a_namesake(learned):
    story = {f"Tale {i}": "We met Bo, and he sang in [[Vyx]] near the sea." for i in range(10)}
    store = learned(invented_wikipedia() | story | {"Vyx": "{{Infobox person}}"})
    assert holds(store, "dbr:Vyx learned:type/sana:ancestor dbo:Place")


def test_another_process_learns_the_same_bytes(dump_of, wordnet):
    dump = dump_of(PAGES | invented_wikipedia())
    script = (
        "import sys, pathlib, sanaphor.ingest.learn as module;"
        "dump, wordnet = map(pathlib.Path, sys.argv[1:]);"
        "print(*(ascii(str(quad)) for quad in module.learn([dump], wordnet=wordnet)), sep='\\n')"
    )
    command, environment = [sys.executable, "-c", script, dump, wordnet], os.environ | {"PYTHONHASHSEED": "1"}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as other:
        ours = [ascii(str(quad)) for quad in learn([dump], wordnet=wordnet)]
        assert other.communicate()[0].splitlines() == ours and not other.returncode


def copy_of(kb):
    store = Store()
    store.extend(kb)
    return store


def test_learning_again_uses_the_stores_wordnet_and_counts_nothing_twice(kb, dump_of):
    store, dump, heard = copy_of(kb), dump_of(PAGES), []
    learn_into(store, [dump, dump], progress=lambda *report: heard.append(report))
    assert set(store) == set(kb)
    assert ("Reading pages", 2 * dump.stat().st_size, 2 * dump.stat().st_size) in heard


def test_learning_replaces_the_layer_and_nothing_else(kb, learned, dump_of):
    canada = NamedNode("http://dbpedia.org/resource/Canada")
    own = {
        Quad(canada, terms.LABEL, terms.english("Canada"), NamedNode("urn:graph")),
        Quad(canada, terms.LABEL, Literal("Kanada", language="de")),
    }
    store, pages = copy_of([*kb, *own]), {"Cy": "Cy is a [[Peru|Peruvian]] poet."}
    learn_into(store, [dump_of(pages)], replace=True)
    assert set(store) == set(learned(pages)) | own


def test_learning_adds_to_what_is_known_and_contradicts_none_of_it(kb, dump_of):
    store = copy_of(kb)
    learn_into(store, [dump_of({"Canada": "{{Infobox person}} Canada met [[Cy Quux|Quux]]."})])
    assert set(store) > set(kb)
    assert holds(store, 'dbr:Cy_Quux sana:linkCount 1 . [] sana:name "Quux"@en ; sana:refersTo dbr:Cy_Quux')
    assert not holds(store, "dbr:Canada learned:type/sana:ancestor dbo:Person")


def test_an_empty_store_gets_our_classes(dump_of):
    store = Store()
    learn_into(store, [dump_of(PAGES)])
    assert holds(store, "dbr:Bo_Li learned:type/sana:ancestor sana:Person")


@pytest.mark.parametrize(
    ("content", "error", "cause"),
    [
        (None, OSError, "No such file"),
        (b"Ada sang.", ValueError, "not a MediaWiki XML dump"),
        (export(PAGES)[:-30], ValueError, "cut short"),
        (export({"Talk:Ada": "Hello."}), ValueError, "nothing to learn"),
    ],
)
def test_bad_input_leaves_the_store_as_it_was(kb, tmp_path, content, error, cause):
    store, dump = copy_of(kb), tmp_path / "bad.xml"
    if content:
        dump.write_bytes(content)
    with pytest.raises(error, match=cause) as raised:
        learn_into(store, [dump])
    assert "bad.xml" in str(raised.value)
    assert "\n" not in str(raised.value)
    assert set(store) == set(kb)


def test_a_real_dump_is_learned(data):
    store = Store()
    learn_into(store, [data / "wikipedia/dumps/enwiki-table-markup.xml.bz2"])
    assert holds(store, "?entity sana:linkCount ?links ; learned:type ?class FILTER (?links > 1)")
