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
from xorjax.explorer.mistakes import for_page
from xorjax.explorer.session import Session
from xorjax.explorer.setup import COMPLETE, USUAL_STATE, VIEWS, Setup
from xorjax.model.activations import ACTIVATIONS
from xorjax.model.losses import LOSSES
from xorjax.model.optimizers import OPTIMIZERS
from xorjax.model.starts import STARTS
from xorjax.recipe.options import choice
from xorjax.recipe.theme import THEMES
from xorjax.system.stopping import temporary_folder

PAGE = Path(__file__).parent / "page"
POLICY = "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'"
PAGE_HEADERS = {"content-security-policy": POLICY, "cache-control": "no-cache"}
# Python would ask the system, and a Windows registry may call a script plain text, which no browser runs.
MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
STILL_TYPES = {"png": "image/png", "svg": "image/svg+xml"}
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
        return _page_file(PAGE / "index.html")

    async def page_part(request: Request) -> Response:
        parts = {file.name: file for file in PAGE.iterdir() if file.suffix in MEDIA_TYPES}
        file = parts.get(request.path_params["name"])
        return _page_file(file) if file else PlainTextResponse("Not Found", HTTPStatus.NOT_FOUND)

    async def font(_: Request) -> Response:
        return FileResponse(fontpkg_inter.ROOT / "files" / "Inter[opsz,wght].ttf", media_type="font/ttf")

    async def choices(_: Request) -> Response:
        brought = {data: setup.comes_with(data) for data in setup.datasets}
        offered = {"first": setup.first_state, "usual": USUAL_STATE, "menus": _menus(setup), "brought": brought}
        return Response(f"export default {json.dumps(offered)};", media_type=MEDIA_TYPES[".js"], headers=PAGE_HEADERS)

    async def address(request: Request) -> Response:
        state, _ = await _read(request)
        ignored = [name for name in state if name not in (*USUAL_STATE, COMPLETE)]
        return JSONResponse({"state": setup.completed(state), "ignored": ignored})

    async def frame(request: Request) -> Response:
        state, asked = await _read(request)
        picture, about = await on_painter(session.respond, state, asked.get("gesture"))
        return Response(json.dumps(about).encode() + b"\n" + picture, media_type="application/octet-stream")

    async def still(request: Request) -> Response:
        state, asked = await _read(request)
        kind = choice("format", STILL_TYPES)(asked.get("format"))
        return Response(await on_painter(session.still, state, kind), media_type=STILL_TYPES[kind])

    async def export(request: Request) -> Response:
        state, asked = await _read(request)
        kind = choice("format", ("gif", "mp4"))(asked.get("format"))
        settings = await on_painter(session.read, state)
        arguments = await on_painter(session.arguments, settings)
        lines = exports.render(arguments, kind, check=lambda: setup.read(state | settings.stamps))
        return StreamingResponse(lines, media_type="application/x-ndjson")

    async def mistake(_: Request, error: Exception) -> Response:
        return JSONResponse(for_page(error), HTTPStatus.UNPROCESSABLE_ENTITY)

    routes = [
        Route("/", page),
        Route("/page/{name}", page_part),
        Route("/inter.ttf", font),
        Route("/choices.js", choices),
        Route("/address", address, methods=["POST"]),
        Route("/frame", frame, methods=["POST"]),
        Route("/still", still, methods=["POST"]),
        Route("/export", export, methods=["POST"]),
        Mount("/downloads", StaticFiles(directory=exports.folder)),
    ]
    return Starlette(
        routes=routes, middleware=[Middleware(OwnPageOnly, port)], exception_handlers={InputError: mistake}
    )


def _page_file(file: Path) -> Response:
    return FileResponse(file, media_type=MEDIA_TYPES[file.suffix], headers=PAGE_HEADERS)


def _menus(setup: Setup) -> dict[str, dict[str, str]]:
    """For each setting that is picked from a list, the label of each value."""
    lists: dict[str, Iterable[str]] = {
        "activation": ACTIVATIONS,
        "optimizer": OPTIMIZERS,
        "loss": LOSSES,
        "init": STARTS,
        "theme": THEMES,
    }
    menus = {option: {name: name for name in names} for option, names in lists.items()}
    menus |= {"data": setup.datasets, "view": VIEWS, "captions": {"": "usual"}}
    return {option: setup.menu(option, labels) for option, labels in menus.items()}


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
