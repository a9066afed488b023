import pytest

from sanaphor.analysis.speech.structure import with_speech
from sanaphor.document import Document, Sentence, SpeechKind


def found(text):
    return [part for part in with_speech(Document(text)).speech if part.kind is SpeechKind.TURN]


def turns(text):
    return [(text[slice(*turn.names[-1])], text[turn.begin : turn.end]) for turn in found(text)]


def voices(text):
    """Number the voices in the order in which they first speak."""
    keys = [turn.voice for turn in found(text)]
    return [list(dict.fromkeys(keys)).index(key) for key in keys]


@pytest.mark.parametrize("gap", ["\n", "\n\n", "\r\n"])
@pytest.mark.parametrize(
    "layout",
    [
        "{}: {}",
        "{}:\n{}",
        "**{}:** {}",
        "- {}: {}",
        "{} (Finance): {}",
        "{}, Head of Sales: {}",
        "{} -- Analyst: {}",
        "{} (10:02): {}",
        "{} [00:01:12]: {}",
        "[00:01:12] {}: {}",
        "00:01:12 {}: {}",
        "{}  0:03\n{}",
        "{} [10:02 AM]\n{}",
        "[10:02 AM] {}\n{}",
        "{}\n00:12\n{}",
        "{} — Today at 10:02 AM\n{}",
        "12/03/2021, 14:02 - {}: {}",
        "\u200e[3/12/21, 2:02:11\u202fPM] {}: {}",
        "10:02:11 From {} to Everyone: {}",
        "7\n00:00:01,000 --> 00:00:03,000\n{}: {}",
        "0:0:0.0 --> 0:0:3.1\n{}\n{}",
        "{} - {}",
        "{}\t{}",
        "{}> {}",
        "{} | 10:02 | {}",
        "10:02 {} {}",
        "{}\n{}",
    ],
)
def test_turns_are_found_as_people_type_and_export_them(layout, gap):
    said = [("Hana Ito", "I signed it."), ("Piet Vos", "Did I miss it?"), ("Hana Ito", "I fear so.")]
    assert turns(gap.join(layout.format(*turn) for turn in said)) == said


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("MR. HALE: I object.\nTHE COURT: Overruled.", ["MR. HALE", "THE COURT"]),
        ("Speaker 1: I agree.\nSpeaker 2: Good.", ["Speaker 1", "Speaker 2"]),
        ("<kestrel> i broke it\n<moth_7> kestrel: why?", ["kestrel", "moth_7"]),
        ("Okafor: Will you sign?\nLindqvist: I will.", ["Okafor", "Lindqvist"]),
        ("alice: i sent it\nbob: thanks", ["alice", "bob"]),
        ("A: Have you seen my keys?\nB: I have not.", ["A", "B"]),
        ("1   Q.  Who rang?\n2   A.  I did.", ["Q", "A"]),
        ("Anna: Did you call? Ben: I did.", ["Anna", "Ben"]),
        ("HAMISH. I stay.\n\nELSPETH. I go.\n\nHAMISH. Go, then.", ["HAMISH", "ELSPETH", "HAMISH"]),
        (
            "Date: 4 May\nPresent: Ola, Tim\n\nOla: I read it.\nTim: So did I.\nNote: Tim left.",
            ["Ola", "Tim"],
        ),
    ],
)
def test_labels_may_be_roles_surnames_or_nicknames(text, labels):
    assert [label for label, _ in turns(text)] == labels


@pytest.mark.parametrize(
    "text",
    [
        "Note: I wrote this in May.\nSubject: my report\nAttendees: Ann, Tom",
        "Deductible: the sum that you pay first.\nPremium: what you pay each month.",
        "Ann: send the report\nTom: book the room",
        "Pros: I like the screen.\nCons: I hate the keys.",
        "Monday: I walked.\nTuesday: I rested.",
        "Ann Lee Scolds Bank Chief: ‘You Should Go.’\n\nThe hearing was short.",
        "A. The first choice is mine.\nB. I prefer the second.",
        "[10:02] ERROR: I/O failed\n[10:03] INFO: retrying",
        'Ada, a poet, said: "I left."\nBo Lind, 26, said: "I stayed."',
    ],
)
def test_headings_glossaries_and_reports_have_no_turns(text):
    assert turns(text) == []


def test_a_headline_does_not_make_the_article_a_turn():
    assert turns("Ann Lee: I will win\n\nThe mayor spoke on Monday.") == [("Ann Lee", "I will win")]


def test_an_article_goes_on_after_the_dialogue_that_it_prints():
    text = (
        "The court heard a tape of the call. " * 7 + "\n\nAnn: I did it.\nTom: I know.\n\nThe trial goes on."
    )
    assert turns(text)[-1] == ("Tom", "I know.")


def test_a_screenplays_directions_are_nobodys_words():
    text = "INT. HALL\n\nMARA\nI told you.\n\nShe turns away.\n\nJONAS\nI forgot.\n\nMARA\nGo."
    assert turns(text) == [("MARA", "I told you."), ("JONAS", "I forgot."), ("MARA", "Go.")]


def test_a_short_label_has_the_voice_of_the_full_name_unless_it_answers_it():
    assert voices("ANNA REID, HOST: I begin.\nBEN OKORO: I follow.\nREID: I end.\nBO: I too.") == [0, 1, 0, 1]
    assert voices("Tom Ray: I begin.\nTom: I follow.") == [0, 1]


def test_questions_are_the_latest_examiners_and_answers_the_witnesss():
    text = (
        "BY MR. HALE:\nQ. Who rang?\nA. I did.\nMS. ROSS: I object.\nTHE WITNESS: May I go on?\n"
        "BY MS. ROSS:\nQ. When?\nA. At six.\nMR. HALE: I have no more."
    )
    assert voices(text) == [0, 1, 2, 1, 2, 1, 0]


def test_the_inputs_speakers_make_turns():
    sentences = Sentence(0, 3, "a"), Sentence(4, 7, "a"), Sentence(8, 11), Sentence(12, 15, "b")
    speech = with_speech(Document("Hi. Ho. Ha. He.", sentences=sentences)).speech
    assert [(turn.begin, turn.end, turn.voice) for turn in speech] == [(0, 7, "a"), (12, 15, "b")]
