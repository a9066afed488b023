import shutil

from sanaphor.corpus.calls import CorpusCalls
from sanaphor.store.damage import find_damage
from sanaphor.store.store import Store
from sanaphor.vocabulary import PREFIXES
from tests.samples import mubarak


def test_a_sound_store_passes_and_a_hole_in_any_large_file_is_found(tmp_path):
    with Store.open_or_create(sound := tmp_path / "sound") as store:
        CorpusCalls(store)
        labels = " ".join(f'dbr:E{number} rdfs:label "Entity {number}" .' for number in range(1500))
        store.database.update(f"INSERT DATA {{ {labels} }}", prefixes=PREFIXES)
        for number in range(15):
            store.add(mubarak(f"{number}.txt"))
    assert list(find_damage(sound)) == []
    files = [*sound.glob("oxigraph/*.sst"), sound / "identities.sqlite"]
    large = [file.relative_to(sound) for file in files if file.stat().st_size > 16_000]
    assert len(large) >= 11, "each order of the quads, the strings and the index"
    for number, name in enumerate(large):
        copy = shutil.copytree(sound, tmp_path / str(number))
        with (copy / name).open("r+b") as file:
            file.seek((copy / name).stat().st_size // 3)
            file.write(bytes(4096))
        assert len(list(find_damage(copy))) == 1, name


def test_a_folder_that_will_not_open_is_a_problem(tmp_path):
    Store.open_or_create(tmp_path).close()
    (tmp_path / "oxigraph" / "CURRENT").write_text("nothing\n")
    assert "cannot be opened" in next(find_damage(tmp_path))
