"""WikiCoref's articles as the sieve meets them, with the spans of each one's main concept."""

import pickle
import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import cached_property
from pathlib import Path

from sanaphor import Sanaphor
from sanaphor.document import Document, MainConcept, Mention, Span, text_order
from sanaphor.english import PRONOUNS
from sanaphor.knowledge.kb.local import LocalKB
from sanaphor.main_concept.features import Features, Method, features, shortlist
from sanaphor.main_concept.sieve import candidates
from sanaphor.pipeline import Pipeline, Settings
from sanaphor.presets import front_end_named
from training.data import DATA, documents

_TREE, _NAME = 5, 10
_BRACKET = re.compile(r"\(([^()*]+)|\)")


@dataclass(frozen=True)
class Article:
    document: Document
    """As the pipeline hands it to the sieve."""
    gold: dict[Span, str]
    """The text of each mention of the main concept."""
    listed: tuple[Mention, ...] | None = None
    """The thesis's candidates, in place of the product's."""

    @property
    def concept(self) -> MainConcept:
        assert self.document.main_concept
        return self.document.main_concept


@dataclass(frozen=True)
class Examples:
    article: Article
    mentions: list[Mention]
    rows: list[Features]


def examples(article: Article, method: Method) -> Examples:
    document, concept = article.document, article.concept
    if article.listed is None:
        mentions = candidates(document, concept, method)
    elif method.has_our_additions:
        mentions = shortlist(document, concept, article.listed)
    else:
        mentions = list(article.listed)
    return Examples(article, mentions, features(document, concept, mentions, method))


def main_spans(key: Document, text: str) -> dict[Span, str]:
    """Return the main concept's mentions, as offsets in `text`. It is always the key's first cluster."""
    return moved({mention.span: mention.text for mention in key.clusters[0].mentions}, key, text)


class WikiCoref:
    """The articles in each setting. `cache` is a folder that saves a second run the model's time."""

    def __init__(self, kb: Path | None, cache: Path | None = None, model: Path | None = None) -> None:
        self._nlp, self._cache, self._model = Sanaphor(kb=kb), cache, model
        self._kb = LocalKB(self._nlp.store.database)
        self.keys = sorted(documents("wikicoref/key.conll"), key=lambda key: key.id)

    def pipeline(self, rules: str) -> Pipeline:
        return Pipeline(Settings(rules=rules, model=self._model), self._kb)

    @cached_property
    def texts(self) -> list[Document]:
        paths = (DATA / "wikicoref" / "text" / key.id for key in self.keys)
        return [Document(path.read_text(encoding="utf-8"), title=path.name) for path in paths]

    def raw(self) -> list[Article]:
        """Return the articles as annotated from their text and title."""
        gold = (main_spans(key, text.text) for key, text in zip(self.keys, self.texts, strict=True))
        return self._cached(
            "raw", lambda: map(Article, map(self.pipeline("default").prepare, self.texts), gold)
        )

    def tokens(self) -> list[Article]:
        """Return the articles as annotated from the key's words and sentences."""
        return self._on_key("tokens", "default", [replace(key, clusters=()) for key in self.keys])

    def resolved(self, resolver: str, rules: str) -> list[Article]:
        """Return the articles as annotated from another resolver's clusters."""
        return self._on_key(f"{resolver}-{rules}", rules, self.output_of(resolver))

    def output_of(self, resolver: str) -> list[Document]:
        return sorted(documents(f"wikicoref/{resolver}.conll"), key=lambda document: document.id)

    def listed(self) -> list[Article]:
        """Return the articles with the candidates of the thesis's section 4.5.1."""
        return self._cached("listed", lambda: map(_with_list, self.tokens(), self.keys, self.texts))

    def _on_key(self, name: str, rules: str, inputs: list[Document]) -> list[Article]:
        def articles() -> Iterator[Article]:
            pipeline = self.pipeline(rules)
            for key, document in zip(self.keys, inputs, strict=True):
                gold = main_spans(key, document.text)
                yield Article(pipeline.prepare(replace(document, title=key.id)), gold)

        return self._cached(name, articles)

    def _cached(self, name: str, make: Callable[[], Iterator[Article]]) -> list[Article]:
        if self._cache is None:
            return list(make())
        path = self._cache / f"{name}.pickle"
        if not path.exists():
            self._cache.mkdir(parents=True, exist_ok=True)
            path.write_bytes(pickle.dumps(list(make())))
        return pickle.loads(path.read_bytes())


def _with_list(article: Article, key: Document, text: Document) -> Article:
    """Add the thesis's candidates. Clusters, links and likelihoods stay those of a run without them."""
    document = article.document
    parsed = next(documents(f"wikicoref/conll/{key.id.replace(' ', '_')}.*"))
    found = moved(dict.fromkeys(_phrases(parsed), ""), parsed, key.text)
    spans = {span for span in found if span[0] >= 0} | {mention.span for mention in key.mentions}
    bare = replace(key, clusters=()).grouped([Mention(*span, key.text[slice(*span)])] for span in spans)
    described = front_end_named("builtin", document.model_folder).read(bare).document.mentions
    ours = {mention.span: mention for mention in (*document.mentions, *document.spare_mentions)}
    listed = (ours.get(m.span) or replace(m, likelihood=0.0) for m in described if m.span in spans)
    lines = moved({line.span(): "" for line in re.finditer(r"(?m)^\S", text.text)}, text, key.text)
    paragraphs = tuple(sorted(span for span in lines if span[0] >= 0))
    return Article(
        replace(document, paragraphs=paragraphs), article.gold, tuple(sorted(listed, key=text_order))
    )


def _phrases(parsed: Document) -> Iterator[Span]:
    """Yield every noun phrase, name and pronoun of the automatic annotation."""
    for column in (_TREE, _NAME):
        opened: list[tuple[str, int]] = []
        for token in parsed.tokens:
            for bracket in _BRACKET.finditer(token.columns[column]):
                if bracket[1]:
                    opened.append((bracket[1], token.begin))
                elif opened:
                    label, begin = opened.pop()
                    if column == _NAME or label == "NP":
                        yield begin, token.end
    yield from (
        (token.begin, token.end)
        for token, word in zip(parsed.tokens, parsed.words, strict=True)
        if token.columns[4].startswith("PRP") and word.lower() in PRONOUNS
    )


def moved(spans: dict[Span, str], source: Document, text: str) -> dict[Span, str]:
    """Move spans to another spelling of the text. One that is lost gets negative offsets."""
    if source.text == text:
        return spans
    ours, theirs = (list(re.finditer(r"\w+|\S", side)) for side in (source.text, text))
    matcher = SequenceMatcher(None, [word[0] for word in ours], [word[0] for word in theirs])
    twin: dict[int, re.Match[str]] = {}
    for _, a, a_stop, b, b_stop in matcher.get_opcodes():
        if a_stop - a == b_stop - b:
            twin.update(zip(range(a, a_stop), theirs[b:b_stop], strict=True))
    begins, found = [word.start() for word in ours], {}
    for (begin, end), phrase in spans.items():
        first, last = twin.get(bisect_right(begins, begin) - 1), twin.get(bisect_left(begins, end) - 1)
        found[(first.start(), last.end()) if first and last else (-end, -begin)] = phrase
    return found
