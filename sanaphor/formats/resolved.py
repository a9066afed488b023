"""Resolved text: pronouns are replaced by names, so that each passage can be searched or read alone."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate

from sanaphor.document import Cluster, Document, Kind, Mention
from sanaphor.english import PRONOUNS, bare, plain
from sanaphor.formats.contract import Format
from sanaphor.views.wording import listed

# A reflexive has its antecedent beside it.
_REPLACED = frozenset("he him his she her hers it its they them their theirs".split())
# A name in place of these would break their verbs.
_GLOSSED = frozenset("i me my you your".split())
_POSSESSIVE = frozenset("his hers its their theirs my your".split())
_PARAGRAPH_BREAK = re.compile(r"""\n[ \t\r]*+\n|[.,?!]["”’']?[ \t\r]{0,9}\n(?![a-z])""")
_CONTRACTION = re.compile(r"['’](m|re|ve|ll)\b")
_IN_FULL = {"m": " am", "re": " are", "ve": " have", "ll": " will"}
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

    A spoken "I" or "you" stays, and gets the name in square brackets where its paragraph lacks that name.

    >>> sanaphor.resolved_text(nlp.annotate("Ada King lost her key."))
    "Ada King lost Ada King's key."
    """
    parts, position = [], 0
    for begin, end, new_text in replacements(document):
        parts += [document.text[position:begin], new_text]
        position = end
    return "".join(parts) + document.text[position:]


def replacements(document: Document) -> list[tuple[int, int, str]]:
    """Return the edits that resolve the text, in order: where each begins and ends, and its new text."""
    text, edits, position = document.text, [], 0
    tags = {token.begin: token.tag for token in document.tokens}
    pronouns = [*_third_persons(document), *_speakers_and_listeners(document)]
    for pronoun, name in sorted(pronouns, key=lambda pair: pair[0].span):
        if pronoun.begin < position or _is_before_had_or_would(pronoun, text):
            continue
        if _is_possessive(pronoun, text, tags.get(pronoun.begin, "")):
            name += "'" if name.endswith("s") and pronoun.text.lower().startswith("their") else "'s"
        if pronoun.text.lower() in _GLOSSED:
            name = f"{pronoun.text} [{name}]"
        elif pronoun.text[0].isupper() and name.partition(" ")[0].islower():
            name = name[0].upper() + name[1:]
        position = pronoun.end
        if contraction := _CONTRACTION.match(text, position):
            name, position = name + _IN_FULL[contraction[1]], contraction.end()
        edits.append((pronoun.begin, position, name))
    return edits


def write(documents: Iterable[Document]) -> Iterator[str]:
    """Yield each document's resolved text, with a blank line between documents."""
    gap = ""
    for document in documents:
        yield gap + resolved_text(document)
        gap = "\n" if document.text.endswith("\n") else "\n\n"


def _third_persons(document: Document) -> Iterator[tuple[Mention, str]]:
    starting_at = {cluster.mentions[0].span: cluster for cluster in document.clusters}
    for cluster in document.clusters:
        pronouns = [m for m in cluster.mentions if m.text.lower() in _REPLACED and not m.text.isupper()]
        if not pronouns:
            continue
        members = [starting_at[span] for span in cluster.members if span in starting_at]
        if name := _members_named(members) or _name(cluster) or _description(cluster):
            yield from ((pronoun, name) for pronoun in pronouns if pronoun.kind is not Kind.NAME)


def _speakers_and_listeners(document: Document) -> Iterator[tuple[Mention, str]]:
    """Yield the first spoken "I" or "you" of each named person in each paragraph that does not name them."""
    if not document.speech:
        return
    breaks = [found.end() for found in _PARAGRAPH_BREAK.finditer(document.text)]
    begins = [speech.begin for speech in document.speech]
    furthest_ends = list(accumulate((speech.end for speech in document.speech), max))
    for cluster in document.clusters:
        pronouns = [m for m in cluster.mentions if m.text.lower() in _GLOSSED and m.kind is not Kind.NAME]
        if not pronouns or not (name := _name(cluster)):
            continue
        others = (m for m in cluster.mentions if m.kind is Kind.NAME or m.text.lower() in _REPLACED)
        named_in = {bisect_right(breaks, mention.begin) for mention in others}
        for pronoun in pronouns:
            paragraph, opened = bisect_right(breaks, pronoun.begin), bisect_right(begins, pronoun.begin)
            is_spoken = opened and pronoun.end <= furthest_ends[opened - 1]
            if (
                is_spoken
                and paragraph not in named_in
                and not _is_before_had_or_would(pronoun, document.text)
            ):
                named_in.add(paragraph)
                yield pronoun, name


def _is_before_had_or_would(pronoun: Mention, text: str) -> bool:
    """Whether "'d" follows. It may be either word, and "Ada'd" is no English."""
    return text.startswith(("'d", "’d"), pronoun.end)


def _members_named(members: list[Cluster]) -> str:
    """Return "Anna, Bo and Tom", or nothing unless each member has a name or a description."""
    names = [_name(member) or _description(member) for member in members]
    return listed(names) if len(names) > 1 and all(names) else ""


def _name(cluster: Cluster) -> str:
    """Return the cluster's label, with the article that the text gives it: "the Senate"."""
    names = [m for m in cluster.mentions if m.kind is Kind.NAME or (m.kind is None and _is_capitalised(m))]
    if not names:
        return ""
    name = bare(cluster.label or max(map(_proper_name, names), key=lambda text: text.count(" ")))
    has_article = any(
        plain(m.text).startswith((f"the {name}", f"The {name}")) and _ends_name(m, name) for m in names
    )
    return f"the {name}" if has_article else name


def _proper_name(mention: Mention) -> str:
    """Return "Tom Blake" for "the mayor, Tom Blake"."""
    begin, end = mention.name or mention.span
    return mention.text[begin - mention.begin : end - mention.begin] or mention.text


def _ends_name(mention: Mention, name: str) -> bool:
    """Whether the mention is the name alone, or the name before an apposition."""
    return bare(mention.text) == name or bare(mention.text).startswith(f"{name},")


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
