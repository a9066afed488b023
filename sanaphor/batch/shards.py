"""Writes a long run as a folder of numbered shards. Each is whole or absent, so a killed run can resume."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from io import BytesIO
from itertools import chain, count, islice
from pathlib import Path, PurePath
from typing import NamedTuple

from filelock import FileLock, Timeout

from sanaphor.batch.executors import Executor
from sanaphor.batch.job import Failure, outcomes
from sanaphor.compression import through_codec
from sanaphor.document import Document
from sanaphor.files.reading import Piece
from sanaphor.files.sources import RUN_FILE
from sanaphor.files.writing import PARTIAL_FILES, replacing
from sanaphor.formats.registry import as_bytes, writer_for
from sanaphor.rdf.writer import NifVersion

_QUADS, _CONCEPTS, _FAILURES = "part-{:06}.nq.gz", "main-concepts-{:06}.jsonl", "failures-{:06}.tsv"


class _Rendered(NamedTuple):
    quads: bytes
    """Compressed by the worker. Gzip streams that are joined end to end make a valid gzip file."""
    concept: bytes


def write_shards(
    folder: Path,
    pieces: Iterable[Piece],
    executor: Executor,
    annotate: Callable[[Document], Document],
    *,
    settings: Mapping[str, object],
    size: int,
    nif: NifVersion = "2.1",
) -> Counter[str]:
    """Annotate the pieces that no shard holds yet, and count them.

    The counts are "written", "failed", "skipped" (not articles) and "done" (by an earlier run).
    Raises ValueError if the folder holds anything but a run with these `settings`.
    """
    with _locked_for_run(folder, {**settings, "shard size": size, "nif": nif}):
        done = set(map(_number, folder.glob("part-*.nq.gz")))
        tally = Counter[str]()

        def missing() -> Iterator[Piece]:
            for position, piece in enumerate(pieces):
                if position // size in done:
                    tally["done"] += 1
                else:
                    yield piece

        results = outcomes(executor, partial(_render, annotate, nif), missing())
        numbers = (number for number in count() if number not in done)
        for number, first in zip(numbers, results, strict=False):
            tally += _write_shard(folder, number, chain([first], islice(results, size - 1)))
        return tally


def _number(shard: Path) -> int:
    return int(shard.name.removeprefix("part-").partition(".")[0])


def _render(annotate: Callable[[Document], Document], nif: NifVersion, document: Document) -> _Rendered:
    documents, packed = [annotate(document)], BytesIO()
    with through_codec(packed, PurePath(_QUADS), "wb") as stream:
        stream.write(b"".join(as_bytes(writer_for(None, "nquads", nif=nif)(documents))))
    concept = b"".join(as_bytes(writer_for(None, "concepts")(documents))) if documents[0].title else b""
    return _Rendered(packed.getvalue(), concept)


def _write_shard(folder: Path, number: int, results: Iterable[_Rendered | Failure | None]) -> Counter[str]:
    concepts, failures, skipped = [], [], 0
    # The file of quads appears last, so if it exists, the other two are complete.
    with replacing(folder / _QUADS.format(number)) as quads:
        for result in results:
            if isinstance(result, Failure):
                failures.append(f"{result.title}\t{result.cause}\n".encode(errors="replace"))
            elif result:
                quads.write(result.quads)
                concepts.append(result.concept)
            else:
                skipped += 1
        for name, lines in ((_CONCEPTS, concepts), (_FAILURES, failures)):
            path = folder / name.format(number)
            path.unlink(missing_ok=True)
            if any(lines):
                with replacing(path) as file:
                    file.writelines(lines)
    return Counter(written=len(concepts), failed=len(failures), skipped=skipped)


@contextmanager
def _locked_for_run(folder: Path, settings: Mapping[str, object]) -> Iterator[None]:
    record = folder / RUN_FILE
    if not folder.parent.is_dir():
        raise FileNotFoundError(f"{folder}: there is no folder {folder.parent}; create it first")
    if folder.exists() and not record.is_file() and (folder.is_file() or any(folder.glob("[!.]*"))):
        raise ValueError(f"{folder} holds something other than shards; name a new or empty folder with -o")
    folder.mkdir(exist_ok=True)
    try:
        lock = FileLock(folder / ".lock", timeout=0).acquire()
    except Timeout:
        raise BlockingIOError(f"another run is writing to {folder}; wait for it, or name another") from None
    with lock:
        content = json.dumps(settings, indent=1, default=str) + "\n"
        if any(folder.glob("part-*")):
            _check_same_settings(record, json.loads(content))
        for abandoned in folder.glob(PARTIAL_FILES):
            abandoned.unlink()
        with replacing(record) as file:
            file.write(content.encode())
        yield


def _check_same_settings(record: Path, settings: Mapping[str, object]) -> None:
    try:
        earlier = dict(json.loads(record.read_bytes()))
    except (ValueError, TypeError):
        raise ValueError(f"{record} is damaged; restore it, or name a new folder with -o") from None
    if changed := [name for name, value in settings.items() if earlier.get(name) != value]:
        raise ValueError(
            f"{record.parent} holds a run that differs in its {' and '.join(changed)}; "
            f"resume it as {record} says, or name a new folder with -o"
        )
