"""Lines in the layout of each dump."""

from sanaphor.vocabulary import DBO, DBR, PREFIXES

FB = PREFIXES["fb"]
WD = "http://www.wikidata.org/entity/"
YAGO3 = f"@base <{PREFIXES['yago']}> .\n" + "".join(
    f"@prefix {n}: <{PREFIXES[n]}> .\n" for n in ("rdf", "rdfs")
)
YAGO45 = "@prefix ys: <http://yago-knowledge.org/schema#> .\n" + "".join(
    f"@prefix {name}: <{iri}> .\n" for name, iri in {**PREFIXES, "wd": WD}.items()
)
OWN = "@prefix : <https://example.org/> .\n" + "".join(
    f"@prefix {n}: <{iri}> .\n" for n, iri in PREFIXES.items()
)


def label(title, text=None, language="en"):
    return f'<{DBR}{title}> <{PREFIXES["rdfs"]}label> "{text or title.replace("_", " ")}"@{language} .\n'


def fact(title, predicate, other):
    return f"<{DBR}{title}> <{DBO}{predicate}> <{DBR}{other}> .\n"


def redirect(title, target):
    return fact(title, "wikiPageRedirects", target)


def typed(title, class_):
    return f"<{DBR}{title}> <{PREFIXES['rdf']}type> <{class_}> .\n"


def same(title, iri):
    return f"<{DBR}{title}> <{PREFIXES['owl']}sameAs> <{iri}> .\n"


def link(title, text):
    return f'<{DBR}{title}> <{DBO}wikiPageWikiLinkText> "{text}"@en .\n'


def freebase(mid, predicate, value):
    namespace = "http://rdf.freebase.com/key/" if predicate.startswith("wikipedia") else FB
    return f"<{FB}{mid}>\t<{namespace}{predicate}>\t{value}\t.\n"
