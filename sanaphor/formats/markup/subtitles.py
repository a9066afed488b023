"""Reads SubRip and WebVTT subtitles as running prose, with a turn for each voice that they name."""

import html
import re
from collections.abc import Iterator
from unicodedata import normalize

from sanaphor.document import Document
from sanaphor.formats.contract import LARGEST_TEXT_FILE, Format

_TIME = r"(?:\d++:)?\d{1,2}:\d{1,2}(?:[.,:]\d++)?"
_TIMING = re.compile(rf"{_TIME}\s*+-{{1,2}}>\s*+{_TIME}")
_NO_CUE = re.compile(r"(?:WEBVTT|NOTE|STYLE|REGION)(?:\s|$)")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*+)?\s++([^<>]++)>")
_WORD_TIME = re.compile(rf"<{_TIME}>")
_TAG = re.compile(r"</?[a-zA-Z\d][^<>]*+>|\{\\[^{}]*+\}")
_NEW_VOICE = re.compile(r"(?:[-–—](?![-\d])|>{2,})\s*+")
_LABEL = re.compile(
    r"((?:[A-Z][\w.'’-]*+,? ){0,3}(?:[A-Z][\w.'’-]*+|\d{1,2})(?: \([^()]{1,30}\))?):(?:\s++|$)"
)
_SOUND = re.compile(r"\[[^\[\]]*+\]|[♪♫ ]++")


def read(text: str) -> Iterator[Document]:
    """Yield the one document. Raises ValueError, with the line, for words that belong to no cue."""
    turns: list[tuple[str, list[str]]] = []
    # Automatic captions time each word, and repeat each line as it scrolls up.
    scrolls, last = _WORD_TIME.search(text), ""
    for line in _spoken_lines(text):
        parts = _VOICE.split(line)
        for voice, marked in zip(["", *parts[1::2]], parts[::2], strict=True):
            words = " ".join(html.unescape(_TAG.sub("", marked)).split())
            if scrolls and words == last:
                continue
            last = words or last
            _add(turns, normalize("NFKC", html.unescape(voice)).strip(), words)
    if text.strip():
        yield Document(
            "\n\n".join(f"{name}: " * bool(name) + " ".join(words) for name, words in turns if words)
        )


def _add(turns: list[tuple[str, list[str]]], voice: str, words: str) -> None:
    if dash := _NEW_VOICE.match(words):
        words = words[dash.end() :]
    if not voice and (label := _LABEL.match(words)):
        voice, words = label[1], words[label.end() :]
    if not turns or (voice != turns[-1][0] if voice else dash):
        turns.append((voice, []))
    if words and not _SOUND.fullmatch(words):
        turns[-1][1].append(words)


def _spoken_lines(text: str) -> Iterator[str]:
    """Yield the lines of the cues, without their numbers, names and times."""
    lines = [line.strip() for line in re.split(r"\r*\n|\r", text.replace("\ufeff", ""))]
    state = "start"
    for index, line in enumerate(lines):
        follows_blank = not (index and lines[index - 1])
        is_before_timing = index + 1 < len(lines) and _TIMING.match(lines[index + 1])
        if _TIMING.match(line):
            state = "cue"
        elif not line or (is_before_timing and (line.isdigit() or follows_blank)):
            continue
        elif follows_blank and _NO_CUE.match(line):
            state = "remark"
        elif state == "start" or (state == "cue" and "-->" in line and line[0].isdigit()):
            raise ValueError(
                f"line {index + 1} is no time such as 00:00:01,000 --> 00:00:02,000; correct it, "
                "or read the file with --from text"
            )
        elif state == "cue" or (follows_blank and not is_before_timing and state != "remark"):
            yield line


FORMATS = [
    Format("srt", ("srt",), read, media_types=("application/x-subrip",), largest=LARGEST_TEXT_FILE),
    Format("vtt", ("vtt",), read, media_types=("text/vtt",), largest=LARGEST_TEXT_FILE),
]
