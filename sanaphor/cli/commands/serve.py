import os
import re
import signal
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

from typer import Option

from sanaphor.cli import options
from sanaphor.cli.output import note
from sanaphor.server.limits import Limits

_DEFAULT = Limits()
_TOKEN = re.compile(r"[\w.~-]{16,}", re.ASCII)


@options.with_groups(without="recluster")
def serve(
    store: Annotated[
        Path | None, Option(metavar="DIR", help="Serve this store's KB and documents, as they are now.")
    ] = None,
    edit: Annotated[
        bool, Option("--edit", help="Let the page correct the store and add files to it. Needs the token.")
    ] = False,
    public: Annotated[bool, Option("--public", help="Let anyone read and annotate with no token.")] = False,
    port: Annotated[int, Option(metavar="N", min=0, max=65535, help="0 takes any free port.")] = 8000,
    host: Annotated[
        str, Option(metavar="ADDRESS", help="Listen here. Beyond loopback, it needs the token.")
    ] = "127.0.0.1",
    allow_host: Annotated[
        list[str] | None, Option(metavar="NAME", help="Also answer to this host name. May be repeated.")
    ] = None,
    allow_origin: Annotated[
        list[str] | None,
        Option(metavar="URL", help="Let this site's pages call the server. May be repeated."),
    ] = None,
    max_body: Annotated[
        float, Option(metavar="MB", min=0.001, help="The largest request.")
    ] = _DEFAULT.body_megabytes,
    max_rows: Annotated[int, Option(metavar="N", min=1, help="The most rows in an answer.")] = _DEFAULT.rows,
    query_seconds: Annotated[
        float, Option(metavar="N", min=0.1, max=86_400, help="When a query is stopped.")
    ] = _DEFAULT.query_seconds,
    queue: Annotated[int, Option(metavar="N", min=0, help="How many requests may wait.")] = _DEFAULT.queue,
    *,
    settings: options.Settings,
) -> None:
    """Serve a web page, /annotate, Spotlight's API and SPARQL."""
    if not (find_spec("fastapi") and find_spec("uvicorn")):
        raise ValueError(
            "the server needs FastAPI and uvicorn, the extra sanaphor[server]; "
            'in the folder of the source, run: pip install ".[server]"'
        )
    from sanaphor.server.access import new_token
    from sanaphor.server.app import check_origin, create_app
    from sanaphor.server.backend import Backend
    from sanaphor.server.listening import address_of, is_loopback, listen, web_server

    if edit and not store:
        raise ValueError("--edit keeps corrections in a store; name one with --store DIR")
    for origin in allow_origin or ():
        check_origin(origin)
    if (chosen := os.environ.get("SANAPHOR_TOKEN")) and not _TOKEN.fullmatch(chosen):
        raise ValueError(
            "SANAPHOR_TOKEN is too short or has odd characters; use 16 or more letters and digits"
        )
    limits = Limits(body_megabytes=max_body, rows=max_rows, query_seconds=query_seconds, queue=queue)
    with (
        suppress(KeyboardInterrupt),
        listen(host, port) as listener,
        Backend(store, limits, edit=edit, **vars(settings)) as backend,
    ):
        token = chosen or new_token(listener.getsockname()[0], edit=edit, public=public)
        hosts = [host, *(allow_host or ())]
        app = create_app(backend, hosts=hosts, origins=allow_origin or (), token=token, public=public)
        if public and not is_loopback(listener):
            note("warning: with --public, whoever can reach this address can read the whole store")
        # As after Ctrl-C, the snapshot is removed on the way out.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        # A token that the user chose may outlive this run, so it stays out of the log.
        ending = f"/?token={token}" if token and not chosen else ""
        note(f"Serving at {address_of(listener)}{ending} (Ctrl-C stops it)")
        web_server(app).run([listener])
