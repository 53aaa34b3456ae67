"""Manim's global configuration and defaults, for the length of one render."""

import math
import random
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from types import FunctionType

import numpy as np
from manim import WHITE, ManimColor, Mobject, RendererType, config, logger, tempconfig
from manim._config.utils import ManimConfig

from xorjax.errors import InputError
from xorjax.export.screen import Screen
from xorjax.recipe.theme import Colour

USUAL_FRAME_WIDTH = 8 * 16 / 9
USUAL_ZERO_PAD = 4


@contextmanager
def configured(screen: Screen, scenes_own: ManimConfig | None = None) -> Iterator[None]:
    """Manim writes and says nothing itself, and leaves the caller's state as it was.

    Args:
        screen: What it draws on.
        scenes_own: The configuration as a scene's file left it, in place of the caller's.
    """
    settings = {
        "pixel_width": screen.width,
        "pixel_height": screen.height,
        "frame_rate": screen.fps,
        "background_opacity": 0.0 if screen.transparent else 1.0,
        "renderer": "cairo",
        "format": "none",
        "preview": False,
        "save_last_frame": False,
        "from_animation_number": 0,
        "upto_animation_number": -1,
    }
    with ExitStack() as stack:
        stack.callback(logger.setLevel, logger.level)
        stack.callback(random.setstate, random.getstate())  # a Scene reseeds both
        stack.callback(np.random.set_state, np.random.get_state())
        stack.enter_context(tempconfig({}))
        config.update(scenes_own or {})
        config.update(settings)
        logger.setLevel("WARNING")
        yield


def chosen_frame_width() -> float | None:
    """`config.frame_width`, if it has been set."""
    return None if math.isclose(config.frame_width, USUAL_FRAME_WIDTH) else config.frame_width


def refuse_unusable_flags() -> None:
    """Under `manim`, refuse what our renderer would otherwise ignore."""
    if config.renderer != RendererType.CAIRO:
        raise InputError("an xorjax scene is painted with Cairo; leave out --renderer opengl")
    encoding = {
        "--video-codec": config.video_codec != "auto",
        "--pixel-format": config.pixel_format != "auto",
        "--encoder-option": bool(config.video_encoder_options),
        "--zero_pad": config.zero_pad != USUAL_ZERO_PAD,
    }
    for flag, is_given in encoding.items():
        if is_given:
            raise InputError(f"an xorjax scene writes its own files, so {flag} does not apply; choose a --format")
    if config.save_sections:
        raise InputError("--save_sections does not apply to an xorjax scene; use xorjax render with --split")
    if config.transparent and config.format == "gif":
        raise InputError("xorjax writes no transparent GIF; leave out -t, or use --format webm or mov")


@contextmanager
def default_colour(colour: Colour) -> Iterator[None]:
    """Manim's mobjects that would be white unless told otherwise are `colour` in this block.

    Manim's `set_default` would clash with a colour that is passed by position, as in `Rectangle(RED)`.
    """
    ink = ManimColor(colour)
    with ExitStack() as stack:
        for constructor in _white_by_default():
            defaults = constructor.__defaults__ or ()
            stack.callback(setattr, constructor, "__defaults__", defaults)
            constructor.__defaults__ = tuple(ink if value is WHITE else value for value in defaults)
        yield


@cache
def _white_by_default() -> list[FunctionType]:
    kinds = [Mobject]
    for kind in kinds:
        kinds += kind.__subclasses__()
    constructors = {vars(kind).get("_original__init__", vars(kind).get("__init__")) for kind in kinds}
    functions = [each for each in constructors if isinstance(each, FunctionType)]
    return [function for function in functions if any(value is WHITE for value in function.__defaults__ or ())]
