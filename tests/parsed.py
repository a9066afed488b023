"""Documents with fixed mentions and parses, so that a test of the logic does not hang on the model.

A mention is written `[words|options]`, and mentions may nest. Its options, apart by spaces, are any of:
a number, for a given cluster; a category, which is otherwise "person"; a dependency relation; `list`;
and `>WORD=0.9`, for an antecedent that starts with that word.
"""

import re
from collections import defaultdict
from dataclasses import replace

from sanaphor.analysis.words import find_words
from sanaphor.document import Document, Kind, Mention, Sentence, Token
from sanaphor.english import PRONOUNS
from sanaphor.word_index import WordIndex

_MARK = re.compile(r"(\[)|(?:\|([^\]]*))?\]")
_CATEGORIES = ("person", "organization", "place", "time", "object")
_ARTICLES = ("the", "a", "an", "his", "her", "their", "my")


def parsed(source):
    text, opened, marks, position = "", [], [], 0
    for mark in _MARK.finditer(source):
        text, position = text + source[position : mark.start()], mark.end()
        if mark[1]:
            opened.append(len(text))
        else:
            marks.append((opened.pop(), len(text), (mark[2] or "").split()))
    text += source[position:]
    tokens = [_token(text, span, index) for index, span in enumerate(find_words(text))]
    mentions, groups = [], defaultdict(list)
    for begin, end, options in sorted(marks, key=lambda mark: (mark[0], -mark[1])):
        mention = _mention(text, tokens, (begin, end), options, mentions)
        mentions.append(mention)
        groups[mention.given_cluster or mention.span].append(mention)
    ends = [token.end for token in tokens if text[token.begin : token.end] == "."] or [len(text)]
    sentences = tuple(
        Sentence(begin, end) for begin, end in zip([0, *(e + 1 for e in ends)], ends, strict=False)
    )
    return Document(text, tokens=tuple(tokens), sentences=sentences).grouped(groups.values())


def _token(text, span, index):
    word = text[slice(*span)]
    if not word[0].isalnum():
        return Token(*span, "PUNCT", word, index, "punct")
    if word.lower() in PRONOUNS:
        return Token(*span, "PRON", "PRP", index, "dep")
    if word.lower() in _ARTICLES:
        return Token(*span, "DET", "DT", index + 1, "det")
    return Token(*span, *(("PROPN", "NNP") if word[0].isupper() else ("NOUN", "NN")), index, "dep")


def _mention(text, tokens, span, options, earlier):
    """The head is the last word before any comma, "and" or lower-case word after a name."""
    words = list(WordIndex.of_tokens(tokens).touched(span))
    head = words[0]
    for index in words[1:]:
        word = text[tokens[index].begin : tokens[index].end]
        if tokens[index].pos == "PUNCT" or word in ("and", "of"):
            break
        head = index
    names = [index for index in words if index <= head and tokens[index].pos == "PROPN"]
    is_list = "list" in options
    is_name = tokens[head].pos == "PROPN" and not is_list
    relation = next((o for o in options if o in ("nsubj", "obj", "appos", "conj", "nmod:poss")), "dep")
    governor = next((m.head for m in reversed(earlier) if m.head != head), head)
    tokens[head] = replace(
        tokens[head],
        relation=relation,
        head=governor if relation in ("appos", "conj", "nmod:poss") else len(tokens) - 1,
    )
    antecedents = [option[1:].split("=") for option in options if option[0] == ">"]
    cluster = next((option for option in options if option.isdigit()), None)
    return Mention(
        *span,
        text[slice(*span)],
        Kind.NAME if is_name else Kind.PRONOUN if tokens[head].pos == "PRON" else Kind.DESCRIPTION,
        given=bool(cluster),
        given_cluster=cluster,
        head=head,
        name=(tokens[names[0]].begin, tokens[head].end) if is_name else None,
        category=next((option for option in options if option in _CATEGORIES), "person"),
        coordinated=is_list,
        antecedents=tuple(
            (next(m.span for m in reversed(earlier) if m.text.startswith(word)), float(chance))
            for word, chance in antecedents
        ),
    )
