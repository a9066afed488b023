"""Turns the paths that a user gives into a list of files, each with its format and a name of its own."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path, PurePath

from sanaphor.compression import compression_suffix, uncompressed_name
from sanaphor.formats import registry
from sanaphor.formats.contract import Format, Report
from sanaphor.formats.registry import format_of, input_format
from sanaphor.store.folder import is_store

STANDARD_STREAM = Path("-")
RUN_FILE = "sanaphor-run.json"
"""The file that marks a folder of shards."""
# Documents that we cannot read, and the format to save each in.
_SAVE_AS = {
    **dict.fromkeys((".doc", ".odt", ".rtf", ".pages", ".wpd"), ".docx"),
    **dict.fromkeys((".xls", ".xlsb", ".ods", ".numbers"), ".xlsx"),
    **dict.fromkeys((".ppt", ".pptx", ".odp", ".epub"), ".pdf"),
    **dict.fromkeys((".msg", ".emlx"), ".eml"),
    **dict.fromkeys((".pst", ".ost"), ".mbox"),
}
# Hidden files, and the lock file that Word or Excel keeps beside an open document.
_HIDDEN = (".", "~$")


@dataclass(frozen=True, slots=True)
class Source:
    path: Path
    name: str
    """The last parts of the path, from which its documents get their IRIs. Standard input has none."""
    format: Format
    in_folder: bool = False
    """Whether it was found in a folder, and not named by the user."""
    size: int = 0
    """In bytes. A pipe has none."""

    @property
    def stem(self) -> str:
        return "" if self.path == STANDARD_STREAM else Path(uncompressed_name(self.path)).stem

    def __str__(self) -> str:
        return "standard input" if self.path == STANDARD_STREAM else str(self.path)


def companion_path(path: Path, pattern: str) -> Path:
    """Return where one of `Format.companions` lies. It may be compressed in the same way as `path`."""
    plain = path.parent / pattern.format(Path(uncompressed_name(path)).stem)
    compressed = Path(f"{plain}{compression_suffix(path)}")
    return compressed if compressed.is_file() else plain


def find_sources(
    paths: Iterable[Path], format: str | None, warn: Report, leave_out: Callable[[Path, str], object]
) -> list[Source]:
    """List the files, and the files under the folders, each once and under a name of its own.

    `leave_out` is told of each subfolder and document that cannot be read, and `warn` of other skipped files.
    Raises FileNotFoundError for a path that is missing, and for a folder with nothing to read.
    """
    found: dict[Path, Path] = {}
    depths: dict[Path, int] = {}
    named = set()
    for path in paths:
        if path != STANDARD_STREAM and not path.exists():
            raise FileNotFoundError(f"{path}: no such file or folder; check the path, or pipe text to '-'")
        if not (format or path.is_dir()) and is_unreadable_document(path):
            raise ValueError(f"{path}: {why_unreadable(path)}")
        files = list(_walk(path, path, format, warn, leave_out)) if path.is_dir() else [path]
        if not files:
            raise FileNotFoundError(f"{path}: the folder holds no file to read; check the path, or --from")
        for file in files:
            absolute = Path(os.path.abspath(file))  # noqa: PTH100 (links are not followed)
            found.setdefault(absolute, file)
            depths.setdefault(absolute, len(file.parts) - len(path.parts) + 1)
            if file is path:
                named.add(absolute)
    names = _distinct_names(depths)
    return [
        Source(
            file,
            names[key] * (file != STANDARD_STREAM),
            _recognized(file, format) or input_format(file, format),
            key not in named,
            0 if file == STANDARD_STREAM else file.stat().st_size,
        )
        for key, file in found.items()
    ]


def is_unreadable_document(path: PurePath) -> bool:
    """Whether the extension is that of a document which we cannot read, unlike that of a photograph."""
    return path.suffix.lower() in _SAVE_AS


def why_unreadable(path: PurePath) -> str:
    """Say why a file whose extension names no format is not read."""
    if better := _SAVE_AS.get(path.suffix.lower()):
        return f"{path.suffix} files cannot be read; save it as {better}"
    return "its extension names no known format"


def _recognized(path: Path, format: str | None) -> Format | None:
    """Return the format that the file's content shows, unless the user has named one."""
    # Asking all the formats means importing them, which would slow down the start of the commonest runs.
    if format or path == STANDARD_STREAM or path.suffixes == [".txt"]:
        return None
    try:
        return next((f for f in registry.READABLE if f.recognizes and f.recognizes(path)), None)
    except OSError:
        # The error is reported when the file is read.
        return None


def _walk(
    top: Path, folder: Path, format: str | None, warn: Report, leave_out: Callable[[Path, str], object]
) -> Iterator[Path]:
    paths = sorted(folder.iterdir(), key=lambda path: path.name)
    if (folder / RUN_FILE).is_file():
        paths = [path for path in paths if path.name.endswith(".nq.gz")]
    named = format and format_of(None, format)
    owners = {path: entry for path in paths if (entry := format_of(path)) and (not format or entry is named)}
    parts = {companion_path(path, name) for path, f in owners.items() for name in (*f.companions, *f.ignores)}
    ignored = {pattern for entry in owners.values() for pattern in entry.ignores}
    for path in paths:
        if path.name.startswith(_HIDDEN) or path in parts or any(map(path.match, ignored)):
            continue
        is_file = path.is_file()
        if not is_file and path.is_dir():
            try:
                # Links are not followed, since they can form a loop, or lead to the same documents twice.
                if not (path.is_symlink() or is_store(path)):
                    yield from _walk(top, path, format, warn, leave_out)
                elif not path.resolve().is_relative_to(top.resolve()):
                    warn(f"{path}: skipped, since it is a link to a folder; name it too, to have it read")
            except PermissionError:
                leave_out(path, "the folder may not be read; check its permissions")
        elif not is_file:
            # A pipe or a device might never end.
            warn(f"{path}: skipped, since it is no ordinary file")
        elif format or path in owners or _recognized(path, format):
            yield path
        elif is_unreadable_document(path):
            leave_out(path, why_unreadable(path))
        else:
            warn(f"{path}: skipped, since {why_unreadable(path)}")


def _distinct_names(depths: dict[Path, int]) -> dict[Path, str]:
    """Name each path by its last parts, taking more parent folders while two names are the same."""
    while True:
        names = {path: "/".join(path.parts[1:][-depth:]) for path, depth in depths.items()}
        uses = Counter(names.values())
        deeper = {path: n + 1 for path, n in depths.items() if uses[names[path]] > 1 and n < len(path.parts)}
        if not deeper:
            return names
        depths = depths | deeper
