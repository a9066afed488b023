"""Compresses and checks the tables of a closed database, which Oxigraph has no calls for.

Oxigraph keeps each quad of a named graph in six sorted orders, each in a column family of RocksDB, and it
leaves a family uncompressed until that has 512 MB. It reads compressed tables all the same. So rocksdict,
another binding of RocksDB, writes them, and they shrink to a third.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice, product
from pathlib import Path
from typing import Any

import pyoxigraph as ox

from sanaphor.store.folder import Folder, copy_database
from sanaphor.views.progress import progress

_ORDERS = ("spog", "posg", "ospg", "gspo", "gpos", "gosp")
_LEAST_NEW_BYTES = 4_000_000
_MOST_TIMES_NEW = 4
_BLOCK_BYTES = 32_768
_DICTIONARY_BYTES = 65_536
_KEYS_BETWEEN_RESTARTS = 64
_log = logging.getLogger(__name__)


def compress(folder: Folder) -> bool:
    """Compress the named graphs if the writer has rewritten a good part of them. Return whether it was done.

    That condition keeps the time in proportion to the writer's own work. The tables are written in a copy
    of the database, which takes its place only once Oxigraph has read it. So a failure costs only space.
    """
    if (new_bytes := folder.new_bytes()) < _LEAST_NEW_BYTES:
        return False
    with folder.spare_place() as copy:
        try:
            copy_database(folder.database, copy)
            if _rewrite(copy, _MOST_TIMES_NEW * new_bytes):
                if _sample(copy) != _sample(folder.database):
                    raise ValueError("Oxigraph reads the compressed tables otherwise")
                folder.adopt(copy)
                return True
        except Exception as error:  # rocksdict raises no narrower type.
            _log.warning("the store %s is whole, but could not be compressed (%s)", folder.path, error)
    return False


def read_all_keys(database: Path) -> None:
    """Read each block of keys, which checks its checksum. Raises ValueError if one is damaged.

    Give it a copy of the database, since rocksdict leaves a file there.
    """
    from rocksdict import AccessType

    try:
        with _families(database, AccessType.read_only(False)) as families:
            # The strings are in a format that only Oxigraph's newer RocksDB reads.
            for name in families.keys() - {"id2str"}:
                _read_keys(families[name])
    except Exception as error:
        raise ValueError(str(error)) from None


def _read_keys(family: Any) -> None:
    cursor = family.iter()
    cursor.seek_to_first()
    is_valid, advance = cursor.valid, cursor.next
    while is_valid():
        advance()
    cursor.status()


def _rewrite(database: Path, most_bytes: int) -> bool:
    """Write the six orders anew, unless they are larger than this. Return whether they were written."""
    from rocksdict import AccessType, BottommostLevelCompaction, CompactOptions

    whole = CompactOptions()
    whole.set_bottommost_level_compaction(BottommostLevelCompaction.force_optimized())
    with _families(database, AccessType.read_write()) as families:
        size = sum(families[name].property_int_value("rocksdb.live-sst-files-size") for name in _ORDERS)
        if not _LEAST_NEW_BYTES <= size <= most_bytes:
            return False
        with progress("Compressing the store", len(_ORDERS)) as reach:
            for done, name in enumerate(_ORDERS, 1):
                families[name].compact_range(None, None, whole)
                reach(done)
    return True


@contextmanager
def _families(database: Path, access: Any) -> Iterator[dict[str, Any]]:
    from rocksdict import Rdict

    options, names = _options(), Rdict.list_cf(str(database))
    opened = Rdict(str(database), options, dict.fromkeys(names, options), access)
    families = {name: opened.get_column_family(name) for name in names}
    try:
        yield families
    finally:
        # The files stay open for as long as any family refers to them.
        families.clear()
        opened.close()


def _options() -> Any:
    from rocksdict import BlockBasedOptions, DBCompressionType, Options

    blocks = BlockBasedOptions()
    blocks.set_block_size(_BLOCK_BYTES)
    blocks.set_block_restart_interval(_KEYS_BETWEEN_RESTARTS)
    blocks.set_format_version(5)  # Oxigraph's own for these tables.
    options = Options(raw_mode=True)
    options.set_block_based_table_factory(blocks)
    # Oxigraph is built with LZ4 alone.
    options.set_compression_type(DBCompressionType.lz4hc())
    options.set_compression_options(w_bits=-14, level=3, strategy=0, max_dict_bytes=_DICTIONARY_BYTES)
    options.create_if_missing(False)
    options.set_disable_auto_compactions(True)
    options.set_level_compaction_dynamic_level_bytes(True)
    # This lets it open the database though it cannot read the strings, which it leaves as they are.
    options.set_paranoid_checks(False)
    options.set_skip_stats_update_on_db_open(True)
    return options


def _sample(database: Path) -> list[list[str]]:
    """Return the first matches of one quad under each pattern, so that every order is read."""
    opened = ox.Store.read_only(str(database))
    quads = (
        quad for graph in opened.named_graphs() for quad in opened.quads_for_pattern(None, None, None, graph)
    )
    patterns: Any = (pattern for quad in islice(quads, 1) for pattern in product(*((t, None) for t in quad)))
    return [list(map(str, islice(opened.quads_for_pattern(*pattern), 100))) for pattern in patterns]
