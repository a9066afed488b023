"""What the splitters for LangChain and LlamaIndex put into each passage."""

from sanaphor.formats.chunks import Chunk


def content_and_metadata(chunk: Chunk, is_resolved: bool) -> tuple[str, dict[str, object]]:
    """Return the text to index, and metadata that hold the other form of the text."""
    other = {"original_text": chunk.text} if is_resolved else {"resolved_text": chunk.resolved_text}
    place = {"start_index": chunk.begin, "end_index": chunk.end}
    about = {"entities": list(chunk.entities), "links": list(chunk.links)}
    return chunk.resolved_text if is_resolved else chunk.text, {**other, **place, **about}
