import pytest

from sanaphor.analysis.speech.structure import with_speech
from sanaphor.document import AUDIENCE, Document, SpeechKind


def found(text):
    return [part for part in with_speech(Document(text)).speech if part.kind is SpeechKind.LETTER]


def parties(text):
    """The names of each letter's writer and of its reader."""
    return [
        tuple([text[begin:end] for begin, end in spans] for spans in (letter.names, letter.addressees))
        for letter in found(text)
    ]


@pytest.mark.parametrize(
    ("text", "writer", "reader"),
    [
        (
            "Dear Dr. Rao:\n\nIt came.\n\nYours sincerely,\n\nColin Frith\nHead of Care",
            ["Colin Frith"],
            ["Dr. Rao"],
        ),
        ("Hi Marco\r\n\r\nIt came.\r\n\r\nThanks!\r\nYuki\r\n\r\nSent from my phone", ["Yuki"], ["Marco"]),
        ("Hello Sam, it came. Thanks, Lucia", ["Lucia"], ["Sam"]),
        ("Hi Tom – it came.\n\nMany thanks in advance,\nJoe at Reception", ["Joe"], ["Tom"]),
        ("Dear Al,\n\nIt came.\n\nSincerely,\n\n[signature]\n\nJo Birch", ["Jo Birch"], ["Al"]),
        ("Greg,\n\nIt came.\n\n- Noor", ["Noor"], ["Greg"]),
        ("It came.\n\nBest,\nLiz\n\n--\nElizabeth Grant | Partner", ["Liz", "Elizabeth Grant"], []),
        ("Dear Sir or Madam,\n\nIt came.\n\nYours faithfully,\nEdith Crane (Mrs)", ["Edith Crane"], []),
        ("Dear Al:\n\nIt came.\n\nVery truly yours,\nACME TILES\nBy: /s/ Jo Birch", ["Jo Birch"], ["Al"]),
        ("TO: Carl Dean\nFROM: Ivy Marsh, Director\nRE: Travel\n\nIt came.", ["Ivy Marsh"], ["Carl Dean"]),
        ('From: "Lee, Ann" <a@x.org>\nTo: bo@x.org\nSubject: Hi\n\nIt came.', ["Lee, Ann"], ["bo@x.org"]),
        (
            "Ina Roth\n05/01/2001 12:24 PM\nTo:\tBo Allen/HOU/ECT@ECT\ncc:\n\nIt came.",
            ["Ina Roth"],
            ["Bo Allen"],
        ),
    ],
)
def test_headers_greetings_and_signatures_name_the_writer_and_the_reader(text, writer, reader):
    assert parties(text) == [(writer, reader)]


@pytest.mark.parametrize(
    "opening",
    ["Hi all,", "Dear Ann and Tom,", "Dear Ann, Bo,", "From: Jo Tran\nTo: Ann Lee, Tom Ray\nRe: it"],
)
def test_a_letter_to_several_has_no_one_reader(opening):
    (letter,) = found(f"{opening}\n\nIt came.\n\nBest,\nJo")
    assert (letter.addressees, letter.listener) == ((), AUDIENCE)


@pytest.mark.parametrize(
    "text",
    [
        "Thanks, Dave. That helps.",
        "From: London\nThe train left at six.",
        "AFTERNOON SESSION\n\nThe court sat at two.",
        'On Monday, the minister wrote:\n\n"It came."',
        "The council met on Monday. It chose a mayor.\n\nAnn Lee",
    ],
)
def test_other_texts_are_no_letters(text):
    assert found(text) == []


def test_an_unsigned_reply_is_from_the_reader_of_the_message_below_it():
    text = "I agree.\n\n-----Original Message-----\nFrom: Ray, Tom\nSent: Monday\nTo: Lee, Ann\n\nShall we?"
    assert parties(text) == [(["Lee, Ann"], []), (["Ray, Tom"], ["Lee, Ann"])]


def test_a_reply_between_quoted_lines_keeps_one_voice():
    text = (
        "On 3 May 2024 at 9:14, Eva Holm\n<eva@x.org> wrote:\n> Come?\n\nYes.\n\n> I cook.\n\nGood.\n\nNils"
    )
    letters = found(text)
    assert [text[part.begin : part.end] for part in letters] == ["Come?", "Yes.", "I cook.", "Good.\n\nNils"]
    assert [(part.voice, part.listener) for part in letters] == [("evaholm", "nils"), ("nils", "evaholm")] * 2


def test_a_letter_inside_a_report_runs_from_its_greeting_to_its_signature():
    letter = "Dear Ms Lane,\n\nI object.\n\nSincerely,\nAnn Lee"
    text = f"Her letter follows.\n\n{letter}\n\nThe agency has not yet answered her."
    assert [text[part.begin : part.end] for part in found(text)] == [letter]


def test_a_postscript_belongs_to_the_letter():
    text = "Dear Mum,\n\nAll is well.\n\nLove,\nKatie\n\nP.S. Send me socks."
    assert found(text)[0].end == len(text)
