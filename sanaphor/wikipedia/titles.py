"""Page titles as MediaWiki normalises them, and the addresses and DBpedia IRIs that stand for them."""

import html
import re
import unicodedata
from urllib.parse import quote, unquote

from sanaphor.vocabulary import DBR

_RESOURCE = str(DBR)
_ARTICLES = "https://en.wikipedia.org/wiki/"
_ADDRESS = re.compile(r"(?:https?:)?//en\.(?:m\.)?wikipedia\.org/wiki/([^?]+)", re.IGNORECASE)
_NAMESPACES = (
    "book|category|draft|file|help|image|media|mediawiki|module|portal|project|special|talk|template|user|"
    "wikipedia|wp"
)
_SISTER_PROJECTS = (
    "commons|doi|meta|species|wikibooks|wikidata|wikinews|wikiquote|wikisource|wikispecies|wikt|wiktionary"
)
# A language code is told from "CSI: Miami" or "Re:Zero" by its lower case.
_OUTSIDE_ARTICLES = re.compile(
    rf"(?i:(?:{_NAMESPACES})(?: talk)?|{_SISTER_PROJECTS}) ?:|(?:[a-z]{{1,3}}(?:-[a-z]+)*|simple):"
)
_FORBIDDEN_IN_TITLE = re.compile(r"[<>\[\]{}|\x00-\x1f\x7f\ufffd]")
_DIRECTION_MARKS = re.compile("[\u200e\u200f\u202a-\u202e]")
_SPACES = re.compile(r"[\s_]+")
# DBpedia escapes "%", "?", "#" and what RFC 3987 bars from a path. All else, "&" and "é" too, stays.
_ESCAPED_IN_IRI = re.compile(
    r"[\x00-\x20\"#%<>?\[\\\]^`{|}\x7f-\x9f\ud800-\uf8ff\ufdd0-\ufdef\ufff0-\uffff"
    r"\U0001fffe\U0001ffff\U0002fffe\U0002ffff\U0003fffe-\U0010ffff]"
)
# A title has 255 bytes at most. This leaves room for escapes and a section.
_LONGEST_TARGET = 4_000
_QUALIFIED = re.compile(r"(.+) \(([^()]+)\)")


def article_title(target: str) -> str | None:
    """Return the title of the article that a link's target names, or None if it names no article."""
    if len(target) > _LONGEST_TARGET:
        return None
    target = html.unescape(unquote(target)).partition("#")[0]
    target = _SPACES.sub(" ", _DIRECTION_MARKS.sub("", target)).strip(" ").removeprefix(":").lstrip(" ")
    if not target or _OUTSIDE_ARTICLES.match(target) or _FORBIDDEN_IN_TITLE.search(target):
        return None
    return capitalised(unicodedata.normalize("NFC", target))


def capitalised(name: str) -> str:
    """Upper-case the first letter, unless that would turn it into two, as with "ß"."""
    first = name[:1].upper()
    return first + name[1:] if len(first) == 1 else name


def split_qualifier(title: str) -> tuple[str, str]:
    """Split "Mercury (planet)" into "Mercury" and "planet". Most titles have an empty qualifier."""
    match = _QUALIFIED.fullmatch(title)
    return (match[1], match[2]) if match else (title, "")


def dbpedia_iri(title: str) -> str:
    """Return the IRI that DBpedia gives to the article with this title."""
    return _RESOURCE + _ESCAPED_IN_IRI.sub(_escape, title.replace(" ", "_"))


def article_address(title: str) -> str:
    """Return the address of the article with this title, escaped as DBpedia escapes it."""
    return _ARTICLES + dbpedia_iri(title).removeprefix(_RESOURCE)


def ascii_address(title: str) -> str:
    """Return the address of the article with this title, percent-encoded as Wikidata spells it."""
    return _ARTICLES + quote(title.replace(" ", "_"), safe="!$()*,/:;@~")


def page_in_address(address: str) -> str | None:
    """Return what follows "/wiki/" in an address of the English Wikipedia, still escaped, or else None."""
    match = _ADDRESS.fullmatch(address)
    return match[1] if match else None


def title_of(iri: str) -> str | None:
    """Return the title that a DBpedia resource's IRI stands for, or None for any other IRI."""
    if not iri.startswith(_RESOURCE):
        return None
    return unquote(iri.removeprefix(_RESOURCE), errors="surrogateescape").replace("_", " ")


def canonical_iri(iri: str) -> str:
    """Return the one spelling of a DBpedia resource's IRI, however it was escaped. Others pass through."""
    title = title_of(iri)
    return iri if title is None else dbpedia_iri(title)


def _escape(character: re.Match[str]) -> str:
    return quote(character[0], safe="", errors="surrogateescape")
