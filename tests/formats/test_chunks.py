from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sanaphor import Document, chunks, resolved_text
from sanaphor.document import Sentence
from sanaphor.formats.markup import markdown
from tests.samples import conversation, mubarak

TALK = replace(conversation(), sentences=(Sentence(0, 46), Sentence(47, 57)))


def test_a_chunk_has_the_names_and_links_of_its_pronouns():
    _, second = chunks(replace(mubarak(), pages=((0, 26), (26, 43))), size=30)
    assert (second.text, second.resolved_text) == ("He met Zed Quux.", "Hosni Mubarak met Zed Quux.")
    assert (second.begin, second.end, second.page) == (26, 42, 2)
    assert second.entities == ("Hosni Mubarak", "Zed Quux")
    assert second.links == ("http://dbpedia.org/resource/Hosni_Mubarak",)


@given(st.sampled_from([mubarak(), TALK]), st.integers(1, 200))
def test_chunks_are_whole_sentences_and_lose_no_word(document, size):
    found, spans = chunks(document, size), {(s.begin, s.end) for s in document.sentences}
    assert all(c.text == document.text[c.begin : c.end] for c in found)
    assert all(len(c.text) <= size or (c.begin, c.end) in spans for c in found)
    assert " ".join(c.resolved_text for c in found).split() == resolved_text(document).split()


def test_a_blank_text_has_no_chunks_and_a_text_must_be_annotated():
    assert chunks(Document(" ")) == []
    with pytest.raises(ValueError, match="annotate"):
        chunks(Document("Ada sang."))


def test_a_block_of_code_is_in_a_chunk_and_a_picture_is_not():
    text = f"# Ada\n\n```\nmake all\nmake test\n```\n\n![](data:{'A' * 3000})\n\n[1]: urn:a"
    document = replace(next(markdown.read(text)), sentences=(Sentence(2, 5),))
    assert [chunk.text for chunk in chunks(document, 10)] == ["Ada", "make all", "make test", "[1]: urn:a"]
