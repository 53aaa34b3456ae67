"""The explorer's server. It answers only its own page, on loopback."""

import asyncio
import json
import socket
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

import fontpkg_inter
import uvicorn
from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, PlainTextResponse, Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send
from threadpoolctl import threadpool_limits

from xorjax.errors import InputError
from xorjax.explorer.exports import Exports
from xorjax.explorer.session import Session
from xorjax.explorer.setup import Setup
from xorjax.model.activations import ACTIVATIONS
from xorjax.model.optimizers import OPTIMIZERS
from xorjax.recipe.options import choice
from xorjax.system.stopping import temporary_folder

PAGE = Path(__file__).parent / "page"
POLICY = "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'"
MOST_BYTES = 64_000


class OwnPageOnly:
    """Refuses other host names, which DNS rebinding would bring, and requests made by other sites."""

    def __init__(self, app: ASGIApp, port: int) -> None:
        self.app, self.hosts = app, (f"127.0.0.1:{port}", f"localhost:{port}")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        own = f"http://{headers.get('host')}"
        # A link from a course page may open the page itself.
        invited = headers.get("sec-fetch-site", "none") in ("same-origin", "none") or scope["path"] == "/"
        allowed = headers.get("host") in self.hosts and headers.get("origin", own) == own and invited
        await (self.app if allowed else PlainTextResponse("Forbidden", 403))(scope, receive, send)


def application(session: Session, port: int, exports: Exports) -> Starlette:
    setup = session.setup
    painter = ThreadPoolExecutor(1)

    async def on_painter(job: Callable[..., Any], *arguments: Any) -> Any:
        return await asyncio.get_running_loop().run_in_executor(painter, job, *arguments)

    async def page(_: Request) -> Response:
        return FileResponse(
            PAGE / "index.html", headers={"content-security-policy": POLICY, "cache-control": "no-cache"}
        )

    async def font(_: Request) -> Response:
        return FileResponse(fontpkg_inter.ROOT / "files" / "Inter[opsz,wght].ttf")

    async def choices(_: Request) -> Response:
        state = setup.first_state()
        themes = dict.fromkeys(["dark", "light", state["theme"]])
        lists: dict[str, Iterable[str]] = {"activation": ACTIVATIONS, "optimizer": OPTIMIZERS, "theme": themes}
        return JSONResponse(
            {
                "state": state,
                "options": {"data": setup.datasets}
                | {key: {name: name for name in names} for key, names in lists.items()},
            }
        )

    async def frame(request: Request) -> Response:
        state, asked = await _read(request)
        picture, about = await on_painter(session.respond, state, asked.get("gesture"))
        return Response(json.dumps(about).encode() + b"\n" + picture, media_type="application/octet-stream")

    async def export(request: Request) -> Response:
        state, asked = await _read(request)
        experiment, viewpoint = setup.read(state)
        arguments = setup.arguments(experiment, await on_painter(session.model, experiment), viewpoint)
        kind = choice("format", ("gif", "mp4"))(asked.get("format"))
        return StreamingResponse(exports.render(arguments, kind), media_type="application/x-ndjson")

    async def mistake(_: Request, error: Exception) -> Response:
        return JSONResponse({"error": str(error)}, 422)

    routes = [
        Route("/", page),
        Route("/inter.ttf", font),
        Route("/choices", choices),
        Route("/frame", frame, methods=["POST"]),
        Route("/export", export, methods=["POST"]),
        Mount("/page", StaticFiles(directory=PAGE)),
        Mount("/downloads", StaticFiles(directory=exports.folder)),
    ]
    return Starlette(
        routes=routes, middleware=[Middleware(OwnPageOnly, port)], exception_handlers={InputError: mistake}
    )


async def _read(request: Request) -> tuple[dict[str, Any], dict[str, Any]]:
    if int(request.headers.get("content-length", MOST_BYTES + 1)) <= MOST_BYTES:
        with suppress(ValueError, RecursionError):
            match await request.json():
                case {"state": dict(state)} as asked:
                    return state, asked
    raise InputError(f"a request must be JSON with a state, in at most {MOST_BYTES:,} bytes")


def listen(port: int | None) -> socket.socket:
    """On the port asked for. Otherwise on the usual one, so that bookmarks work, or else on any that is free."""
    for candidate in [8765, 0] if port is None else [port]:
        with suppress(OSError):
            listener = socket.create_server(("127.0.0.1", candidate))
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each picture waits 40 ms for an ACK
            return listener
    raise InputError(f"--port: cannot listen on {port}; choose another")


def prepare(setup: Setup) -> Session:
    """A session whose first picture has been drawn, so that bad data fails before the page opens."""
    session = Session(setup)
    session.respond({}, None)
    return session


class _Server(uvicorn.Server):
    """Ends an export as it shuts down. Uvicorn would wait for it, and then cancel it with a traceback."""

    def __init__(self, config: uvicorn.Config, exports: Exports) -> None:
        super().__init__(config)
        self.exports = exports

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await self.exports.stop()
        await super().shutdown(sockets)


def serve(session: Session, listener: socket.socket) -> None:
    with temporary_folder() as downloads, threadpool_limits(1, "blas"), suppress(KeyboardInterrupt):
        exports = Exports(downloads)
        app = application(session, listener.getsockname()[1], exports)
        config = uvicorn.Config(app, log_level="warning", lifespan="off", timeout_graceful_shutdown=1)
        _Server(config, exports).run([listener])
