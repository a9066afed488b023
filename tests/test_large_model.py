import pickle
from pathlib import Path

import pytest

from sanaphor import Sanaphor
from sanaphor.analysis.builtin.windows import Windower
from sanaphor.models import load_model
from sanaphor.vocabulary import DBR
from tests.marking import cluster_of

PACKAGE = Path(__file__).parents[1] / "packages" / "sanaphor-large"


@pytest.fixture(scope="module")
def large():
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(PACKAGE)
        with Sanaphor(model="large") as nlp:
            yield nlp
    load_model.cache_clear()


def test_it_resolves_and_links_and_its_results_say_so(large):
    document = large.annotate(
        "Barack Obama met Angela Merkel in Berlin on Monday. She said the talks went well."
    )
    assert cluster_of(document, "She").entity == DBR.Angela_Merkel
    assert document.versions.model.startswith("large-")


def test_its_linker_was_trained_on_its_own_network(large):
    model = load_model("large")
    network = model.version.rpartition("-")[0]
    assert f'"network":"{network}"' in (model.folder / "linker" / "weights.json").read_text()


def test_another_process_gets_the_same_model(large):
    assert pickle.loads(pickle.dumps(large)).versions == large.versions


def test_a_word_is_read_with_the_space_before_it_unless_it_clings_to_the_last(large):
    windower = Windower(load_model("large").folder / "tokenizer.json")
    pieces = [piece for word in ("Ada", "’s", "dog", "barked", ".") for piece in windower._split(word)]
    assert windower._tokenizer.decode(pieces) == " Ada's dog barked."


def test_each_file_is_under_the_limit_of_git_hosts():
    assert max(file.stat().st_size for file in PACKAGE.rglob("*") if file.is_file()) < 100_000_000
