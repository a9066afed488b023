"""Serves the web page, its files, and the facts about this server that it needs."""

from dataclasses import asdict
from pathlib import Path

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import FileResponse

from sanaphor import views
from sanaphor.formats.registry import FORMATS
from sanaphor.reasoning.rules import RULE_SETS
from sanaphor.store.sparql.examples import example_queries
from sanaphor.vocabulary import PREFIXES

router = APIRouter(tags=["Page"])
_FOLDERS = (Path(__file__).parents[1] / "page", Path(views.__file__).parent)
# Named here, since some systems register .js as plain text, and a browser then refuses it.
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_FILES = {file.name: file for folder in _FOLDERS for file in folder.iterdir() if file.suffix in _TYPES}


@router.get("/", response_class=FileResponse, include_in_schema=False)
async def page() -> Response:
    return FileResponse(_FOLDERS[0] / "index.html")


@router.get("/page/{name}", include_in_schema=False)
async def page_file(name: str) -> Response:
    if name not in _FILES:
        raise HTTPException(404)
    return FileResponse(_FILES[name], media_type=_TYPES[_FILES[name].suffix])


@router.get("/about")
async def about(request: Request) -> dict[str, object]:
    """The rules, limits, formats, prefixes and example queries of this server."""
    backend = request.app.state.backend
    return {
        "rules": backend.rules,
        "ruleSets": RULE_SETS,
        "limits": asdict(backend.limits),
        "outputs": {entry.name: entry.extensions[0] for entry in FORMATS if entry.write},
        "prefixes": PREFIXES,
        "examples": example_queries(),
    }
