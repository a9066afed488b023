"""Serves the web page, its files, and the facts about this server that it needs."""

from dataclasses import asdict
from pathlib import Path

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import FileResponse

from sanaphor.formats.registry import FORMATS
from sanaphor.reasoning.rules import RULE_SETS
from sanaphor.server.page_api.shelf import Selection
from sanaphor.store.sparql.examples import example_queries
from sanaphor.views import html
from sanaphor.vocabulary import PREFIXES

router = APIRouter(tags=["Page"])
_PAGE = Path(__file__).parents[1] / "page"
# Named here, since some systems register .js as plain text, and a browser then refuses it.
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml", ".txt": "text/plain"}
_FILES = {
    file.relative_to(folder).as_posix(): file
    for folder in (_PAGE, Path(html.__file__).parent)
    for file in folder.rglob("*")
    if file.suffix in _TYPES
}


@router.get("/", response_class=FileResponse, include_in_schema=False)
async def page() -> Response:
    return FileResponse(_PAGE / "index.html")


@router.get("/page/{name:path}", include_in_schema=False)
async def page_file(name: str) -> Response:
    if name not in _FILES:
        raise HTTPException(404)
    return Response(_FILES[name].read_bytes(), media_type=_TYPES[_FILES[name].suffix])


@router.get("/about")
def about(request: Request) -> dict[str, object]:
    """The rules, limits, formats, prefixes and example queries of this server, and what the caller may do."""
    backend = request.app.state.backend
    return {
        "rules": backend.rules,
        "ruleSets": RULE_SETS,
        "limits": asdict(backend.limits),
        "inputs": [entry.name for entry in FORMATS if entry.read],
        "outputs": {entry.name: entry.extensions[0] for entry in FORMATS if entry.write},
        "prefixes": PREFIXES,
        "examples": example_queries(),
        "documents": len(backend.shelf.iris(Selection())),
        "isEditable": backend.can_edit,
        "canEdit": backend.can_edit and request.scope["has_token"],
    }
