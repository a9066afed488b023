"""Read the vital articles, and the types, genders and redirects of `data/kb`. All is keyed by title."""

import bz2
import gzip
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from pyoxigraph import RdfFormat, parse

from sanaphor.document import Gender
from sanaphor.ingest.taxonomy import PERSON, Taxonomy
from sanaphor.vocabulary import DBO, YAGO
from sanaphor.wikipedia.freebase_keys import key_title
from sanaphor.wikipedia.titles import article_title, title_of
from training.data import DATA, json_lines, text_of
from training.overlap import ReportOnly

_KB = DATA / "kb"
_YAGO_FACT = re.compile(r"^<(.*)>\t\S+\t<(.*)> \.$", re.MULTILINE)
_CAPITALISED_RUN = re.compile(r"\b[A-Z][\w&'.-]*(?:(?: (?:of|the|and|for|de|&))* [A-Z][\w&'.-]*)*")
_NEWS = ("text/press-releases", "text/wikinews", "text/onestop", "text/masc", "tne/train")
_LONGEST_NAME = 6


@dataclass(frozen=True)
class PublicFacts:
    types: dict[str, list[str]]
    """DBpedia's classes, each raised to the nearest class that the starter has."""
    occupations: dict[str, list[str]]
    """The WordNet classes of people, from YAGO's types and Freebase's professions."""
    genders: dict[str, Gender]
    redirects: dict[str, str]
    in_freebase: set[str]
    """The Freebase subset holds much-discussed topics only."""
    in_news: set[str]
    """The capitalised phrases of the training corpora's news and letters."""


def vital_titles() -> list[str]:
    """Return the titles in the list's own order, which keeps the articles of one subject together."""
    lines = text_of(DATA / "wikipedia" / "vital-articles.txt.gz").split()
    return list(dict.fromkeys(filter(None, (article_title(line.removeprefix("/wiki/")) for line in lines))))


def public_facts(taxonomy: Taxonomy) -> PublicFacts:
    freebase = _freebase()
    titles = {topic: key_title(keys[0]) for topic, keys in freebase["wikipedia.en_title"].items()}
    occupations = _yago_classes()
    for topic, professions in freebase["people.person.profession"].items():
        names = (name for profession in professions for name in freebase["type.object.name"][profession])
        occupations[titles.get(topic, "")] += filter(None, (taxonomy.usual_sense(n.lower()) for n in names))
    return PublicFacts(
        types=dbpedia_types(taxonomy),
        occupations={t: [c for c in of if taxonomy.coarse(c) == PERSON] for t, of in occupations.items()},
        genders={title: Gender(value) for title, value in _dbpedia("genders") if value in ("male", "female")},
        redirects={title: title_of(target) or "" for title, target in _dbpedia("redirects")},
        in_freebase=set(titles.values()),
        in_news=_capitalised_phrases(),
    )


def dbpedia_types(taxonomy: Taxonomy) -> dict[str, list[str]]:
    axioms = parse(path=_KB / "dbpedia" / "ontology.owl", format=RdfFormat.RDF_XML, lenient=True)
    parents = {
        quad.subject.value: quad.object.value
        for quad in axioms
        if quad.predicate.value.endswith("#subClassOf") and quad.object.value.startswith(DBO)
    }
    types = defaultdict(list)
    for title, class_ in _dbpedia("instance_types"):
        while class_ and not taxonomy.coarse(class_):
            class_ = parents.get(class_, "")
        if class_:
            types[title].append(class_)
    return dict(types)


def _dbpedia(name: str) -> Iterator[tuple[str, str]]:
    with bz2.open(_KB / "dbpedia" / f"{name}_en.ttl.bz2") as file:
        for quad in parse(file, RdfFormat.N_TRIPLES, lenient=True):
            yield title_of(quad.subject.value) or "", quad.object.value


def _yago_classes() -> dict[str, list[str]]:
    """Return each entity's WordNet classes. A Wikipedia category counts as the class above it."""
    above = dict(_YAGO_FACT.findall(text_of(_KB / "yago" / "yagoTaxonomy.ttl.gz")))
    classes = defaultdict(list)
    for entity, class_ in _YAGO_FACT.findall(text_of(_KB / "yago" / "yagoTypes.ttl.gz")):
        wordnet = class_ if class_.startswith("wordnet_") else above.get(class_, "")
        classes[entity.replace("_", " ")].append(str(YAGO) + wordnet)
    return classes


def _freebase() -> dict[str, dict[str, list[str]]]:
    """Return the values of each subject, under the last part of each predicate."""
    facts = defaultdict(lambda: defaultdict(list))
    with gzip.open(_KB / "freebase" / "freebase-rdf.gz") as file:
        for quad in parse(file, RdfFormat.N_TRIPLES, lenient=True):
            facts[quad.predicate.value.rpartition("/")[2]][quad.subject.value].append(quad.object.value)
    return facts


def _capitalised_phrases() -> set[str]:
    report_only, runs = ReportOnly(DATA), set()
    for row in (row for corpus in _NEWS for row in json_lines(f"{corpus}.jsonl.gz")):
        if not report_only.shares_sentence(row["text"]):
            runs.update(_CAPITALISED_RUN.findall(row["text"]))
    phrases = set()
    for words in (run.removesuffix("'s").split() for run in runs):
        # A run may open with a title, or with the first word of a sentence.
        endings = (" ".join(words[start:]) for start in range(max(len(words) - 1, 1)))
        phrases.update(form for ending in endings for form in (ending, ending.rstrip(".")))
    return {phrase for phrase in phrases if phrase.count(" ") < _LONGEST_NAME}
