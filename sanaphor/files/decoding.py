"""Decodes a file's bytes to text."""

import codecs

# No file is saved in these codecs of Python's. They can give half a character, or take quadratic time.
_NO_CHARSETS = ("idna", "punycode", "raw-unicode-escape", "undefined", "unicode-escape", "utf-7")


def decode(content: bytes, encoding: str) -> str:
    """Return the text with its line ends as they are. A byte-order mark overrules `encoding`."""
    import webencodings

    codec = codec_named(encoding)
    try:
        # UTF-32's mark begins like that of UTF-16, which is the one that the library knows.
        if codec.name.startswith("utf-32"):
            text = content.decode(encoding).removeprefix("\ufeff")
        else:
            text, _ = webencodings.decode(content, webencodings.Encoding(codec.name, codec), "strict")
    except UnicodeDecodeError as error:
        if b"\0\0\0" in content:
            raise ValueError("it is no text; give it the extension of its format") from None
        example = "utf-16-le" if b"\0" in content else "cp1252"
        raise ValueError(
            f"it is not {error.encoding.replace('charmap', encoding)} at byte {error.start}; "
            f"name its encoding, as in --encoding {example}"
        ) from None
    # English in UTF-16 is valid UTF-8, half of it NULs. A stray one, as from a PDF, is kept.
    if text.count("\0") > len(text) / 4:
        raise ValueError("it is full of NUL characters; name its encoding, as in --encoding utf-16-le")
    return text


def codec_named(encoding: str) -> codecs.CodecInfo:
    """Return Python's codec of that name. Raises ValueError if it has none for text."""
    try:
        "".encode(encoding)
        if (codec := codecs.lookup(encoding)).name in _NO_CHARSETS:
            raise LookupError
    except (LookupError, ValueError):
        raise ValueError(f"there is no encoding {encoding!r}; try --encoding cp1252 or utf-16") from None
    return codec
