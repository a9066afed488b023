"""Choose the label of each cluster."""

import re
from collections import Counter
from collections.abc import Sequence

from sanaphor.document import Cluster, Document, Kind, Mention
from sanaphor.english import personal_name, plain
from sanaphor.knowledge.phrases import name_of
from sanaphor.names.first_names import folded
from sanaphor.names.person import first_name_first

_REST_OF_CLAUSE = re.compile(r"[\w'’-]+(?:\s[\w'’-]+){0,5}")


def cluster_labels(document: Document, clusters: Sequence[Cluster]) -> list[str]:
    """Return each cluster's fullest name, or else its first description.

    A person's title is left out, unless nothing else tells two people apart: "Mrs Park" beside "Mr Park"
    or "J. Park".
    """
    chosen = [_best_mention(document, cluster) for cluster in clusters]
    labels = [_label(document, cluster, mention) for cluster, mention in zip(clusters, chosen, strict=True)]
    uses = Counter(word for label in labels for word in {label, *label.split()})
    return [
        _with_title(document, cluster, label) if uses[label] > 1 else label
        for cluster, label in zip(clusters, labels, strict=True)
    ]


def _entity_label(document: Document, cluster: Cluster) -> str:
    entity = document.facts.entities.get(cluster.entity) if cluster.entity else None
    return entity.label if entity else ""


def _best_mention(document: Document, cluster: Cluster) -> Mention:
    entity_label = _entity_label(document, cluster)

    def fitness(mention: Mention) -> tuple[int, ...]:
        name = name_of(document, mention)
        words = personal_name(document, mention).words if mention.persons else name.split()
        is_own_name = bool(mention.persons) or mention.own_link == cluster.entity
        return (
            name == entity_label,
            bool(mention.persons),
            is_own_name,
            sum(len(w) > 1 for w in words),
            len(words),
            not name.isupper(),
        )

    if named := [mention for mention in cluster.mentions if mention.name]:
        return max(named, key=fitness) if len(named) > 1 else named[0]
    return next(
        (mention for mention in cluster.mentions if mention.kind is not Kind.PRONOUN), cluster.mentions[0]
    )


def _label(document: Document, cluster: Cluster, mention: Mention) -> str:
    name = name_of(document, mention)
    if not name and " " not in mention.text and document.tokens[mention.head or 0].pos in ("VERB", "AUX"):
        # A verb stands for its event, and "was" alone would tell a reader nothing.
        clause = _REST_OF_CLAUSE.match(document.text, mention.begin)
        return plain(clause[0] if clause else mention.text)
    if not mention.persons or name == _entity_label(document, cluster):
        return name or plain(mention.text).removeprefix("Dear ")
    name, title = first_name_first(name), personal_name(document, mention).title
    ends = [word.end() for word in re.finditer(r"\S+\s+", name) if title and folded(word[0]) == title]
    return name[ends[0] :] if ends else name


def _with_title(document: Document, cluster: Cluster, label: str) -> str:
    titles = (personal_name(document, mention) for mention in cluster.mentions if mention.persons)
    title = next((name.title for name in titles if name.titled_gender), "")
    return f"{title.title()} {label}" if title else label
