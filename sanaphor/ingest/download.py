"""Fetch the files that a manifest names. A file gets its name only when it is whole and checked."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from hashlib import file_digest
from http import HTTPStatus
from http.client import HTTPException, HTTPResponse
from os import PathLike
from pathlib import Path, PurePosixPath
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen

from sanaphor.ingest.progress import Progress, silent
from sanaphor.knowledge.kb.manifests import manifest_named, read_manifest
from sanaphor.knowledge.kb.user_agent import user_agent

_PIECE = 1 << 20
_TIMEOUT_SECONDS = 60


@dataclass(frozen=True)
class RemoteFile:
    address: str
    path: Path
    size: int | None
    edition: str
    """Its ETag or its date, which shows whether a partial download is of the file that the server has now."""
    checksum: str | None

    @property
    def part(self) -> Path:
        return self.path.with_name(f"{self.path.name}.part")

    @property
    def part_edition(self) -> Path:
        return self.path.with_name(f"{self.path.name}.part-of")

    @property
    def fetched(self) -> int:
        """The number of bytes of this edition that are on disk."""
        if self.path.is_file():
            return self.path.stat().st_size
        is_same = self.part_edition.is_file() and self.part_edition.read_text("utf-8") == self.edition
        size = self.part.stat().st_size if is_same and self.part.is_file() else 0
        return size if size <= (self.size or 0) else 0


class Download:
    """A source's files to download. Creating it asks the server for their sizes, and `fetch` gets them.

    `source` is the name of a shipped manifest, or the path of a .toml file like them. Raises ValueError for
    another name or a file that fails its check, and ConnectionError where the server fails.
    """

    def __init__(
        self, source: str, folder: str | PathLike[str] | None = None, *, mirror: str | None = None
    ) -> None:
        manifest = read_manifest(Path(source)) if source.endswith(".toml") else manifest_named(source)
        base = (mirror or manifest.download_base).removesuffix("/")
        if not manifest.download_files:
            raise ValueError(f"{source} has nothing to download; load its files with: sanaphor kb load")
        if not base.startswith(("http://", "https://")):
            raise ValueError(f"{base!r} is no address to download from; give one that starts with https://")
        self.folder = Path(folder or manifest.name)
        self.files = [
            _describe(f"{base}/{name}", self.folder / PurePosixPath(name).name, manifest.checksums.get(name))
            for name in manifest.download_files
        ]

    @property
    def remaining(self) -> int:
        """The bytes left to fetch, not counting files whose size the server does not say."""
        return sum(file.size - file.fetched for file in self.files if file.size)

    def fetch(self, progress: Progress = silent) -> list[Path]:
        self.folder.mkdir(parents=True, exist_ok=True)
        needed, free = self.remaining, shutil.disk_usage(self.folder).free
        if needed > free:
            raise OSError(f"{self.folder} has {free:,} bytes free of {needed:,}; name another with --into")
        for file in self.files:
            if file.path.is_file():
                _check(file, file.path)
            else:
                _fetch(file, progress)
        return [file.path for file in self.files]


@contextmanager
def _request(address: str, headers: dict[str, str]) -> Iterator[HTTPResponse]:
    request = Request(address, headers=headers | {"User-Agent": user_agent()})
    try:
        with urlopen(request, timeout=_TIMEOUT_SECONDS) as reply:
            yield reply
    except (URLError, HTTPException, ConnectionError, TimeoutError) as error:
        cause = error if isinstance(error, HTTPError) else getattr(error, "reason", repr(error))
        raise ConnectionError(
            f"{address} failed ({cause}); run this again to resume, or name a --mirror"
        ) from None


def _describe(address: str, path: Path, checksum: str | None) -> RemoteFile:
    # This is a GET whose body is not read, since urllib turns a redirected HEAD into a GET anyway.
    with _request(address, {}) as reply:
        edition = reply.headers["ETag"] or reply.headers["Last-Modified"] or ""
        file = RemoteFile(address, path, reply.length, edition, checksum)
    if path.is_file() and file.size not in (None, path.stat().st_size):
        raise ValueError(
            f"{path} is not the file at {address}; move it away, or name another folder with --into"
        )
    return file


def _fetch(file: RemoteFile, progress: Progress) -> None:
    while file.size is None or file.fetched < file.size or not file.part.is_file():
        before = file.fetched
        try:
            _fetch_rest(file, progress)
            break
        except ConnectionError:
            # Long transfers get dropped. Go on for as long as each attempt gains something.
            if file.fetched <= before:
                raise
    try:
        _check(file, file.part)
    except ValueError:
        file.part.unlink()
        raise
    finally:
        file.part_edition.unlink(missing_ok=True)
    file.part.replace(file.path)


def _fetch_rest(file: RemoteFile, progress: Progress) -> None:
    start = file.fetched
    headers = {"Range": f"bytes={start}-", **({"If-Range": file.edition} if file.edition else {})}
    with _request(file.address, headers if start else {}) as reply:
        resumes = reply.status == HTTPStatus.PARTIAL_CONTENT
        with file.part.open("ab" if start and resumes else "wb") as part:
            file.part_edition.write_text(file.edition, "utf-8")
            while piece := reply.read1(_PIECE):
                part.write(piece)
                progress(f"Downloading {file.path.name}", part.tell(), file.size)
        if reply.length:
            raise ConnectionResetError("the connection closed early")


def _check(file: RemoteFile, path: Path) -> None:
    is_whole = file.size in (None, path.stat().st_size)
    if is_whole and file.checksum:
        with path.open("rb") as content:
            is_whole = file_digest(content, "sha256").hexdigest() == file.checksum.lower()
    if not is_whole:
        raise ValueError(
            f"{file.path} has the wrong size or checksum; delete it if it is there, and run this again"
        )
