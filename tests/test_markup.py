from dataclasses import replace

from sanaphor import Document, Mention, read, write
from sanaphor.correction import Correction, CorrectionKind, Place
from sanaphor.formats.markup import markdown
from sanaphor.markup import annotated_without_markup

MARKED = (
    "# News\n\n_Hosni Mubarak_ left [Egypt](https://example.org/Cairo). **He** met Barack *Obama*'s aide.\n"
)
PLAIN = "News\n\nHosni Mubarak left Egypt. He met Barack Obama's aide.\n"


def results(document):
    return [(c.label, c.entity, [m.text.replace("*", "") for m in c.mentions]) for c in document.clusters]


def test_markdown_gives_the_plain_texts_results_at_its_own_offsets(small_pipeline, tmp_path):
    annotate = small_pipeline().annotate
    document = annotate(*markdown.read(MARKED))
    assert document.text == MARKED and results(document) == results(annotate(Document(PLAIN)))
    assert all(MARKED[m.begin : m.end] == m.text for m in document.mentions)
    write(document, tmp_path / "a.ttl")
    assert results(annotate(*read(tmp_path / "a.ttl"))) == results(document)


def test_a_correction_follows_its_words_unless_they_have_changed():
    text, seen = "*Ada* *Li* sang.", []
    places = Place.of(text, (1, 9)), Place.of("*Bob* sang.", (1, 4))
    corrections = (Correction(CorrectionKind.NO_LINK, places),)
    document = replace(next(markdown.read(text)), corrections=corrections)
    result = annotated_without_markup(lambda plain: seen.append(plain) or plain, document)
    assert [place.span_in(seen[0].text) for place in seen[0].corrections[0].places] == [(0, 6), None]
    assert result.corrections == corrections


def test_a_character_reference_is_read_as_its_character_and_lies_inside_the_mention():
    def annotate(plain):
        assert plain.text == "Émile Zoë sang."
        return plain.grouped([[Mention(0, 9, "Émile Zoë")]])

    (document,) = markdown.read("*&Eacute;mile Zo&euml;* sang.")
    (mention,) = annotated_without_markup(annotate, document).mentions
    assert (mention.begin, mention.text) == (1, "&Eacute;mile Zo&euml;")
