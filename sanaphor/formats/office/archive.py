"""Checks the zip archive of a Word or Excel file before a library unpacks it."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from zipfile import BadZipFile, ZipFile

from sanaphor.safe_xml import EntityError, EntityGuard

# Office encrypts a file by putting it in the container of its old formats.
_OLD_CONTAINER = b"\xd0\xcf\x11\xe0"
_MOST_PARTS = 10_000
_FREE_BYTES = 100_000_000
_MOST_GROWTH = 20
_BLOCK = 1 << 20


def check_archive(content: bytes, extension: str, most_tags: int) -> None:
    """Raise ValueError if the file is locked or damaged, or has too many parts, bytes or XML tags."""
    if content.startswith(_OLD_CONTAINER):
        is_locked = "EncryptedPackage".encode("utf-16-le") in content
        cause = "locked with a password" if is_locked else f"an old {extension[:-1]} file"
        raise ValueError(f"it is {cause}; save it as {extension}{', without one' * is_locked}")
    if not content.startswith(b"PK"):
        raise ValueError(f"it is no {extension} file; give it the extension of its format")
    with naming_damage(extension), ZipFile(BytesIO(content)) as archive:
        parts = archive.infolist()
        if len(parts) > _MOST_PARTS:
            raise Refusal(f"it has more than {_MOST_PARTS:,} parts; split it")
        if any(part.flag_bits & 1 for part in parts):
            raise Refusal("it is locked with a password; save it without one")
        # A part is never unpacked past its stated size.
        if sum(part.file_size for part in parts) > _FREE_BYTES + _MOST_GROWTH * len(content):
            raise Refusal(f"it unpacks to more than {_MOST_GROWTH} times its size; split it")
        for part in (part for part in parts if part.filename.lower().endswith((".xml", ".rels"))):
            guard = EntityGuard()
            with archive.open(part) as xml:
                while block := xml.read(_BLOCK):
                    guard.check(block)
                    if (most_tags := most_tags - block.count(b"<")) < 0:
                        raise Refusal("its XML has too many elements; split it")


class Refusal(ValueError):
    """The file is sound, and is not read for the reason given."""


@contextmanager
def naming_damage(extension: str) -> Iterator[None]:
    """Turn what the libraries raise for a broken archive or broken XML into a ValueError that says so."""
    try:
        yield
    except Refusal:
        raise
    except EntityError as error:
        raise Refusal(f"it {error}") from None
    except RecursionError:
        raise Refusal("its parts are nested too deeply; open it and save it again") from None
    except (BadZipFile, zlib.error, EOFError, OSError, NotImplementedError):
        raise Refusal(f"it is damaged or cut short, or is no {extension} file; get another copy") from None
    except (SyntaxError, ValueError, LookupError, TypeError, AttributeError, ArithmeticError) as error:
        # The XML parser says what is wrong and where. The other errors speak only of the libraries' code.
        cause = f" ({' '.join(str(error).split())[:200]})" * isinstance(error, SyntaxError)
        raise Refusal(f"it is damaged, or is no {extension} file{cause}; open it and save it again") from None
