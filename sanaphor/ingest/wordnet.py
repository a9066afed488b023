"""WordNet 3.0's nouns as classes, under the IRIs that YAGO gives them."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

from pyoxigraph import Literal, NamedNode, Quad

from sanaphor.ingest import terms
from sanaphor.knowledge.types.classes import with_ancestors
from sanaphor.vocabulary import YAGO

# The lexicographer files of groups, places, natural objects and people: what names most often refer to.
_KEPT_WHOLE = frozenset({14, 15, 17, 18})


@dataclass(frozen=True, slots=True)
class _Synset:
    offset: str
    file: int
    lemmas: tuple[str, ...]
    parents: tuple[str, ...]
    instance_of: tuple[str, ...]

    @property
    def iri(self) -> NamedNode:
        return NamedNode(f"{YAGO}wordnet_{self.lemmas[0]}_1{self.offset}")


def wordnet_quads(folder: Path, needed: Collection[NamedNode] = ()) -> Iterator[Quad]:
    """Yield the classes with their parents, names and named instances. Raises OSError without WordNet.

    Obscure classes, such as most beetles and chemicals, are left out unless they are `needed`.
    """
    synsets = {synset.offset: synset for synset in map(_synset, _records(folder / "data.noun"))}
    senses, attested = {}, set()
    for lemma, _, sense_count, *fields in _records(folder / "index.noun"):
        senses[lemma] = fields[-int(sense_count) :]
        # Senses come in order of frequency, after the number of those that were seen in a corpus.
        attested.update(senses[lemma][: int(fields[-int(sense_count) - 1])])

    classes = {offset: synset for offset, synset in synsets.items() if not synset.instance_of}
    useful = {offset for offset, c in classes.items() if c.file in _KEPT_WHOLE or c.iri in needed}
    useful |= attested | {offset for synset in synsets.values() for offset in synset.instance_of}
    # Without its other senses, a kept class's name would look unambiguous.
    useful |= {sense for offset in useful for sense in senses[synsets[offset].lemmas[0].lower()]}
    useful |= {senses[lemma.lower()][0] for offset in useful for lemma in synsets[offset].lemmas}

    kept = with_ancestors(useful & classes.keys(), lambda c: synsets[c].parents + synsets[c].instance_of)
    for offset in sorted(kept):
        class_ = synsets[offset]
        for parent in class_.parents + class_.instance_of:
            yield Quad(class_.iri, terms.SUBCLASS, synsets[parent].iri)
        for lemma in class_.lemmas:
            yield Quad(class_.iri, terms.CLASS_NAME, _name(lemma))
            if _usual_sense(lemma, senses, synsets) == offset:
                yield Quad(class_.iri, terms.USUAL_SENSE_OF, _name(lemma))
    for instance in synsets.values():
        if instance.instance_of:
            yield from (Quad(instance.iri, terms.INSTANCE_OF, synsets[c].iri) for c in instance.instance_of)
            yield from (Quad(instance.iri, terms.INSTANCE_NAME, _name(lemma)) for lemma in instance.lemmas)


def _records(path: Path) -> Iterator[list[str]]:
    with path.open(encoding="utf-8") as lines:
        # The licence's lines are indented, and a gloss follows the bar.
        yield from (line.partition(" | ")[0].split() for line in lines if not line.startswith(" "))


def _synset(fields: list[str]) -> _Synset:
    lemmas_end = 4 + 2 * int(fields[3], 16)
    pointers = list(zip(fields[lemmas_end + 1 :: 4], fields[lemmas_end + 2 :: 4], strict=True))
    return _Synset(
        offset=fields[0],
        file=int(fields[1]),
        lemmas=tuple(fields[4:lemmas_end:2]),
        parents=tuple(target for symbol, target in pointers if symbol == "@"),
        instance_of=tuple(target for symbol, target in pointers if symbol == "@i"),
    )


def _usual_sense(lemma: str, senses: dict[str, list[str]], synsets: dict[str, _Synset]) -> str:
    """Return the lemma's first sense. The index ignores case, but "Turkey" and "turkey" differ."""
    return next(offset for offset in senses[lemma.lower()] if lemma in synsets[offset].lemmas)


def _name(lemma: str) -> Literal:
    return terms.english(lemma.replace("_", " "))
