"""Manim's global configuration, for the length of one render."""

import random
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from manim import logger, tempconfig

from xorjax.export.screen import Screen


@contextmanager
def configured(screen: Screen) -> Iterator[None]:
    """Manim draws on `screen`, writes and says nothing itself, and leaves the caller's state as it was."""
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
    level, generators = logger.level, (random.getstate(), np.random.get_state())  # a Scene reseeds both
    try:
        with tempconfig(settings):
            logger.setLevel("WARNING")
            yield
    finally:
        logger.setLevel(level)
        random.setstate(generators[0])
        np.random.set_state(generators[1])
