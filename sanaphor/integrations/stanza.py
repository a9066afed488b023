"""The Stanza processor `sanaphor`."""

from typing import Any

from stanza.models.common.doc import Document as StanzaDocument
from stanza.models.coref.coref_chain import CorefChain, CorefMention
from stanza.pipeline.processor import Processor, register_processor

from sanaphor.analysis.from_stanza import word_spans
from sanaphor.api import Sanaphor
from sanaphor.document import Document

_SET_BY_STANZA = frozenset(("lang", "mode", "model_path", "pretagged", "check_requirements"))

StanzaDocument.add_property("sanaphor", setter=lambda doc, value: setattr(doc, "_sanaphor", value))


@register_processor("sanaphor")
class SanaphorProcessor(Processor):
    """Sets `doc.sanaphor` to the annotated `Document`, and `doc.coref` to its clusters, in the same order.

    The pipeline's option `sanaphor_NAME` is the argument NAME of `Sanaphor`.
    """

    PROVIDES_DEFAULT = frozenset(("sanaphor",))
    REQUIRES_DEFAULT = frozenset(("tokenize",))

    def __init__(self, config: dict[str, Any], pipeline: object, device: object) -> None:
        if config["lang"] != "en":
            raise ValueError(f"Sanaphor reads only English, not {config['lang']!r}; leave its processor out")
        super().__init__(config, pipeline, device)
        self.nlp = Sanaphor(**{name: value for name, value in config.items() if name not in _SET_BY_STANZA})

    def process(self, doc: StanzaDocument) -> StanzaDocument:
        return self.bulk_process([doc])[0]

    def bulk_process(self, docs: list[StanzaDocument]) -> list[StanzaDocument]:
        for doc, document in zip(docs, self.nlp.annotate_many(docs), strict=True):
            doc.sanaphor, doc.coref = document, _coref_chains(doc, document)
        return docs


def _coref_chains(doc: StanzaDocument, document: Document) -> list[CorefChain]:
    _, spans = word_spans(doc)
    firsts: dict[int, tuple[int, int]] = {}
    stops = {}
    for number, sentence in enumerate(doc.sentences):
        for index, word in enumerate(sentence.words):
            firsts.setdefault(spans[word][0], (number, index))
            stops[spans[word][1]] = index + 1
    chains = []
    for number, cluster in enumerate(document.clusters):
        mentions = [CorefMention(*firsts[mention.begin], stops[mention.end]) for mention in cluster.mentions]
        best = next((i for i, mention in enumerate(cluster.mentions) if cluster.label in mention.text), 0)
        chains.append(CorefChain(number, mentions, cluster.mentions[best].text, best))
    return chains
