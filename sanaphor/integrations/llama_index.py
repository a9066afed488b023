"""A node parser for LlamaIndex whose nodes have names for their pronouns."""

from collections.abc import Sequence
from typing import Any

from llama_index.core.bridge.pydantic import PrivateAttr
from llama_index.core.node_parser import NodeParser
from llama_index.core.node_parser.node_utils import build_nodes_from_splits
from llama_index.core.schema import BaseNode

from sanaphor.api import Sanaphor
from sanaphor.formats.chunks import chunks
from sanaphor.integrations.passages import content_and_metadata


class SanaphorNodeParser(NodeParser):
    """Annotates each document whole, and then cuts it into nodes of whole sentences.

    A node's `text` is its resolved text, or the original if `resolved` is false.

    >>> from llama_index.core import Document
    >>> news = Document(text="Hosni Mubarak resigned. He left.")
    >>> [node.text for node in SanaphorNodeParser(nlp, size=25).get_nodes_from_documents([news])]
    ['Hosni Mubarak resigned.', 'Hosni Mubarak left.']
    """

    size: int = 1000
    resolved: bool = True
    versions: str = ""
    """Those of the model, the rules and the KB. An ingestion pipeline keys its cache by the fields."""
    _nlp: Sanaphor = PrivateAttr()

    def __init__(self, nlp: Sanaphor | None = None, **fields: Any) -> None:
        nlp = nlp or Sanaphor()
        fields["versions"] = str(nlp.versions)
        super().__init__(**fields)
        self._nlp = nlp

    @classmethod
    def class_name(cls) -> str:
        return "SanaphorNodeParser"

    def _parse_nodes(
        self, nodes: Sequence[BaseNode], show_progress: bool = False, **kwargs: Any
    ) -> list[Any]:
        parsed = []
        for source, annotated in zip(nodes, self._nlp.annotate_many(nodes), strict=True):
            passages = [content_and_metadata(chunk, self.resolved) for chunk in chunks(annotated, self.size)]
            built = build_nodes_from_splits([text for text, _ in passages], source, id_func=self.id_func)
            for node, (_, metadata) in zip(built, passages, strict=True):
                node.metadata |= metadata
                node.excluded_embed_metadata_keys = [*node.excluded_embed_metadata_keys, *metadata]
                node.excluded_llm_metadata_keys = [*node.excluded_llm_metadata_keys, *metadata]
            parsed += built
        return parsed

    def _postprocess_parsed_nodes(self, nodes: list[Any], parent_doc_map: Any) -> list[Any]:
        """Set the offsets, which LlamaIndex would look for by searching for the resolved text."""
        super()._postprocess_parsed_nodes(nodes, parent_doc_map)
        for node in nodes:
            node.start_char_idx, node.end_char_idx = node.metadata["start_index"], node.metadata["end_index"]
        return nodes
