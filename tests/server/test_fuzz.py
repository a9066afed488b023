"""A damaged request gets an answer, or one line that says what is wrong with it."""

from random import Random
from urllib.parse import urlencode

import pytest

from tests.formats.mutations import ROUNDS, mutated
from tests.server.client import TEXT, assert_refused
from tests.server.test_annotate import GERBIL, NIF, SPAN

FORM = "application/x-www-form-urlencoded; charset=utf-8"
SPOTLIGHT = {
    "text": TEXT,
    "confidence": "0.5",
    "support": "2",
    "types": "DBpedia:Person",
    "policy": "whitelist",
}
REQUESTS = {
    "GERBIL": ("/annotate", "mentions=given&nif=2.0", *GERBIL, NIF + SPAN),
    "upload": (
        "/annotate",
        "name=a.csv&encoding=utf-8&base=urn:a:&to=conllu",
        "text/csv",
        "*/*",
        "text\nAda",
    ),
    "brat": ("/annotate", "to=brat", FORM, "*/*", urlencode({"text": TEXT, "ann": "T1\tA 0 5\tHosni"})),
    "Spotlight": ("/rest/annotate", "spotter=Default", FORM, "text/xml;q=0.9", urlencode(SPOTLIGHT)),
    "explain": ("/explain", "mention=0:13&other=24:26", "text/plain; charset=utf-8", "text/html", TEXT),
    "SPARQL": (
        "/sparql",
        "named-graph-uri=urn:a",
        "application/sparql-query",
        "text/csv",
        'SELECT ("a" AS ?b) {}',
    ),
}


@pytest.mark.parametrize("kind", REQUESTS)
def test_damage_to_any_part_of_a_request_is_named_or_does_no_harm(server, kind):
    random, (path, *good) = Random(kind), REQUESTS[kind]
    for _ in range(ROUNDS // 4):
        parts = [part.encode() for part in good]
        at = random.randrange(len(parts))
        parts[at] = mutated(parts[at], random)
        query, *headers, body = parts
        # No client sends a header with a line break or a NUL.
        headers = (b" ".join(header.replace(b"\0", b" ").split()) for header in headers)
        named = dict(zip(["Content-Type", "Accept"], headers, strict=True))
        reply = server.call("POST", f"{path}?{query.decode('latin-1')}", data=body, headers=named)
        assert reply.status_code < 500, (parts, reply.text)
        if not reply.ok:
            assert_refused(reply, reply.status_code)
