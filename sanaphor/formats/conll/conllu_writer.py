"""Writes CoNLL-U, with mentions, clusters and links in CorefUD's `Entity=`."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import count

from sanaphor.document import Document, Token
from sanaphor.formats.conll.brackets import Bracketed, Layout, cells
from sanaphor.formats.conll.bridging import Bridging
from sanaphor.formats.conll.misc_column import escaped, identity
from sanaphor.rdf.iris import short_name

_FIELDS = "eid-etype-head-identity"
# These items hold the input's cluster ids, which must be replaced.
_CLUSTERS, _BRIDGES = ("Entity=", "coref_chains="), ("Bridge=", "SplitAnte=")
_BREAK = re.compile(r"[\t\r\n]")
_NOT_IN_TYPE = re.compile(r"\W")


def write(documents: Iterable[Document]) -> Iterator[str]:
    """Yield the text of a file. Raises ValueError for a document with text but no tokens.

    A document that came as CoNLL-U keeps its lemmas, features, comments, multiword tokens and empty nodes.
    """
    # Both must be unique in the whole file.
    entity_numbers, sentence_numbers = count(1), count(1)
    for document in documents:
        name = " ".join((document.id or short_name(document)).split())
        layout = Layout(document, name)
        if document.tokens:
            entities = [f"e{next(entity_numbers)}" for _ in document.clusters]
            lines = _lines(document, layout, entities, sentence_numbers)
            yield "\n".join((f"# newdoc id = {name}", f"# global.Entity = {_FIELDS}", *lines, ""))


def _bracketed(document: Document, layout: Layout, entities: list[str]) -> Iterator[Bracketed]:
    for cluster, entity in zip(document.clusters, entities, strict=True):
        category = _NOT_IN_TYPE.sub("", cluster.category)
        for mention in cluster.mentions:
            first, last = layout.words.first_and_last(mention.span)
            head = _head(document.tokens, range(first, last + 1)) - first + 1
            link = f"-{identity(mention.entity)}" if mention.entity else ""
            yield Bracketed(first, last, f"{entity}-{category}-{head}{link}", entity)


def _split_antecedents(document: Document, layout: Layout, entities: list[str]) -> dict[int, list[str]]:
    """Return the `SplitAnte=` item of each word at which a plural is first mentioned."""
    entity_at = {c.mentions[0].span: entity for c, entity in zip(document.clusters, entities, strict=True)}
    links: dict[int, list[str]] = defaultdict(list)
    for cluster, entity in zip(document.clusters, entities, strict=True):
        members = [entity_at[span] for span in cluster.members if span in entity_at]
        if len(members) > 1:
            word = layout.words.first_and_last(cluster.mentions[0].span)[0]
            links[word] += (f"{member}<{entity}" for member in members)
    return {word: [f"SplitAnte={','.join(found)}"] for word, found in links.items()}


def _head(tokens: Sequence[Token], words: range) -> int:
    """Return the first word that depends on none of the others, or the last word if there is no syntax."""
    for index in words:
        head = tokens[index].head
        if head is not None and (head == index or head not in words) and tokens[index].pos != "PUNCT":
            return index
    return words[-1]


def _lines(document: Document, layout: Layout, entities: list[str], numbers: Iterator[int]) -> Iterator[str]:
    text, tokens, is_kept = document.text, document.tokens, document.token_source == "conllu"
    brackets = cells(_bracketed(document, layout, entities))
    bridging = Bridging(
        (layout.words.first_and_last(mention.span)[0], mention, entity)
        for cluster, entity in zip(document.clusters, entities, strict=True)
        for mention in cluster.mentions
        if is_kept and mention.given_cluster
    )
    split_antecedents = _split_antecedents(document, layout, entities)
    paragraph_starts = {layout.words.first_and_last(span)[0] for span in document.paragraphs}
    for sentence, speaker in layout.sentences():
        if speaker:
            yield f"# speaker = {_BREAK.sub(' ', speaker)}"
        if not is_kept:
            yield from ["# newpar"] if sentence[0] in paragraph_starts else []
            yield f"# sent_id = {next(numbers)}"
            yield f"# text = {' '.join(text[tokens[sentence[0]].begin : tokens[sentence[-1]].end].split())}"
        for number, (index, head) in enumerate(zip(sentence, _tree(tokens, sentence), strict=True), 1):
            entity = [f"Entity={''.join(brackets[index])}"] if index in brackets else []
            entity += split_antecedents.get(index, ())
            for line in (is_kept and tokens[index].columns) or [_bare_row(document, index, number)]:
                yield (
                    line
                    if line.startswith("#")
                    else _filled(line, tokens[index], head, entity, partial(bridging.renamed, token=index))
                )
        yield ""


def _bare_row(document: Document, index: int, number: int) -> str:
    text, token, is_last = document.text, document.tokens[index], index + 1 == len(document.tokens)
    gap = text[token.end : None if is_last else document.tokens[index + 1].begin]
    misc = [f"SpacesBefore={escaped(text[: token.begin])}"] if token.begin and not index else []
    if gap != " " or is_last:
        misc.append(f"SpacesAfter={escaped(gap)}" if gap else "SpaceAfter=No")
    form = _BREAK.sub(" ", text[token.begin : token.end])
    return f"{number}\t{form}\t_\t_\t_\t_\t_\t_\t_\t{'|'.join(misc) or '_'}"


def _filled(
    row: str, token: Token, head: int | None, entity: list[str], renamed: Callable[[str], str]
) -> str:
    columns = row.split("\t")
    items = columns[-1].split("|")
    misc = [item for item in items if item != "_" and not item.startswith(_CLUSTERS + _BRIDGES)]
    if columns[0].isdecimal():
        kept = [link for item in items if item.startswith(_BRIDGES) and (link := renamed(item))]
        # A word has one `SplitAnte=` at most, and the input's comes first.
        is_stated = any(item.startswith("SplitAnte=") for item in kept)
        misc = [*kept, *(entity[:1] if is_stated else entity), *misc]
        columns[3:5] = token.pos or "_", token.tag or "_"
        if head is not None:
            relation = "dep" if token.relation in ("", "root") else token.relation
            columns[6:8] = str(head), relation if head else "root"
    columns[-1] = "|".join(misc) or "_"
    return "\t".join(columns)


def _tree(tokens: Sequence[Token], sentence: range) -> Sequence[int | None]:
    """Return each word's head, counted from 1. The model picks each alone, but CoNLL-U needs a tree."""
    heads = {index: tokens[index].head for index in sentence}
    if all(head is None for head in heads.values()):
        return [None] * len(sentence)
    root = next((index for index, head in heads.items() if head == index), sentence[0])
    governors = {root: sentence.start - 1}
    for index in sentence:
        # Follow the heads upwards. A path that loops, or leaves the sentence, is attached to the root.
        way = set()
        while index not in governors:
            way.add(index)
            head = heads[index]
            governors[index] = root if head is None or head not in sentence or head in way else head
            index = governors[index]
    return [governors[index] - sentence.start + 1 for index in sentence]
