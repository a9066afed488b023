"""Correct spans by the names that the KB knows: a name is never cut, and a missed one is added."""

from collections.abc import Iterable, Iterator, Sequence

from sanaphor.document import Document, Kind, Mention, Span, WordSpan, changed
from sanaphor.english import bare, plain, with_article_and_possessive
from sanaphor.knowledge.kb.lookup import Lookup
from sanaphor.knowledge.phrases import REGION
from sanaphor.names.person import parse_name

_LONGEST_NAME = 9
_CONNECTORS = frozenset(
    "of the and for in on at to from de du la le von van der upon & - – 's ’s ' ’".split()
)
_OPENING_POS = frozenset(("PROPN", "NOUN", "ADJ", "NUM", "X"))
_KNOWN_NAME_LIKELIHOOD = 0.9


def correct_spans(document: Document, lookup: Lookup) -> Document:
    """Make mentions fit the KB's names, and then the labels of the user's own files."""
    document = _with_known_names(document, lookup)
    if not lookup.has_own_labels:
        return document

    from sanaphor.knowledge.spans.own_labels import with_own_labels

    return with_own_labels(document, lookup.local)


def _with_known_names(document: Document, lookup: Lookup) -> Document:
    """Widen mentions to the known names. A given one keeps its span, and is marked if it cuts a name."""
    words, tokens, mentions = document.words, document.tokens, document.mentions
    names = _known_names(document, words, mentions, lookup)
    name_at = {word: name for name in names for word in range(name[0], name[1] + 1)}
    current = {mention.span: mention for mention in mentions}
    categories: dict[WordSpan, str] = {}
    covered = set()
    for mention in mentions:
        if mention.head not in name_at:
            continue
        name = name_at[mention.head]
        begin, end = tokens[name[0]].begin, tokens[name[1]].end
        categories.setdefault(name, mention.category)
        if mention.begin > begin or mention.end < end:
            current[mention.span] = changed(mention, inside_name=True)
        elif mention.name or bare(mention.text) == plain(document.text[begin:end]):
            current[mention.span] = changed(
                mention, kind=Kind.NAME, name=(begin, end), coordinated=False, inside_name=False
            )
            if mention.likelihood > 0.5:
                covered.add(name)
    current.update(_with_regions(document, current.values(), lookup))
    added = []
    for name in names:
        if name not in covered:
            whole = name_mention(document, words, name, categories.get(name, ""))
            if whole.span not in current:
                added.append([whole])
            elif not current[whole.span].given:
                current[whole.span] = whole
    groups = ([current[mention.span] for mention in cluster.mentions] for cluster in document.clusters)
    kept = ([m for m in group if m.given or not m.inside_name] for group in groups)
    return document.grouped([*kept, *added])


def _with_regions(document: Document, mentions: Iterable[Mention], lookup: Lookup) -> dict[Span, Mention]:
    """Widen "Madison" to "Madison, Wisconsin" if the KB has that label. The state stays a mention too."""
    widened = {
        mention.span: changed(mention, name=(mention.name[0], region.end()))
        for mention in mentions
        if mention.name and (region := REGION.match(document.text, mention.name[1], mention.end))
    }
    names = {span: plain(document.text[slice(*mention.name or span)]) for span, mention in widened.items()}
    candidates = lookup.of_phrases(document, ((names[s], m.name) for s, m in widened.items())).candidates
    return {span: widened[span] for span, name in names.items() if any(c.exact for c in candidates[name])}


def _known_names(
    document: Document, words: Sequence[str], mentions: Sequence[Mention], lookup: Lookup
) -> list[WordSpan]:
    """Return the longest runs of words that the KB knows as names, with no overlap."""
    tokens = document.tokens
    runs = {
        (first, last): plain(document.text[tokens[first].begin : tokens[last].end])
        for first, last in _capitalised_runs(document, words)
    }
    spans = ((run, (tokens[first].begin, tokens[last].end)) for (first, last), run in runs.items())
    candidates, entities = lookup.of_phrases(document, spans)
    # A known name may join the front end's names, but not cut one: "John Paul" in "John Paul Getty".
    sure_names = (m.name for m in mentions if m.name and m.likelihood > 0.5)
    inner = {offset for begin, end in sure_names for offset in range(begin + 1, end)}
    dates = {mention.head for mention in mentions if mention.category == "time" and not mention.name}
    # "Vice President" in "Vice President Ann Roe" is her title, and not the name of a famous office.
    people = (m for m in mentions if m.name and m.category == "person" and m.likelihood > 0.5)
    before_names = {offset for m in people if m.name for offset in range(m.begin, m.name[0])}
    taken: set[int] = set()
    names = []
    for first, last in sorted(runs, key=lambda run: (run[0] - run[1], run[0])):
        found, span = candidates[runs[first, last]], range(first, last + 1)
        if (
            found
            and (found[0].exact or found[0].count > 1)
            and not entities[found[0].entity].is_common_noun
            and inner.isdisjoint((tokens[first].begin, tokens[last].end))
            and taken.isdisjoint(span)
            and dates.isdisjoint((first, last))
            and (tokens[first].begin not in before_names or parse_name(runs[first, last]).words)
        ):
            taken.update(span)
            names.append((first, last))
    return sorted(names)


def _capitalised_runs(document: Document, words: Sequence[str]) -> Iterator[WordSpan]:
    sentence_begins = {sentence.begin for sentence in document.sentences}
    for first in (index for index, word in enumerate(words) if word[:1].isupper()):
        token = document.tokens[first]
        # Treebanks tag "United" in "United States" as a verb.
        may_open = token.pos in _OPENING_POS or (token.pos == "VERB" and token.begin not in sentence_begins)
        if not may_open:
            continue
        for last in range(first + 1, min(first + _LONGEST_NAME, len(words))):
            if document.tokens[last].begin in sentence_begins:
                break
            if words[last][:1].isupper() or words[last].isdigit():
                yield first, last
            elif words[last] not in _CONNECTORS:
                break


def name_mention(document: Document, words: Sequence[str], name: WordSpan, category: str) -> Mention:
    tokens, span = document.tokens, range(name[0], name[1] + 1)
    first, last = with_article_and_possessive(words, tokens, *name)
    begin, end = tokens[first].begin, tokens[last].end
    return Mention(
        begin,
        end,
        document.text[begin:end],
        Kind.NAME,
        head=next((word for word in span if tokens[word].head not in span), name[1]),
        name=(tokens[name[0]].begin, tokens[name[1]].end),
        category=category,
        likelihood=_KNOWN_NAME_LIKELIHOOD,
    )
