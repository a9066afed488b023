"""A model's folder: the network, and the linker and the classifiers that were trained with it."""

from functools import cache
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path

import msgspec

BUILTIN_MODEL = Path(__file__).parent / "builtin"

LARGE = "large"
"""The name that chooses the model of the package `sanaphor-large`."""

_NETWORK_FILES = ("words.onnx", "antecedents.onnx", "tokenizer.json")
_TOPICS = "linker/topics.npz"
"""It does not depend on the network, so a folder that lacks it shares the built-in model's."""
_OTHER_FILES = (
    "model.json",
    "clustering.json",
    "linker/weights.json",
    _TOPICS,
    *(f"main_concept/{name}.json" for name in ("default", "given", "paper")),
)
_ADVICE = "name a folder that this release's `python -m training.model` wrote"


class ModelDescription(msgspec.Struct, frozen=True):
    """The content of `model.json`: what the code must know to run the network."""

    version: str
    """Names the network, with a hash of its weights."""
    labels: dict[str, tuple[str, ...]]
    """For each output of the network, its labels in order."""
    windows: dict[str, int]
    """How much the network was trained to see at once: word pieces, words of a span, antecedents."""
    thresholds: dict[str, float]


class Model(ModelDescription, frozen=True):
    """A checked model folder. Its `version` also has a hash of the description, linker and classifiers."""

    folder: Path

    @property
    def topics_file(self) -> Path:
        return _path(self.folder, _TOPICS)


@cache
def load_model(name: Path | str | None = None) -> Model:
    """Read a model: the built-in one, "large", or the one in a folder.

    Raises FileNotFoundError or ValueError.
    """
    folder = Path(name or BUILTIN_MODEL)
    if folder == Path(LARGE) and not (folder / "model.json").exists():
        folder = _large_model()
    if missing := [file for file in (*_NETWORK_FILES, *_OTHER_FILES) if not _path(folder, file).is_file()]:
        raise FileNotFoundError(f"{folder} is no model: it lacks {missing[0]}; {_ADVICE}")
    try:
        stated = msgspec.json.decode((folder / "model.json").read_bytes(), type=ModelDescription)
    except msgspec.DecodeError as error:
        raise ValueError(f"{folder / 'model.json'} describes no model ({error}); {_ADVICE}") from None
    digest = sha256(b"".join(_path(folder, file).read_bytes() for file in _OTHER_FILES)).hexdigest()
    return Model(f"{stated.version}-{digest[:8]}", stated.labels, stated.windows, stated.thresholds, folder)


def _path(folder: Path, file: str) -> Path:
    is_shared = file == _TOPICS and not (folder / file).exists()
    return (BUILTIN_MODEL if is_shared else folder) / file


def _large_model() -> Path:
    package = find_spec("sanaphor_large")
    if package is None or package.origin is None:
        raise FileNotFoundError(
            "the large model is not installed; in a clone of Sanaphor, "
            "run `pip install ./packages/sanaphor-large`"
        )
    return Path(package.origin).parent / "model"
