"""The explorer's server. It answers only its own page, on loopback."""

import asyncio
import json
import socket
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http import HTTPStatus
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
MOST_BYTES = 64_000  # in a request
USUAL_PORT = 8765
ANY_FREE_PORT = 0


class OwnPageOnly:
    """Refuses other host names, which DNS rebinding would bring, and requests made by other sites.

    Args:
        app: Answers all other requests.
        port: The one that the server listens on.
    """

    def __init__(self, app: ASGIApp, port: int) -> None:
        self.app = app
        self.hosts = (f"127.0.0.1:{port}", f"localhost:{port}")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if self._is_allowed(scope):
            await self.app(scope, receive, send)
        else:
            await PlainTextResponse("Forbidden", HTTPStatus.FORBIDDEN)(scope, receive, send)

    def _is_allowed(self, scope: Scope) -> bool:
        headers = Headers(scope=scope)
        host = headers.get("host")
        if host not in self.hosts:
            return False
        own_origin = f"http://{host}"
        if headers.get("origin", own_origin) != own_origin:
            return False
        if scope["path"] == "/":  # a link from a course page may open the page itself
            return True
        return headers.get("sec-fetch-site", "none") in ("same-origin", "none")


def application(session: Session, port: int, exports: Exports) -> Starlette:
    """The page and all that it asks for.

    Args:
        session: Draws the pictures.
        port: The one that the server listens on.
        exports: Renders the clips to download.
    """
    setup = session.setup
    painter = ThreadPoolExecutor(1)  # a session draws one picture at a time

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
        menus = {option: {name: name for name in names} for option, names in lists.items()}
        return JSONResponse({"state": state, "options": {"data": setup.datasets} | menus})

    async def frame(request: Request) -> Response:
        state, asked = await _read(request)
        picture, about = await on_painter(session.respond, state, asked.get("gesture"))
        return Response(json.dumps(about).encode() + b"\n" + picture, media_type="application/octet-stream")

    async def export(request: Request) -> Response:
        state, asked = await _read(request)
        experiment, viewpoint = setup.read(state)
        model = await on_painter(session.model, experiment)
        arguments = setup.arguments(experiment, model, viewpoint)
        kind = choice("format", ("gif", "mp4"))(asked.get("format"))
        return StreamingResponse(exports.render(arguments, kind), media_type="application/x-ndjson")

    async def mistake(_: Request, error: Exception) -> Response:
        return JSONResponse({"error": str(error)}, HTTPStatus.UNPROCESSABLE_ENTITY)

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
    """The page's state, and the whole body of the `request` that holds it."""
    length = request.headers.get("content-length")
    if length is not None and int(length) <= MOST_BYTES:
        with suppress(ValueError, RecursionError):
            match await request.json():
                case {"state": dict(state)} as asked:
                    return state, asked
    raise InputError(f"a request must be JSON with a state, in at most {MOST_BYTES:,} bytes")


def listen(port: int | None) -> socket.socket:
    """A socket on `port`. Without one, on the usual port, so that bookmarks work, or else on any that is free."""
    candidates = [USUAL_PORT, ANY_FREE_PORT] if port is None else [port]
    for candidate in candidates:
        with suppress(OSError):
            listener = socket.create_server(("127.0.0.1", candidate))
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each picture waits 40 ms for an ACK
            return listener
    raise InputError(f"--port: cannot listen on {port}; choose another")


def prepare(setup: Setup) -> Session:
    """A session for `setup` whose first picture has been drawn, so that bad data fails before the page opens."""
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
    """Answer the page with `session` on the socket `listener`, until this process is asked to stop."""
    with temporary_folder() as downloads, threadpool_limits(1, "blas"), suppress(KeyboardInterrupt):
        exports = Exports(downloads)
        _, port = listener.getsockname()
        app = application(session, port, exports)
        config = uvicorn.Config(app, log_level="warning", lifespan="off", timeout_graceful_shutdown=1)
        _Server(config, exports).run([listener])
