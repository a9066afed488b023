"""Resolved text: pronouns are replaced by names, so that each passage can be searched or read alone."""

import re
from collections.abc import Iterable, Iterator

from sanaphor.document import Cluster, Document, Kind, Mention
from sanaphor.english import PRONOUNS, bare, plain
from sanaphor.formats.contract import Format

# "I" and "you" would break their verbs, and a reflexive has its antecedent beside it.
_REPLACED = frozenset("he him his she her hers it its they them their theirs".split())
_POSSESSIVE = frozenset("his hers its their theirs".split())
_CONTRACTION = re.compile(r"['’](re|ve|ll)\b")
_IN_FULL = {"re": " are", "ve": " have", "ll": " will"}
_NEXT_WORD = re.compile(r"""\s+["“‘']?([\w-]+)""")
# After "her", these words show that it is no possessive.
_FUNCTION_WORDS = frozenset(
    """a about across after again against all along alone an and any are around as at away because before
    behind between but by down during for from he her here him his how i if in into is it its my no not now
    of off on once or our out over she since so some than that the their them then there these they this
    those through to today too under until up was we what when where whether which while who why with without
    yesterday you your""".split()
)
_DETERMINER = re.compile(r"(?:an?|the|this|that|these|those) ", re.IGNORECASE)
_LONGEST_DESCRIPTION = 5


def resolved_text(document: Document) -> str:
    """Return the text with each third-person pronoun replaced by its cluster's name, or short description.

    All else stays as it is.

    >>> sanaphor.resolved_text(nlp.annotate("Ada King lost her key."))
    "Ada King lost Ada King's key."
    """
    text, parts, position = document.text, [], 0
    tags = {token.begin: token.tag for token in document.tokens}
    for pronoun, name in sorted(_replacements(document), key=lambda pair: pair[0].span):
        # "She'd" may be "had" or "would", and "Ada'd" is no English.
        if pronoun.begin < position or text.startswith(("'d", "’d"), pronoun.end):
            continue
        if _is_possessive(pronoun, text, tags.get(pronoun.begin, "")):
            name += "'" if name.endswith("s") and pronoun.text.lower().startswith("their") else "'s"
        if pronoun.text[0].isupper() and name.partition(" ")[0].islower():
            name = name[0].upper() + name[1:]
        parts += [text[position : pronoun.begin], name]
        position = pronoun.end
        if contraction := _CONTRACTION.match(text, position):
            parts.append(_IN_FULL[contraction[1]])
            position = contraction.end()
    return "".join(parts) + text[position:]


def write(documents: Iterable[Document]) -> Iterator[str]:
    """Yield each document's resolved text, with a blank line between documents."""
    gap = ""
    for document in documents:
        yield gap + resolved_text(document)
        gap = "\n" if document.text.endswith("\n") else "\n\n"


def _replacements(document: Document) -> Iterator[tuple[Mention, str]]:
    for cluster in document.clusters:
        pronouns = [m for m in cluster.mentions if m.text.lower() in _REPLACED and not m.text.isupper()]
        if pronouns and (name := _name(cluster) or _description(cluster)):
            yield from ((pronoun, name) for pronoun in pronouns if pronoun.kind is not Kind.NAME)


def _name(cluster: Cluster) -> str:
    """Return the cluster's label, with the article that the text gives it: "the Senate"."""
    names = [m for m in cluster.mentions if m.kind is Kind.NAME or (m.kind is None and _is_capitalised(m))]
    if not names:
        return ""
    name = bare(cluster.label or max((mention.text for mention in names), key=lambda text: text.count(" ")))
    has_article = any(m.text[:4].lower() == "the " and bare(m.text) == name for m in names)
    return f"the {name}" if has_article else name


def _is_capitalised(mention: Mention) -> bool:
    """Whether a mention looks like a name. Mentions read from a file may have no kind."""
    words = bare(mention.text).split() or [""]
    is_pronoun = mention.text.lower() in PRONOUNS and not mention.text[1:].isupper()
    return words[0][:1].isupper() and words[-1][:1].isupper() and not is_pronoun


def _description(cluster: Cluster) -> str:
    """Return the first short description that holds no pronoun, with "a dog" turned into "the dog"."""
    for mention in cluster.mentions:
        phrase = plain(mention.text).removesuffix("'s").removesuffix("'")
        words = phrase.lower().split()
        is_short = 0 < len(words) <= _LONGEST_DESCRIPTION and not _FUNCTION_WORDS.issuperset(words)
        if is_short and mention.kind is not Kind.PRONOUN and PRONOUNS.keys().isdisjoint(words):
            if determiner := _DETERMINER.match(phrase):
                return f"the {phrase[determiner.end() :]}"
            return phrase
    return ""


def _is_possessive(pronoun: Mention, text: str, tag: str) -> bool:
    if pronoun.text.lower() != "her":
        return pronoun.text.lower() in _POSSESSIVE
    following = _NEXT_WORD.match(text, pronoun.end)
    return following is not None and following[1].lower() not in _FUNCTION_WORDS and tag != "PRP"


FORMATS = [Format("resolved", ("txt",), write=write, media_types=("text/plain",))]
