"""A damaged file of corrections or of names is taken, or refused in one line that names it."""

from pathlib import Path
from random import Random

import pyoxigraph as ox

from sanaphor.correction import Correction, CorrectionKind, Place, to_json
from sanaphor.ingest.load.name_lists import NameList
from tests.formats.mutations import ROUNDS, mutated
from tests.samples import mubarak

NQUADS = ox.RdfFormat.N_QUADS
NAMES = b"""ID;First name;Surname;Aliases;Type;Gender;Office
7;Ada;King;"A. King, Countess";person;F;Leeds
https://example.org/k;;Kornhaus;;https://example.org/Firm;;
"""


def corrections():
    one, two = mubarak("one.txt"), mubarak("two.txt")
    name, he, other = (
        Place.of(one.text, mention.span, one.iri) for mention in map(one.mentions.__getitem__, (0, -2, -1))
    )
    elsewhere = Place.of(two.text, two.mentions[-1].span, two.iri)
    return [
        Correction(CorrectionKind.LINK, (name,), entity="urn:staff:7"),
        Correction(CorrectionKind.APART, (he,), (name,)),
        Correction(CorrectionKind.SEPARATE, (other,), (elsewhere,)),
        Correction(CorrectionKind.RENAME, (other,), label="Zed"),
        Correction(CorrectionKind.UNLINK, refused="urn:staff:8", names=("Zed Quux",)),
    ]


def test_damaged_corrections_are_named_or_leave_a_sound_store(run):
    files, random, statuses = [to_json([each]).encode() for each in corrections()], Random(0), set()
    for _ in range(ROUNDS // 4):
        Path("fixes.json").write_bytes(mutated(random.choice(files), random))
        outcome = run("corrections", "import", "fixes.json", "--store", "db")
        statuses.add(outcome.status)
        if outcome.status:
            outcome.fails_with("fixes.json")
    assert statuses == {0, 1}
    assert run("validate", "db").status == run("corrections", "list", "--store", "db").status == 0


def test_a_damaged_list_of_names_is_named_or_gives_sound_triples(run):
    path, random, kb, causes = Path("staff.csv"), Random(0), ox.Store(), set()
    for _ in range(ROUNDS * 3):
        path.write_bytes(mutated(NAMES, random))
        try:
            quads = list(NameList(path, "utf-8", kb).quads(ox.NamedNode("urn:list")))
        except ValueError as error:
            # A whole load is slow, so it is only for an error that the command has yet to give the name.
            if path.name not in str(error) and not causes:
                causes.add(error)
                run("kb", "load", path.name, "--store", "db").fails_with(path.name)
        else:
            assert list(ox.parse(ox.serialize(quads, format=NQUADS), NQUADS)) == quads
