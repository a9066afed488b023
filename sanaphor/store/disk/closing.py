"""What a writer does with the files of a database once it has closed it."""

import logging
import sys
from contextlib import suppress

import pyoxigraph as ox

from sanaphor.store.disk.copying import erase_removed_words
from sanaphor.store.disk.tables import compress
from sanaphor.store.folder import Folder

_log = logging.getLogger(__name__)


def clean_up(folder: Folder) -> None:
    """Erase the words of removed documents, and make the database as small as is worth the time."""
    # An error or Ctrl-C is ending the program, and nobody should have to wait for the slow steps then.
    has_time = sys.exception() is None
    if has_time and folder.erasing_is_due.exists():
        _erase(folder)
    # This fails if the caller still holds an answer of the database, and so keeps it open.
    with suppress(OSError):
        _drop_log(folder)
        if has_time and compress(folder):
            _drop_log(folder)
    folder.tidy()


def _erase(folder: Folder) -> None:
    try:
        erase_removed_words(folder)
    except OSError as error:
        _log.warning(
            "the files of %s still hold the words of removed documents (%s); its next writer erases them",
            folder.path,
            error,
        )
    else:
        folder.erasing_is_due.unlink()


def _drop_log(folder: Folder) -> None:
    """RocksDB keeps its last log, often larger than all the data, until it is opened again."""
    ox.Store(folder.database)
