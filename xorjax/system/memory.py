"""Memory in a process that is ours: how often it is collected, and giving back what finished work has left."""

import atexit
import ctypes
import gc
import math
import mmap
import sys
from functools import lru_cache
from pathlib import Path

MOST_IDLE_BYTES = 550_000_000  # a render at 1080p adds up to 400 MB to this
COLLECTOR_THRESHOLDS = (100_000, 20, 100)
_CACHE_TYPE = type(lru_cache(len))


def collect_rarely() -> None:
    """JAX and Manim import a million long-lived objects, which the collector would otherwise walk again and again."""
    gc.set_threshold(*COLLECTOR_THRESHOLDS)
    atexit.register(gc.freeze)  # or Python would walk them all once more as it exits


def release_if_large() -> None:
    """Call it between renders. It takes a few tenths of a second, so a small process is left as it is."""
    if _resident_bytes() > MOST_IDLE_BYTES:
        _clear_caches()
        gc.collect()
        _trim_heap()


def _resident_bytes() -> float:
    """Infinite where the system does not say."""
    try:
        _, pages, *_ = Path("/proc/self/statm").read_text().split()
    except OSError:
        return math.inf
    return int(pages) * mmap.PAGESIZE


def _clear_caches() -> None:
    """Our bounded ones, which hold models and pictures. An unbounded one holds what is loaded once."""
    caches = [each for each in gc.get_objects() if type(each) is _CACHE_TYPE]
    for cache in caches:
        if str(cache.__module__).startswith("xorjax.") and cache.cache_info().maxsize:
            cache.cache_clear()


def _trim_heap() -> None:
    """glibc keeps what is freed in the middle of its heap, in pieces that the next render may not be able to use."""
    if sys.platform == "linux" and hasattr(libc := ctypes.CDLL(None), "malloc_trim"):
        libc.malloc_trim(0)
