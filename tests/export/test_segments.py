import gc
import weakref

import numpy as np
import pytest

from xorjax.export.opening import sink_class
from xorjax.export.screen import Screen
from xorjax.export.segments import Segments
from xorjax.export.sink import Patch


@pytest.fixture
def no_collector():
    """As good as what a render has, since it collects rarely."""
    gc.disable()
    yield
    gc.enable()


@pytest.mark.parametrize("kind", ["mp4", "webm", "mov"])
@pytest.mark.parametrize("size", [(64, 48), (1366, 768)])
def test_an_encoder_is_freed_when_the_next_segment_starts(tmp_path, no_collector, kind, size):
    width, height = size
    segments = Segments(tmp_path, Screen(width, height, 5), sink_class(kind), f".{kind}")
    segments.mark("first")
    segments.write([Patch(0, 0, np.zeros((height, width, 4), np.uint8))])
    first = weakref.ref(segments.clip.encoder)
    segments.mark("second")
    segments.close()
    assert first() is None  # at 1080p, x264 holds 150 MB
