"""The list of who and what a document speaks of, and the colours that tell the main people apart."""

from collections import Counter
from dataclasses import dataclass

from sanaphor.document import Cluster, Document
from sanaphor.views.html.markup import offsets, text
from sanaphor.views.wording import label_of
from sanaphor.views.words import classes_in_words
from sanaphor.vocabulary import DBO

_COLOURS = 10
_FEW = 12
"""A list this short needs no filter."""
_TOOLS = (
    '<div class="tools"><input type="search" placeholder="Filter" aria-label="Filter by name or type">'
    '<select aria-label="Order"><option value="rank">Main first</option>'
    '<option value="cluster">As in the text</option><option value="label">By name</option></select></div>'
)


@dataclass(frozen=True, slots=True)
class Member:
    """A cluster as the view shows it."""

    cluster: Cluster
    number: int
    """Its place, from 1, among the document's clusters."""
    colour: str = "quiet"
    """The class that the style sheet colours."""
    initials: str = ""
    """They tell coloured clusters apart for those who cannot tell the colours."""

    @property
    def label(self) -> str:
        return label_of(self.cluster)

    @property
    def description(self) -> str:
        """Its first role, or else its most specific type."""
        cluster = self.cluster
        return (*cluster.roles, *classes_in_words(cluster.mentions[0].types), cluster.category)[0]


def cast_of(document: Document) -> list[Member]:
    """Return the main people, each with a colour, and then the other clusters. The most mentioned go first.

    An article's main concept counts as a person. In a text with no people, the largest clusters do.
    """
    ranked = sorted(enumerate(document.clusters, 1), key=lambda pair: -len(pair[1].mentions))
    topic = document.main_cluster
    people = [(number, cluster) for number, cluster in ranked if cluster is topic or _is_person(cluster)]
    main = (people or [(number, cluster) for number, cluster in ranked if cluster.mentions[1:]])[:_COLOURS]
    uses: Counter[str] = Counter()
    members = {}
    for colour, (number, cluster) in enumerate(main):
        initials = _initials(label_of(cluster))
        uses[initials] += 1
        suffix = str(uses[initials]) if uses[initials] > 1 else ""
        members[number] = Member(cluster, number, f"c{colour}", initials + suffix)
    return [*members.values(), *(Member(c, number) for number, c in ranked if number not in members)]


def cast_html(cast: list[Member]) -> str:
    """Return the list, with a filter if it is long."""
    if not cast:
        return '<div class="cast"><p>No mentions.</p></div>'
    rows = "".join(_row(member, rank) for rank, member in enumerate(cast))
    return (
        f'<div class="cast" role="group" aria-label="Who and what"><h4>Who and what · {len(cast):,}</h4>'
        f"{_TOOLS * (len(cast) > _FEW)}<ol>{rows}</ol></div>"
    )


def _row(member: Member, rank: int) -> str:
    mentions = member.cluster.mentions
    return (
        f'<li class="{member.colour}" data-cluster="{member.number}" data-rank="{rank}" '
        f'data-label="{text(member.label, 80)}" data-first="{offsets(mentions[0].span)}">'
        f'<button type="button" tabindex="{-bool(rank)}">'
        f'<i class="avatar" aria-hidden="true">{text(member.initials)}</i><b>{text(member.label, 80)}</b> '
        f'<small>{text(member.description, 80)}</small> <span title="Mentions">{len(mentions):,}</span>'
        "</button></li>\n"
    )


def _is_person(cluster: Cluster) -> bool:
    # A store of release 0.2.0 has types and no categories.
    is_human = cluster.category == "person" or DBO.Person in cluster.mentions[0].types
    is_someone = len(cluster.mentions) > 2 or any(mention.name for mention in cluster.mentions)
    return is_human and is_someone and not cluster.members


def _initials(label: str) -> str:
    words = [word for word in label.split() if word[0].isalnum()]
    words = [word for word in words if word[0].isupper()] or words[-1:]
    return "".join(word[0] for word in words[:1] + words[1:][-1:]).upper() or "?"
