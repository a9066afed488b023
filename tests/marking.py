"""Documents written with their clusters in the text: "[Ada]1 left, and [she]1 sang."."""

import re
from collections import defaultdict

from sanaphor import Document, Mention

_MARK = re.compile(r"(\[)|\](\d+)")


def marked(source):
    text, opened, groups, position = "", [], defaultdict(list), 0
    for mark in _MARK.finditer(source):
        text += source[position : mark.start()]
        position = mark.end()
        if mark[1]:
            opened.append(len(text))
        else:
            begin = opened.pop()
            groups[mark[2]].append(Mention(begin, len(text), text[begin:], given=True, given_cluster=mark[2]))
    return Document(text + source[position:]).grouped(groups.values())


def texts(document):
    """The clusters of two or more, as lists of strings."""
    return [[m.text for m in cluster.mentions] for cluster in document.clusters if len(cluster.mentions) > 1]


def find(document, text, occurrence=0):
    return [mention for mention in document.mentions if mention.text == text][occurrence]


def cluster_of(document, text, occurrence=0):
    mention = find(document, text, occurrence)
    return next(cluster for cluster in document.clusters if mention in cluster.mentions)


def rules_used(document):
    return [decision.rule for decision in document.decisions]
