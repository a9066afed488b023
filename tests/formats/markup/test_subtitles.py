import pytest

from sanaphor.formats.markup import subtitles

SRT = """1
00:00:01,000 --> 00:00:02,000
{\\an8}<i>Orla Penhale has seen</i>

2
00:00:02,000 --> 00:00:03,000
the pier. It was built in
1843

3
00:00:03,000 --> 00:00:04,000
[GULLS]
- Is it safe?
- No.
"""
VTT = """WEBVTT
Kind: captions

NOTE made by
a program

a1-0
00:01.000 --> 00:02.000 align:start
<v.loud Orla Penhale>I have seen</v>

00:02.000 --> 00:03.000
<v Orla Penhale>the pier &amp; the quay.</v><v Tom Blake>And?</v>

00:03.000 --> 00:04.000
Bo Li: It is

00:04.000 --> 00:05.000
Bo Li: unsafe.
"""


def text(content):
    return next(subtitles.read(content)).text


@pytest.mark.parametrize("saved", [SRT, SRT.replace("\n", "\r\n"), SRT.replace("\n\n", "\n")])
def test_cues_run_on_as_prose(saved):
    assert text(saved) == "Orla Penhale has seen the pier. It was built in 1843\n\nIs it safe?\n\nNo."


def test_each_voice_has_its_turns():
    assert text(VTT).split("\n\n") == [
        "Orla Penhale: I have seen the pier & the quay.",
        "Tom Blake: And?",
        "Bo Li: It is unsafe.",
    ]


def test_scrolling_captions_are_read_once():
    cues = ["Ada<00:00:01.500><c> sang</c>", "Ada sang\n ", "Ada sang\nand<00:00:02.500><c> left</c>"]
    assert (
        text("WEBVTT\n\n" + "".join(f"00:01.000 --> 00:02.000\n{cue}\n\n" for cue in cues))
        == "Ada sang and left"
    )


@pytest.mark.parametrize(
    ("content", "line"), [("Ada sang.", 1), (SRT.replace("00:00:02,000 -->", "2 -->"), 6)]
)
def test_words_outside_a_cue_are_an_error(content, line):
    with pytest.raises(ValueError, match=f"line {line} is no time"):
        text(content)
