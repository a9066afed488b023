"""A phrase's link, types and candidates, as plain lines."""

from sanaphor.document import Candidate, Mention
from sanaphor.rdf.terms import abbreviated
from sanaphor.views.wording import notes_on


def link_report(mention: Mention) -> str:
    sections = {
        "entity": [abbreviated(mention.entity)] if mention.entity else ["none"],
        "confidence": [] if mention.confidence is None else [f"{mention.confidence:.2f}"],
        "types": [abbreviated(iri) for iri in mention.types] or ["none"],
        "candidates": [_candidate(candidate) for candidate in mention.candidates] or ["none"],
    }
    return "".join(
        f"{'' if row else heading:<12}{value}\n"
        for heading, values in sections.items()
        for row, value in enumerate(values)
    )


def _candidate(candidate: Candidate) -> str:
    return f"{abbreviated(candidate.entity)}  {', '.join(notes_on(candidate))}".rstrip()
