"""The files behind a user's list of inputs, each with the name that its documents go by."""

import logging
import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from sanaphor.compression import uncompressed_name, with_extension
from sanaphor.formats.mediawiki import is_dump
from sanaphor.formats.registry import BRAT, MMAX2, format_of

STANDARD_STREAM = Path("-")
RUN_FILE = "sanaphor-run.json"
"""Marks a folder of shards."""
_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Source:
    path: Path
    name: str
    """The end of the path, never all of an absolute one. Standard input has none."""

    @property
    def stem(self) -> str:
        return "" if self.path == STANDARD_STREAM else Path(uncompressed_name(self.path)).stem

    def __str__(self) -> str:
        return "standard input" if self.path == STANDARD_STREAM else str(self.path)


def find_sources(
    paths: Iterable[Path], *, format: str | None = None, skip_folder: Callable[[Path], bool] | None = None
) -> list[Source]:
    """List the files, and the files under the folders, each once and under a name of its own.

    Raises FileNotFoundError for a path that is missing, and for a folder with nothing to read.
    """
    found: dict[Path, Path] = {}
    depths: dict[Path, int] = {}
    for path in paths:
        if path != STANDARD_STREAM and not path.exists():
            raise FileNotFoundError(f"{path}: no such file or folder; check the path, or pipe text to '-'")
        files = list(_walk(path, format, skip_folder)) if path.is_dir() else [path]
        if not files:
            raise FileNotFoundError(f"{path}: the folder holds no file to read; check the path, or --from")
        for file in files:
            absolute = Path(os.path.normpath(file.absolute()))
            found.setdefault(absolute, file)
            depths.setdefault(absolute, len(file.relative_to(path).parts) + 1)
    names = _distinct_names(depths)
    return [Source(file, "" if file == STANDARD_STREAM else names[key]) for key, file in found.items()]


def _walk(folder: Path, format: str | None, skip_folder: Callable[[Path], bool] | None) -> Iterator[Path]:
    paths = sorted(folder.iterdir(), key=lambda path: path.name)
    if (folder / RUN_FILE).is_file():
        paths = [path for path in paths if path.name.endswith(".nq.gz")]
    # All else in an MMAX2 project's folder is a part of it.
    paths = [path for path in paths if format_of(path) is format_of(path, format) is MMAX2] or paths
    annotations = {path for path in paths if format_of(path) is format_of(path, format) is BRAT}
    # brat's texts are read with their annotations, and its settings are no documents.
    read_with_them = {with_extension(path, "txt") for path in annotations}
    for path in paths:
        if path.name.startswith(".") or path in read_with_them or (annotations and path.suffix == ".conf"):
            continue
        if path.is_dir():
            # A link to a folder can lead round in a circle.
            if not path.is_symlink() and not (skip_folder and skip_folder(path)):
                yield from _walk(path, format, skip_folder)
        elif not path.is_file():
            # A pipe or a device might never end.
            _log.warning("%s: skipped, since it is no ordinary file", path)
        elif format or format_of(path) or is_dump(path):
            yield path
        else:
            _log.warning("%s: skipped, since its extension names no known format", path)


def _distinct_names(depths: dict[Path, int]) -> dict[Path, str]:
    """Name each path by its last parts, taking more parent folders while two names are the same."""
    while True:
        names = {path: "/".join(path.parts[1:][-depth:]) for path, depth in depths.items()}
        uses = Counter(names.values())
        deeper = {path: n + 1 for path, n in depths.items() if uses[names[path]] > 1 and n < len(path.parts)}
        if not deeper:
            return names
        depths = depths | deeper
