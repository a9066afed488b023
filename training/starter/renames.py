"""Find the titles of the Wikipedia sample that are out of date: "Kiev" is now "Kyiv"."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from sanaphor.ingest.names import spelling_key
from sanaphor.ingest.taxonomy import CONCEPT, Taxonomy
from sanaphor.knowledge.linkers.features.topics import Topics
from sanaphor.knowledge.spellings import unqualified, without_legal_form
from sanaphor.vocabulary import DBO
from sanaphor.wikipedia.titles import dbpedia_iri
from training.starter.entries import Entry, Learned
from training.starter.neighbours import neighbours_topics

_LEAST_TOPIC_FIT = 0.45
_LEAST_SHARE = 0.3
_FEWEST_LINKS = 2
_LEAST_SHARE_OF_SYNONYM = 0.08
_ORGANISATION = str(DBO.Organisation)


def renames(
    vital: Sequence[str],
    learned: Learned,
    kind_of: Callable[[str], str | None],
    topics: Topics,
    taxonomy: Taxonomy,
) -> dict[str, str]:
    """Map old titles to vital ones. `kind_of` gives a title's coarse type, stated or guessed."""
    is_vital, entries = set(vital).__contains__, learned.entries
    found = {learned.redirects[title]: title for title in vital if title in learned.redirects}
    found = {old: new for old, new in found.items() if not is_vital(old)}
    with_key, with_name, of_instance = defaultdict(list), defaultdict(list), defaultdict(list)
    for title in (title for title in entries if not is_vital(title)):
        with_key[spelling_key(title)].append(title)
        with_name[_short_name(title, kind_of(title))].append(title)
        if instance := _only_instance(title, taxonomy):
            of_instance[instance].append(title)
    expected = neighbours_topics(topics.of_entities([dbpedia_iri(title) for title in vital]))

    def former_titles(title: str) -> Iterator[str]:
        """Yield the titles that differ in a qualifier or a company's form, or that the title links to."""
        links = entries.get(title, Entry()).links
        if not links:
            yield from with_name[without_legal_form(unqualified(title))]
        uses = learned.link_texts.get(title, {})
        for old, count in uses.items() if kind_of(title) != CONCEPT else ():
            is_usual = count >= max(_FEWEST_LINKS, _LEAST_SHARE * sum(uses.values()))
            # "Boston" also leads to "Boston Celtics", and "Laos" to "Kingdom of Laos".
            is_part = set(title.lower().split()) < set(old.lower().split())
            if is_usual and not (is_part or is_vital(old)) and entries.get(old, Entry()).links > 2 * links:
                yield old

    def synonyms(title: str) -> Iterator[str]:
        """Yield the titles that both WordNet and the links take for the same thing: "Burma" for "Myanmar"."""
        for old in of_instance.get(_only_instance(title, taxonomy), ()):
            is_linked = _is_used_for(old, title, learned) or _is_used_for(title, old, learned)
            # "Helen" and "Genesis" mean much else besides.
            if is_linked and not entries[old].is_common_noun and old not in title.split():
                yield old

    def former_company(title: str) -> Iterator[str]:
        """Yield the company that links mean by a new title's short name: "Amazon" for "Amazon (company)"."""
        name = without_legal_form(unqualified(title))
        if name != title and kind_of(title) == _ORGANISATION and not entries.get(title, Entry()).links:
            uses = {
                old: n for old, n in learned.link_texts.get(name, {}).items() if kind_of(old) == _ORGANISATION
            }
            least = max(_FEWEST_LINKS, sum(uses.values()) // 2 + 1)
            yield from (old for old, count in uses.items() if count >= least and not is_vital(old))

    for title, topic in zip(vital, expected, strict=True):
        kind = kind_of(title)
        for old in with_key[spelling_key(title)]:
            if kind_of(old) == kind and (" " in title or title.isupper() == old.isupper()):
                found.setdefault(old, title)
        for source in (former_titles, synonyms):
            olds = [old for old in dict.fromkeys(source(title)) if kind and kind_of(old) == kind]
            fits = topics.of_entities([dbpedia_iri(old) for old in olds]) @ topic if olds else ()
            fitting = [old for old, fit in zip(olds, fits, strict=True) if fit > _LEAST_TOPIC_FIT]
            if len(fitting) == 1 and not _adds_a_qualifier(fitting[0], title):
                found.setdefault(fitting[0], title)
        # The list puts companies of all trades side by side, so the neighbours' topic says little of one.
        for old in former_company(title):
            if not _adds_a_qualifier(old, title):
                found.setdefault(old, title)
    return found


def _is_used_for(name: str, title: str, learned: Learned) -> bool:
    """Say whether a fair share of the links with this text lead to the title."""
    uses = learned.link_texts.get(name, {})
    return uses.get(title, 0) >= max(_FEWEST_LINKS, _LEAST_SHARE_OF_SYNONYM * sum(uses.values()))


def _only_instance(title: str, taxonomy: Taxonomy) -> str:
    """Return the one thing that WordNet knows by this name, or "" if it knows none or several."""
    instances = taxonomy.instances(title)
    return instances[0] if len(instances) == 1 else ""


def _short_name(title: str, kind: str | None) -> str:
    name = unqualified(title)
    return without_legal_form(name, trades_too=True) if kind == _ORGANISATION else name


def _adds_a_qualifier(old: str, new: str) -> bool:
    """Say whether the new title sets itself apart from namesakes, of which the old may be any."""
    return unqualified(old) == unqualified(new) != without_legal_form(new)
