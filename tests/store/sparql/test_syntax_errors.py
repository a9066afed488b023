import pyoxigraph as ox
import pytest

from sanaphor.store.sparql.syntax_errors import explained
from sanaphor.vocabulary import PREFIXES

COUNT = """# Who wrote most; delete nothing, and call no service <here>.
SELECT ?author (COUNT(?book) AS ?books)
WHERE { ?book dbo:author ?author ; rdfs:label "a; drop it"@en }
GROUP BY ?author
LIMIT 5
"""


@pytest.mark.parametrize(
    ("query", "message"),
    [
        (COUNT.replace("LIMIT", "LIMT"), "line 5, column 1; LIMT is no keyword: did you mean LIMIT?"),
        (COUNT.replace("COUNT", "CONT"), "line 2, column 17; CONT is no keyword: did you mean COUNT?"),
        (COUNT.replace("SELECT ?author", "SELECT ?autor"), "line 2, column 8; ?autor stands nowhere else"),
        (COUNT.replace("BY ?author", "BY ?auther"), "line 4, column 10; ?auther stands nowhere else"),
        (COUNT.replace("?author (", "?author ?book ("), "line 2, column 16; put the selected variable ?book"),
        (COUNT.replace("dbo:", "db:"), "line 3, column 15; declare the prefix with PREFIX db:"),
        ("ASK { ?s ?p ?o }}\n\n", "line 1, column 17; check the brackets"),
        ("ASK { dbr:Mercury_(planet) ?p ?o }", ": <http://dbpedia.org/resource/Mercury_(planet)>"),
        ("ASK { ?s ?p dbr:Paris,_Texas }", ": <http://dbpedia.org/resource/Paris,_Texas>"),
        ("ASK { ?s ?p dbr:Sinéad_O'Connor }", ": <http://dbpedia.org/resource/Sinéad_O'Connor>"),
        ("PREFIX my: <urn:my:> ASK { ?s dbo:a/dbo:b my:AC/DC }", "punctuation: <urn:my:AC/DC>"),
        ("PREFIX my: <urn:my:>\nDELETE WHERE { ?s ?p ?o }", "read-only"),
        ("", "line 1, column 1"),
    ],
)
def test_the_message_names_the_fault_itself_and_its_place(query, message):
    with pytest.raises(SyntaxError) as raised:
        ox.Store().query(query, prefixes=PREFIXES)
    assert message in explained(raised.value, query, PREFIXES)
