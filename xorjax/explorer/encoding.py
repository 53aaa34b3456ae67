"""A board's picture as the bytes of a file."""

import io

from PIL import Image

from xorjax.explorer.board import Board
from xorjax.export.svg import to_svg
from xorjax.stage.look import using

JPEG_QUALITY = 90


def jpeg(board: Board, *, moving: bool) -> bytes:
    """The `board` for the page. While it is `moving`, colour is coarser, which is quicker and cannot be seen."""
    file = io.BytesIO()
    _image(board).save(file, "JPEG", quality=JPEG_QUALITY, subsampling="4:2:0" if moving else "4:4:4")
    return file.getvalue()


def png(board: Board) -> bytes:
    """The `board` without loss."""
    file = io.BytesIO()
    _image(board).convert("RGB").save(file, "PNG")
    return file.getvalue()


def svg(board: Board) -> bytes:
    """The `board` as vectors."""
    board.draw()
    with using(board.look):
        return to_svg(board.camera.figure(trimmed=False), metadata="").encode()


def _image(board: Board) -> Image.Image:
    pixels = board.draw()
    height, width, _ = pixels.shape
    return Image.frombuffer("RGBX", (width, height), pixels)
