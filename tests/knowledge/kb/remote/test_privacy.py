import re

import pytest

from sanaphor import Sanaphor
from sanaphor.document import Candidate
from sanaphor.knowledge.kb.remote.privacy import may_be_sent
from sanaphor.vocabulary import DBR

TEXT = """\
The bankrupt balloonist Zoë Quillfeather secretly sued Brindle & Vosk in Canada for embezzlement.
Her ailing nephew from Jordan phoned Orla Penhale on 555 0142 7781. A Canadian loan shark threatened him.
Zoë Quillfeather denied everything."""
PRIVATE = "bankrupt balloonist secretly sued embezzlement ailing nephew phoned 0142 shark threatened denied"


@pytest.mark.parametrize(
    "name",
    [
        "Bank of England",
        "Apollo 11",
        "Philadelphia 76ers",
        "al-Qaeda",
        "iPhone",
        "AT&T",
        "St. John's College",
        "Paris, Texas",
    ],
)
def test_a_name_may_leave(name):
    assert may_be_sent(name, ())


@pytest.mark.parametrize(
    "phrase",
    [
        "sick Ada",
        "Ada in Paris",
        "Ada Fired After Her Diagnosis",
        "Why Ada Was Fired",
        "Ada's tumour",
        "Ada 555 0142",
        "Ada@Example.org",
        "1990",
        "Ada of",
        'A" } #',
    ],
)
def test_what_is_more_than_a_name_stays(phrase):
    assert not may_be_sent(phrase, ())


def test_a_label_in_the_local_kb_may_leave_but_a_mere_link_text_stays():
    assert may_be_sent("Gone with the Wind", [Candidate(DBR.Gone_with_the_Wind, exact=True)])
    assert not may_be_sent("German invasion", [Candidate(DBR.Invasion_of_Poland, count=9)])


def check(requests):
    assert not [word for word in PRIVATE.split() if any(word in request for request in requests)]
    batches = [re.search(r"VALUES \?key \{ (.*) \}\n", request)[1] for request in requests]
    names = [re.findall(r'"([^"]*)"@mul', batch) for batch in batches]
    iris = [re.findall(r"(?<!\^)<([^>]*)>", batch) for batch in batches if batch.startswith("<")]
    assert all(keys == sorted(set(keys)) for keys in names + iris)
    sent = {name for batch in names for name in batch if name in TEXT}
    assert {"Zoë Quillfeather", "Canada"} <= sent
    assert all(word[0].isupper() or word == "&" for name in sent for word in name.split())


def test_the_log_of_a_small_server_holds_only_sorted_names_and_iris(server):
    with Sanaphor(endpoint=server.address) as nlp:
        nlp.annotate(TEXT)
    check(server.queries)


def test_the_log_of_virtuoso_holds_only_sorted_names_and_iris(virtuoso):
    with virtuoso.logging() as requests, Sanaphor(endpoint=virtuoso.address) as nlp:
        nlp.annotate(TEXT)
    check(requests)


def test_nothing_of_a_heading_leaves_and_no_word_that_only_opens_a_sentence(server):
    headings = "Vosk Admits Theft\n\nIvo Trewin Has Leukemia\n\nMAUD KERR FAILED DRUG TEST\n\n"
    prose = "Sack Piers Oakden today. Bankrupt Nina Sobol wants a loan. Her password is Otter 7731."
    with Sanaphor(endpoint=server.address) as nlp:
        nlp.annotate(headings + prose)
    sent = " ".join(server.queries).lower()
    private = "vosk admits theft trewin leukemia maud failed drug sack bankrupt otter 7731"
    assert [word for word in private.split() if word in sent] == []
