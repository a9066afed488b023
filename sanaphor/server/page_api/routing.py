"""Registers the page's calls, and rewords their errors for someone who has the page and no command line."""

import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from typing import TypeVar

from fastapi import APIRouter, HTTPException, Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

from sanaphor.api import Sanaphor
from sanaphor.server.access import CHALLENGE, NEEDS_TOKEN
from sanaphor.server.calls import Call, get_or_post

PAGE_SIZE = 50
_COMMAND_LINE = re.compile(r"(?<![\w-])(--[a-z]|-o\b)|\bsanaphor [a-z]|\bSanaphor\(")
_OFFSETS = re.compile(r"(?<=”) \(\d+:\d+\)")
_CONTROLS = {
    "--encoding": "choose its encoding under “How to read it”",
    "--text-column": "name its column of texts under “How to read it”",
    "--id-column": "name its column of ids under “How to read it”",
    "--from": "choose its format under “How to read it”",
    "--replace": "choose “Replace” to store it all the same",
    "--to": "choose another format beside “Download”",
    "-o ": "choose another format beside “Download”",
    "documents list": "“Documents” lists those that it has",
    "entities list": "search for the name under “People”",
    "corrections undo": "undo that one under “Corrections”",
}
_Parameters = TypeVar("_Parameters", bound=BaseModel)


class Paged(BaseModel):
    page: int = Field(1, ge=1, le=10**9)
    search: str = Field("", max_length=1_000)

    @property
    def offset(self) -> int:
        return (self.page - 1) * PAGE_SIZE


def page_call(
    router: APIRouter, name: str, model: type[_Parameters]
) -> Callable[[Callable[[Call, _Parameters], object]], None]:
    """Register a plain function at POST /api/NAME. It runs on a thread, and returns JSON or a Response."""

    def register(function: Callable[[Call, _Parameters], object]) -> None:
        def answer(call: Call, parameters: _Parameters) -> Response:
            try:
                result = function(call, parameters)
            except (KeyError, IndexError):
                raise
            except (ValueError, LookupError) as error:
                status = 400 if isinstance(error, ValueError) else 422
                raise HTTPException(status, in_the_pages_words(str(error))) from None
            return result if isinstance(result, Response) else JSONResponse(result)

        @get_or_post(router, f"/api/{name}", model, gives=(), post_only=True)
        async def handler(call: Call, parameters: _Parameters) -> Response:
            return await call.backend.work(lambda: answer(call, parameters))

    return register


def changing(call: Call, *, only_corrects: bool = True) -> AbstractContextManager[Sanaphor]:
    """Give the store for a change, or raise HTTPException if this caller may make none."""
    if not call.backend.can_edit:
        raise HTTPException(403, "this server does not change its store; start it with --edit")
    if not call.has_token:
        raise HTTPException(401, NEEDS_TOKEN, CHALLENGE)
    return call.backend.changing(only_corrects=only_corrects)


def without_offsets(sentence: str) -> str:
    """Drop the offsets after each quoted mention. The page marks the mention itself."""
    return _OFFSETS.sub("", sentence)


def in_the_pages_words(message: str) -> str:
    """Put the page's own controls in place of any advice that names an option or a command."""

    def clauses() -> Iterator[str]:
        cause, *advice = without_offsets(message).split("; ")
        yield cause
        for clause in advice:
            if _COMMAND_LINE.search(clause):
                yield next((control for option, control in _CONTROLS.items() if option in clause), "")
            else:
                yield clause

    return "; ".join(dict.fromkeys(filter(None, clauses())))
