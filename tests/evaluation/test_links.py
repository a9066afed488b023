import pytest
from rdflib import URIRef

from sanaphor import Document, Mention
from sanaphor.document import Kind
from sanaphor.evaluation.links import paired_by_text, score_links
from sanaphor.vocabulary import DBR

TEXT = "The USA thanked Peru's envoy, Quill, and he thanked Chile."


def document(*mentions):
    return Document(TEXT).grouped([mention] for mention in mentions)


def mention(text, entity, kind=Kind.NAME, name=None):
    def span(part):
        return TEXT.rindex(part), TEXT.rindex(part) + len(part)

    return Mention(*span(text), text, kind, entity, name=name and span(name))


def test_articles_possessives_and_redirects_make_no_difference():
    key = document(mention("USA", DBR.USA), mention("Peru", DBR.Peru))
    response = document(mention("The USA", DBR.United_States), mention("Peru's", DBR.Peru, name="Peru"))
    assert score_links([(key, response)], lambda iri: iri.replace("USA", "United_States")).f1 == 100


def test_nil_gold_is_no_miss_but_a_link_on_it_is_wrong():
    nil = mention("Quill", URIRef("http://example.org/notInWiki/Quill"))
    key = document(mention("Peru", DBR.Peru), mention("Chile", DBR.Chile), nil)
    score = score_links([(key, document(mention("Peru", DBR.Peru), mention("Quill", DBR.Quill)))])
    assert (score.precision, score.recall) == (50, 50)


def test_pronouns_count_only_where_the_key_links_them():
    peru, pronoun = mention("Peru", DBR.Peru), mention("he", DBR.Quill, Kind.PRONOUN)
    assert score_links([(document(peru), document(peru, pronoun))]).precision == 100
    assert score_links([(document(peru, pronoun), document(peru, pronoun))]).recall == 100


def test_a_text_with_no_response_is_an_error():
    with pytest.raises(ValueError, match="no document with the text"):
        paired_by_text([document()], [Document("Another text.")])


def linked_to(iri):
    return Document("Oslo").grouped([[Mention(0, 4, "Oslo", entity=URIRef(iri))]])


@pytest.mark.parametrize("form", ["https://en.wikipedia.org/wiki/Oslo", "https://dbpedia.org/page/Oslo"])
def test_the_address_of_a_page_counts_as_its_entity(form):
    assert score_links([(linked_to(form), linked_to(DBR.Oslo))]).f1 == 100


def test_a_key_that_links_to_wikidata_is_scored_if_the_kb_can_follow_it_and_else_refused():
    pair = linked_to("https://www.wikidata.org/wiki/Q585"), linked_to(DBR.Oslo)
    same = {"http://www.wikidata.org/entity/Q585": str(DBR.Oslo)}
    assert score_links([pair], lambda iri: same.get(iri, iri)).f1 == 100
    with pytest.raises(ValueError, match=r"wikidata\.org/entity/Q585.*--kb"):
        score_links([pair])
