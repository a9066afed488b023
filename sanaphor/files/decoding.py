"""Decodes a file's bytes to text."""

import codecs

# No file is saved in these codecs of Python's. They can give half a character, or take quadratic time.
_NO_CHARSETS = ("idna", "punycode", "raw-unicode-escape", "undefined", "unicode-escape", "utf-7")


def decode(content: bytes, encoding: str) -> str:
    """Return the text without its byte-order mark, and with its line ends as they are."""
    try:
        if codecs.lookup(encoding).name in _NO_CHARSETS:
            raise LookupError
        text = content.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        raise ValueError(
            f"it is not {encoding} at byte {error.start}; name its encoding, as in --encoding cp1252"
        ) from None
    except LookupError:
        raise ValueError(f"there is no encoding {encoding!r}; try --encoding cp1252 or utf-16") from None
    # English in UTF-16 is valid UTF-8, half of it NULs. A stray one, as from a PDF, is kept.
    if text.count("\0") > len(text) / 4:
        raise ValueError("it is full of NUL characters; name its encoding, as in --encoding utf-16-le")
    return text
