from email.message import EmailMessage
from pathlib import Path

import pytest

from sanaphor import read
from tests.formats.pdf.drawn import lines, pdf

ASKED = "Orla Penhale has surveyed the old pier, and she says that it is unsafe.\n\nShall we close it?\n"
QUOTED = "".join(f"> {line}\n" for line in ASKED.replace(" and ", "\nand ").splitlines())
OUTLOOK = "-----Original Message-----\nFrom: Tom Blake\nSubject: The pier\n\n"


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def mail(body, day=1, **content):
    message = EmailMessage()
    message["From"], message["To"] = (
        "Zoë Li <zoe@example.org>",
        '"Blake, Tom" <tom@example.org>, bo@example.org',
    )
    message["Date"], message["Subject"] = f"{day} May 2024 09:30:00 +0100", "The café’s pier"
    message["Message-ID"] = f"<{day}@example.org>"
    message.set_content(body, **content)
    return message


def documents(name, content, **options):
    Path(name).write_bytes(bytes(content))
    return list(read(name, **options))


def mailbox(*messages):
    return b"".join(b"From - Wed May  1 09:30:00 2024\n%s\n" % bytes(message) for message in messages)


def body(document):
    """What is annotated, below the headers."""
    text = document.text
    for begin, end in reversed(document.markup):
        text = text[:begin] + text[end:]
    return text.partition("\n\n")[2].strip()


def test_the_text_opens_with_the_headers_which_are_columns_too():
    (document,) = documents("a.eml", mail("I agree."))
    assert document.text == (
        "From: Zoë Li <zoe@example.org>\nTo: Tom Blake <tom@example.org>, bo@example.org\n"
        "Date: Wed, 01 May 2024 09:30:00 +0100\nSubject: The café’s pier\n\nI agree.\n"
    )
    assert document.columns == {
        "from": "Zoë Li <zoe@example.org>",
        "to": '"Blake, Tom" <tom@example.org>, bo@example.org',
        "date": "2024-05-01T09:30:00+01:00",
        "subject": "The café’s pier",
    }
    assert [document.text[begin:end] for begin, end in document.markup] == [
        "Date: Wed, 01 May 2024 09:30:00 +0100\n"
    ]


@pytest.mark.parametrize(
    "message",
    [
        mail("Zoë’s boat left.", cte="base64"),
        mail("Zoë’s boat left.", cte="quoted-printable", charset="windows-1252"),
        mail("<style>p {}</style><p>Zo&euml;’s <b>boat</b> left.", subtype="html"),
        mail("Zoë’s \nboat left.", params={"format": "flowed"}),
        bytes(mail("Zoë’s boat left.")).replace(b"\n", b"\r\n"),
        b"From: Zo\xeb\nContent-Type: text/plain; charset=iso-8859-1\n\nZo\xeb\x92s boat left.",
    ],
    ids=range(6),
)
def test_the_body_is_the_same_however_it_was_sent(message):
    assert body(*documents("a.eml", message)) == "Zoë’s boat left."


def test_html_is_read_where_the_plain_version_is_a_stub():
    message = mail("See HTML.")
    message.add_alternative("<p>I agree with all of this.<blockquote>Close it?</blockquote>", subtype="html")
    assert body(*documents("a.eml", message)) == "I agree with all of this.\n\n> Close it?"


def test_attachments_are_documents_of_their_own_and_a_bad_one_is_named():
    message, warnings = mail("See these."), []
    message.add_attachment(pdf(lines("Ada sang.")), "application", "pdf", filename="../survey.pdf")
    message.add_attachment("Zoë left.", charset="latin-1", filename="note.txt")
    message.add_attachment(mail("An earlier one.", day=2))
    message.add_attachment(b"junk", "application", "pdf", filename="bad.pdf")
    message.add_attachment(b"junk", "application", "msword", filename="old.doc")
    found = documents("a.eml", message, warn=warnings.append)
    assert [d.iri.rpartition(":")[2] for d in found] == [
        f"a.eml{name}" for name in ("", "/survey.pdf", "/note.txt", "/message.eml")
    ]
    assert [found[1].text, found[2].text, body(found[3])] == ["Ada sang.", "Zoë left.\n", "An earlier one."]
    assert [d.columns["date"][:10] for d in found[2:]] == ["2024-05-01", "2024-05-02"]
    assert "left out: a.eml: bad.pdf: it is no PDF" in warnings[0]
    assert warnings[1].startswith("left out: ") and "save it as .docx" in warnings[1]


def test_a_mailbox_names_its_messages_by_their_ids_and_survives_a_bad_one():
    bad, warnings = b"From: Bo\n\nZo\xeb", []
    content = mailbox(mail("One.\n\nFrom here on.\n>From there."), bad, mail("Three.", day=3))
    found = documents("Inbox", content, warn=warnings.append)
    assert [(d.id, body(d)) for d in found] == [
        ("1@example.org", "One.\n\nFrom here on.\nFrom there."),
        ("3@example.org", "Three."),
    ]
    assert "Inbox: message 2: it is not utf-8" in warnings[0]
    assert len(documents("a.mbox", content.replace(b"\n", b"\r"), encoding="cp1252")) == 3


@pytest.mark.parametrize(
    "reply",
    [f"Yes.\n\nOn 1 May, Tom wrote:\n{QUOTED}", f"Tom wrote:\n{QUOTED}\nYes.", f"Yes.\n\n{OUTLOOK}{ASKED}"],
    ids=["above", "below", "outlook"],
)
def test_quoted_words_are_annotated_once(reply):
    (alone,) = documents("a.eml", mail(reply, day=2))
    assert "Orla Penhale" in body(alone)
    in_mailbox = documents("b.mbox", mailbox(mail(reply, day=2), mail(ASKED)))
    Path("c.eml").write_bytes(bytes(mail(ASKED)))
    for answer, question in (in_mailbox, read("a.eml", "c.eml")):
        assert (answer.text, body(answer), body(question)) == (alone.text, "Yes.", ASKED.strip())


def test_a_message_that_is_only_quoted_is_annotated_in_the_first_reply():
    replies = (mail(f"{word}\n\n{OUTLOOK}{ASKED}", day) for word, day in (("No.", 3), ("Yes.", 2)))
    assert ["Orla" in body(document) for document in documents("a.mbox", mailbox(*replies))] == [False, True]


def test_the_sender_is_the_speaker(small_pipeline):
    document = small_pipeline().annotate(*documents("a.eml", mail("I have seen the pier.")))
    assert [quotation.speaker.label for quotation in document.quotations] == ["Zoë Li"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"Ada sang.", "no header of a mail"),
        (b"Content-Type: multipart/encrypted; boundary=a\n\n--a\n\nx\n--a--", "encrypted"),
        (b"Content-Type: multipart/mixed; boundary=a\n\n--a\n\nAda sa", "cut short"),
    ],
)
def test_a_file_that_cannot_be_read_gets_its_cause(content, cause):
    with pytest.raises(ValueError, match=rf"a\.eml: .*{cause}"):
        documents("a.eml", content)
