from dataclasses import replace

import pytest
from hypothesis import given

from sanaphor import resolved_text, write
from sanaphor.document import Kind, Speech, SpeechKind, Token
from tests.formats.examples import clustered
from tests.samples import conversation, documents, mubarak


@pytest.mark.parametrize(
    ("text", "clusters", "expected"),
    [
        ("Ada lost her key. Bo saw her.", [["Ada", "her", ("her", 20)]], "Ada lost Ada's key. Bo saw Ada."),
        ("Ada came. Bo gave her a key.", [["Ada", "her"]], "Ada came. Bo gave Ada a key."),
        (
            "Ada's cat saw her dog. It ran.",
            [["Ada's", "her"], ["her dog", "It"]],
            "Ada's cat saw Ada's dog. It ran.",
        ),
        ("A dog came. It hid its bone.", [["A dog", "It", "its"]], "A dog came. The dog hid the dog's bone."),
        ("The Senate met. It voted.", [["The Senate", "It"]], "The Senate met. The Senate voted."),
        (
            "The Kinks? Their fans say they're back.",
            [["The Kinks", "Their", "they"]],
            "The Kinks? The Kinks' fans say the Kinks are back.",
        ),
        ("Ada and Bo met.\r\nThey left.", [["Ada and Bo", "They"]], "Ada and Bo met.\r\nAda and Bo left."),
        ('Ada said "I won" to herself.', [["Ada", "I", "herself"]], 'Ada said "I won" to herself.'),
        ("She came. Bo saw her.", [["She", "her"]], "She came. Bo saw her."),
        (" Nothing here.\n", [], " Nothing here.\n"),
    ],
)
def test_pronouns_give_way_to_names(text, clusters, expected):
    assert resolved_text(clustered(text, *clusters)) == expected


def test_a_tag_tells_an_object_from_an_owner():
    document = replace(clustered("Ada? Let her go.", ["Ada", "her"]), tokens=(Token(9, 12, tag="PRP"),))
    assert resolved_text(document) == "Ada? Let Ada go."


def test_a_plural_becomes_its_members_and_an_apposition_its_name():
    expected = 'Ada King: The mayor, Tom Blake, said "We won." Ada King and Tom Blake left.'
    assert resolved_text(conversation()) == expected
    unlabelled = tuple(replace(cluster, label="") for cluster in conversation().clusters)
    assert resolved_text(replace(conversation(), clusters=unlabelled)) == expected


def test_a_spoken_pronoun_gets_its_name_once_in_a_paragraph_that_lacks_it():
    text = "Hi Bo,\n\nI'm late, and I need your help.\n\nAda"
    document = clustered(text, ["Bo", "your"], ["I", ("I", 20), "Ada"])
    document = document.map_mentions(lambda m: replace(m, kind=Kind.NAME) if m.text in ("Ada", "Bo") else m)
    letter = replace(document, speech=(Speech(0, len(text), SpeechKind.LETTER),))
    assert resolved_text(letter) == "Hi Bo,\n\nI [Ada] am late, and I need your [Bo's] help.\n\nAda"
    assert resolved_text(document) == text


@given(documents())
def test_a_text_with_no_pronoun_is_unchanged(document):
    assert resolved_text(document) == document.text


def test_a_blank_line_parts_the_documents(tmp_path):
    write([mubarak(), clustered("Yes"), clustered("No")], tmp_path / "a.txt")
    expected = "Hosni Mubarak left Egypt. Hosni Mubarak met Zed Quux.\n\nYes\n\nNo"
    assert (tmp_path / "a.txt").read_text() == expected
