"""Give each entity one IRI, from all the redirects and identities that the store holds."""

from sanaphor.ingest.load.scratch import Scratch, pairs_of
from sanaphor.knowledge.kb.local import kb_query
from sanaphor.knowledge.kb.manifests import Role, manifests
from sanaphor.vocabulary import DBR, YAGO

# The IRI that an entity keeps is the first of these that it has.
_PREFERRED = (str(DBR), "http://www.wikidata.org/entity/", str(YAGO), "")
# Each round halves the chains, so after these only loops are left.
_ROUNDS = 8


def start_identity_queries(scratch: Scratch) -> None:
    """Start reading what the dumps state, which takes a while and depends on nothing that is derived."""
    stated = (predicate for source in manifests().values() for predicate in source.predicates(Role.REDIRECT))
    scratch.start(*(pairs_of(f"<{predicate}>") for predicate in set(stated)), pairs_of("sana:sameAs"))


def derive_canonical(scratch: Scratch) -> None:
    """Rewrite sana:canonical, and leave it in the table `canonical` too."""
    scratch.start(kb_query("kb/derive/learned-redirects"), pairs_of("sana:canonical"))
    scratch.sql("CREATE TABLE canonical (a TEXT PRIMARY KEY, b TEXT) WITHOUT ROWID")
    _add_redirects(scratch)
    _follow_chains(scratch)
    _add_identities(scratch)
    scratch.replace("sana:canonical", "SELECT a, b FROM canonical WHERE a != b")


def _add_redirects(scratch: Scratch) -> None:
    for source in manifests().values():
        for predicate in source.predicates(Role.REDIRECT):
            rows = scratch.select(pairs_of(f"<{predicate}>"))
            within = source.entities.match
            scratch.fill("stated", (row for row in rows if within(row[0][1:-1]) and within(row[1][1:-1])))
    scratch.sql("INSERT INTO canonical SELECT a, MIN(b) FROM stated WHERE a != b GROUP BY a")
    scratch.fill("learned", scratch.select(kb_query("kb/derive/learned-redirects")))
    scratch.sql(
        "INSERT OR IGNORE INTO canonical SELECT a, b FROM learned WHERE a NOT IN (SELECT b FROM stated)"
    )


def _follow_chains(scratch: Scratch) -> None:
    scratch.sql("CREATE TABLE chained AS SELECT a FROM canonical WHERE b IN (SELECT a FROM canonical)")
    unfinished = "a IN chained AND b IN (SELECT a FROM canonical)"
    step = "(SELECT next.b FROM canonical AS next WHERE next.a = canonical.b)"
    for _ in range(_ROUNDS):
        scratch.sql(f"UPDATE canonical SET b = {step} WHERE {unfinished}")
    scratch.sql(f"CREATE TABLE looping AS SELECT a FROM canonical WHERE {unfinished}")
    scratch.sql("DELETE FROM canonical WHERE a IN looping")


def _add_identities(scratch: Scratch) -> None:
    """Give IRIs that are stated to be the same the preferred one. Only a redirect merges two articles."""
    scratch.fill("same", scratch.select(pairs_of("sana:sameAs")))
    scratch.sql("CREATE TABLE edges (a TEXT, b TEXT, PRIMARY KEY (a, b)) WITHOUT ROWID")
    scratch.sql(
        """INSERT OR IGNORE INTO edges SELECT COALESCE(x.b, pair.a), COALESCE(y.b, pair.b)
           FROM (SELECT a, b FROM same UNION ALL SELECT b, a FROM same) AS pair
           LEFT JOIN canonical AS x ON x.a = pair.a LEFT JOIN canonical AS y ON y.a = pair.b ORDER BY 1, 2"""
    )
    scratch.sql("CREATE TABLE named (a TEXT PRIMARY KEY, b TEXT) WITHOUT ROWID")
    for namespace in _PREFERRED:
        scratch.sql("INSERT OR IGNORE INTO named SELECT a, a FROM edges WHERE a GLOB ?", f"<{namespace}*")
        while scratch.sql(
            """INSERT INTO named SELECT edges.a, MIN(named.b) FROM edges JOIN named ON named.a = edges.b
               WHERE edges.a NOT IN (SELECT a FROM named) GROUP BY edges.a"""
        ).rowcount:
            pass
    scratch.sql("DELETE FROM named WHERE a = b")
    scratch.sql("UPDATE canonical SET b = named.b FROM named WHERE named.a = canonical.b")
    scratch.sql("INSERT OR IGNORE INTO canonical SELECT a, b FROM named")
