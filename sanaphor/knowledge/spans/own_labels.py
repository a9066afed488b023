"""Give each label of the user's files a mention: terms in lower case, plurals, codes and missed names."""

import re
from collections.abc import Iterator
from dataclasses import replace

from sanaphor.document import Document, Entity, Kind, Mention, Span, changed
from sanaphor.english import plain
from sanaphor.knowledge.kb.lookup import Lookup
from sanaphor.knowledge.own.keys import GOES_ON, MOST_PIECES, PIECE, piece_key, singular_keys
from sanaphor.knowledge.own.matching import Match, match_of
from sanaphor.knowledge.types.classes import UPPER_CLASS_OF, ancestors
from sanaphor.word_index import token_range

# Between two words of a label may stand a line break, a hyphen or a comma, but no paragraph.
_GAP = re.compile(r"[.,:'’/_–-]?[ \t]{0,9}(?:\r?\n[ \t]{0,9}|[(–-] ?)?")
_PART_OF_WORD = re.compile(r"\w|[@/_.-]\w")
_LIKELIHOOD = 0.9


def with_own_labels(document: Document, lookup: Lookup) -> Document:
    """Make each label that the text has the name of a mention. A label inside a longer name gets none."""
    phrases = {span: plain(document.text[slice(*span)]) for span in _keyed_spans(document.text, lookup)}
    if not phrases:
        return document
    candidates = lookup.candidates(phrases.values())
    entities = lookup.entities(c.entity for found in candidates.values() for c in found)
    above = lookup.ancestors(class_ for entity in entities.values() for class_ in entity.types)
    known = replace(document, facts=replace(document.facts, ancestors=above))
    mentions = _Mentions(known)
    for span in sorted(phrases, key=lambda span: (span[0] - span[1], span[0])):
        own = (entities[c.entity] for c in candidates[phrases[span]] if entities[c.entity].own_names)
        if entity := next((e for e in own if match_of(known, span, phrases[span], e) is Match.LABEL), None):
            mentions.name(span, entity)
    return document.grouped(mentions.groups())


def _keyed_spans(text: str, lookup: Lookup) -> Iterator[Span]:
    """Yield the spans of whole words whose key some label has. Each round tries one more piece."""
    pieces = list(PIECE.finditer(text))
    keys = {start: piece_key(piece[0]) for start, piece in enumerate(pieces)}
    for length in range(1, MOST_PIECES + 1):
        forms = {key: (key, *singular_keys(key)) for key in set(keys.values())}
        is_known = lookup.own_keys(form for key, of in forms.items() for form in (*of, key + GOES_ON))
        whole = {key for key, of in forms.items() if any(map(is_known.get, of))}
        longer = {}
        for start, key in keys.items():
            begin, end, following = pieces[start].start(), pieces[start + length - 1].end(), start + length
            if key in whole and not _is_inside_word(text, begin, end):
                yield begin, end
            goes_on = is_known[key + GOES_ON] and following < len(pieces)
            if goes_on and _GAP.fullmatch(text, end, pieces[following].start()):
                longer[start] = f"{key} {piece_key(pieces[following][0])}"
        if not (keys := longer):
            return


def _is_inside_word(text: str, begin: int, end: int) -> bool:
    """Say whether a span is a part of a code or an address. "Atlas" in "Atlas-based" is not."""
    after = _PART_OF_WORD.match(text, end)
    goes_on = after and not (after[0][0] in "-/" and after[0][1:].islower())
    return bool(goes_on or _PART_OF_WORD.match(text[max(begin - 2, 0) : begin][::-1]))


class _Mentions:
    """A document's mentions, while labels become their names. The longest label is given first."""

    def __init__(self, document: Document) -> None:
        self._document, self._taken = document, set[int]()
        self._current = {mention.span: mention for mention in document.mentions}
        self._added: list[Mention] = []
        self._at_head: dict[int | None, list[Span]] = {}
        self._name_around: dict[int, Mention] = {}
        for mention in document.mentions:
            self._at_head.setdefault(mention.head, []).append(mention.span)
            if mention.name and mention.likelihood > 0.5:
                self._name_around |= dict.fromkeys(token_range(document, mention.name), mention)

    def name(self, span: Span, entity: Entity) -> None:
        document, words = self._document, token_range(self._document, span)
        is_term = entity.is_common_noun or any(map(str.islower, entity.own_names))
        if not self._taken.isdisjoint(words) or (
            not is_term and self._is_in_longer_name(span, words, entity)
        ):
            return
        self._taken.update(words)
        head = next((word for word in reversed(words) if document.tokens[word].head not in words), words[-1])
        is_covered, category = False, ""
        for mention in (self._current[at] for word in words for at in self._at_head.get(word, ())):
            category = category or mention.category
            is_list = mention.coordinated and mention.end > span[1] + 1
            has_other_name = mention.name and not span[0] <= mention.name[0] < span[1]
            if mention.begin > span[0] or mention.end < span[1]:
                self._current[mention.span] = changed(mention, inside_name=True)
            elif mention.span == span or not (is_list or has_other_name):
                is_covered = is_covered or mention.likelihood > 0.5 or mention.span == span
                likelihood = max(mention.likelihood, _LIKELIHOOD * (mention.span == span))
                self._current[mention.span] = changed(
                    mention,
                    kind=Kind.NAME,
                    name=span,
                    coordinated=False,
                    inside_name=False,
                    likelihood=likelihood,
                )
        if not is_covered and span not in self._current:
            above = ancestors(document.facts, entity.types)
            category = next(
                (c for c, upper in UPPER_CLASS_OF.items() if upper in above), category or "abstract"
            )
            text = document.text[slice(*span)]
            self._added.append(
                Mention(
                    *span, text, Kind.NAME, head=head, name=span, category=category, likelihood=_LIKELIHOOD
                )
            )

    def groups(self) -> Iterator[list[Mention]]:
        for cluster in self._document.clusters:
            mentions = (self._current[mention.span] for mention in cluster.mentions)
            yield [mention for mention in mentions if mention.given or not mention.inside_name]
        yield from ([mention] for mention in self._added)

    def _is_in_longer_name(self, span: Span, words: range, entity: Entity) -> bool:
        """Say whether a label is only a part of a name, as in "Atlas Mountains". A code never is."""
        is_code = any(map(str.isdigit, self._document.text[slice(*span)]))
        for mention in filter(None, map(self._name_around.get, words)):
            begin, end = mention.name or span
            rest = self._document.text[begin : span[0]] + self._document.text[span[1] : end]
            if any(map(str.isupper, rest)) and (not is_code or mention.category == "person"):
                # The front end may run several of the user's names together: "Acme Nimbus Pro".
                return len(words) == 1 or mention.category in ("person", "place", "organization")
        return False
