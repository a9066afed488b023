"""The version of the KB in a database's default graph. Each annotated document records it."""

from collections.abc import Iterable
from hashlib import file_digest, sha256
from pathlib import Path

import pyoxigraph as ox

from sanaphor.vocabulary import PREFIXES


def kb_version(database: ox.Store) -> str:
    subject, predicate = (ox.NamedNode(PREFIXES["sana"] + name) for name in ("kb", "version"))
    quads = database.quads_for_pattern(subject, predicate, None, ox.DefaultGraph())
    return next((quad.object.value for quad in quads if isinstance(quad.object, ox.Literal)), "empty")


def set_kb_version(database: ox.Store, version: str) -> None:
    database.update(
        "DELETE WHERE { sana:kb sana:version ?old } ; "
        f"INSERT DATA {{ sana:kb sana:version {ox.Literal(version)} }}",
        prefixes=PREFIXES,
    )


def with_learned_layer(version: str, content: str) -> str:
    """Return the version after learning from dumps with this fingerprint, in place of earlier learning."""
    return f"{version.partition('+learned-')[0]}+learned-{content}"


def with_loaded_files(version: str, content: str | None) -> str:
    """Return the version of a KB whose loaded files now have this fingerprint, or that has none left."""
    base, mark, learned = version.partition("+learned-")
    return base.partition("+loaded-")[0] + (f"+loaded-{content}" if content else "") + mark + learned


def fingerprint(files: Iterable[Path]) -> str:
    """Return a short hash of the files' content."""
    digest = sha256()
    for path in files:
        with path.open("rb") as file:
            digest.update(file_digest(file, "sha256").digest())
    return digest.hexdigest()[:12]
