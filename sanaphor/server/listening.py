"""Opens the socket, and runs uvicorn on it."""

import os
import socket
from ipaddress import ip_address

import uvicorn
from fastapi import FastAPI

_MOST_CONNECTIONS = 256
_SHUTDOWN_SECONDS = 3


def listen(host: str, port: int) -> socket.socket:
    """Open a listening socket. Port 0 takes any free port. Raises OSError."""
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
        raise OSError(
            f"cannot listen on {host}, port {port} ({cause}); choose another --port or --host"
        ) from None
    # Connections inherit this. Without it, the body of each answer waits 40 ms behind its head.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def is_loopback(listener: socket.socket) -> bool:
    return ip_address(listener.getsockname()[0]).is_loopback


def address_of(listener: socket.socket) -> str:
    host, port, *_ = listener.getsockname()
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def web_server(app: FastAPI) -> uvicorn.Server:
    """Return a server for the application. It keeps no access log, since URLs hold users' texts."""
    return uvicorn.Server(
        uvicorn.Config(
            app,
            log_level="warning",
            access_log=False,
            ws="none",
            limit_concurrency=_MOST_CONNECTIONS + 1,
            timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
        )
    )
