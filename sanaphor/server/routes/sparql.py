"""The query operation of the SPARQL 1.1 protocol."""

from fastapi import APIRouter, HTTPException, Response
from pydantic import BaseModel, Field

from sanaphor.files.decoding import decode
from sanaphor.server.calls import Call, get_or_post
from sanaphor.server.negotiation import preferred
from sanaphor.server.queries.worker import ROW_TYPES, TRIPLE_TYPES, Query

router = APIRouter(tags=["SPARQL"])
_QUERY = "application/sparql-query"


class Parameters(BaseModel):
    query: str | None = Field(None, description="SELECT, ASK, CONSTRUCT or DESCRIBE.")
    default_graphs: list[str] = Field([], alias="default-graph-uri")
    named_graphs: list[str] = Field([], alias="named-graph-uri")
    update: str | None = Field(None, description="Always refused.")


@get_or_post(router, "/sparql", Parameters, takes=[_QUERY], gives=(*ROW_TYPES, *TRIPLE_TYPES))
async def sparql(call: Call, parameters: Parameters) -> Response:
    """Ask the KB and the stored documents. The usual prefixes are known."""
    if parameters.update is not None or call.media_type == "application/sparql-update":
        raise HTTPException(403, "this endpoint is read-only; change the store from the command line")
    if call.body and call.media_type != _QUERY:
        raise HTTPException(415, f"post the query as {_QUERY}, or as the field 'query' of a form")
    if call.body and parameters.query is not None:
        raise ValueError("there are two queries; give one, in the body or in the parameter 'query'")
    text = decode(call.body, "utf-8") if call.body else parameters.query
    if not text:
        raise ValueError("there is no query; give one in the parameter 'query'")
    query = Query(
        text,
        preferred(call.accept, ROW_TYPES),
        preferred(call.accept, TRIPLE_TYPES),
        # Clients made for Virtuoso send these empty.
        list(filter(None, parameters.default_graphs)),
        list(filter(None, parameters.named_graphs)),
    )
    media_type, answer = await call.backend.queries.ask(query)
    return Response(answer, media_type=media_type)
