"""A lock that readers share and a writer has alone, on every system. It ends with its process."""

import sqlite3
from pathlib import Path

_WAIT_SECONDS = 1.0


def lock(file: Path, *, write: bool) -> sqlite3.Connection:
    """Hold the file until the result is closed. Raises BlockingIOError, or OSError if it cannot be opened.

    The lock is a transaction on an empty database. Unlike with filelock, a reader need not be able to write.
    """
    # SQLite begins on a read-only file all the same, and refuses only the first change.
    begin = "BEGIN EXCLUSIVE; PRAGMA user_version = 0" if write else "BEGIN; SELECT * FROM sqlite_master"
    connection = None
    try:
        connection = sqlite3.connect(
            file, timeout=_WAIT_SECONDS, isolation_level=None, check_same_thread=False
        )
        connection.executescript(f"PRAGMA journal_mode = MEMORY; {begin}")
    except sqlite3.Error as error:
        if connection:
            connection.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise BlockingIOError(
                f"the store {file.parent} is locked: another process is "
                f"{'using' if write else 'writing to'} it; try again when that has finished"
            ) from None
        raise OSError(
            f"the store {file.parent} cannot be opened for {'writing' if write else 'reading'}; "
            f"check the permissions of the folder and of {file}"
        ) from error
    return connection
