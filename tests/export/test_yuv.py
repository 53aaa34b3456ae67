import av
import numpy as np
import pytest
from av.video.reformatter import ColorRange, Colorspace, Interpolation
from hypothesis import given
from hypothesis import strategies as st

from tests.helpers import decoded
from xorjax.export import yuv
from xorjax.export.opening import open_sink
from xorjax.export.screen import Screen
from xorjax.export.sink import Patch

UNTOUCHED = 1  # below the video range


def planes_of(pixels, left=0, top=0, size=(48, 64)):
    rows, columns = size
    planes = [np.full((rows // share, columns // share), UNTOUCHED, np.uint8) for share in (1, 2, 2)]
    yuv.paste(pixels.view("<u4")[..., 0], left, top, *planes)
    return planes


@pytest.mark.parametrize(
    ("colour", "levels"),  # BT.709's own, for colour bars
    [
        ((0, 0, 0), (16, 128, 128)),
        ((255, 255, 255), (235, 128, 128)),
        ((255, 0, 0), (63, 102, 240)),
        ((0, 255, 0), (173, 42, 26)),
        ((0, 0, 255), (32, 240, 118)),
    ],
)
def test_the_primaries_have_the_standards_levels(colour, levels):
    pixels = np.full((48, 64, 4), (*colour, 255), np.uint8)
    assert tuple(np.unique(plane).item() for plane in planes_of(pixels)) == levels


@given(seed=st.integers(0, 1000), halves=st.tuples(*[st.integers(0, 8)] * 2, *[st.integers(8, 16)] * 2))
def test_a_patch_is_converted_as_ffmpeg_does_and_nothing_around_it_changes(seed, halves):
    left, top, width, height = (2 * half for half in halves)
    pixels = np.random.default_rng(seed).integers(0, 256, (height, width, 4), np.uint8)
    theirs = av.VideoFrame.from_ndarray(pixels, "rgba").reformat(
        format="yuv420p",
        dst_colorspace=Colorspace.ITU709,
        dst_color_range=ColorRange.MPEG,
        interpolation=Interpolation.AREA,
    )
    for ours, plane, share in zip(planes_of(pixels, left, top), theirs.planes, (1, 2, 2), strict=True):
        wanted = np.frombuffer(plane, np.uint8).reshape(plane.height, -1)[:, : plane.width]
        area = ours[top // share :, left // share :][: plane.height, : plane.width]
        assert abs(area.astype(int) - wanted).max() <= 1
        area[:] = UNTOUCHED
        assert (ours == UNTOUCHED).all()


@pytest.mark.parametrize("size", [(1366, 768), (1920, 1080)])
def test_a_large_video_shows_its_patches(tmp_path, size):
    width, height = size
    frame = np.full((height, width, 4), (20, 90, 160, 255), np.uint8)
    patch = Patch(width - 70, height - 40, np.full((40, 70, 4), (240, 140, 30, 255), np.uint8))
    with open_sink("mp4", tmp_path / "a.mp4", Screen(width, height, 5)) as sink:
        sink.write([Patch(0, 0, frame.copy())])
        sink.write([patch])
    frame[patch.area] = patch.pixels
    errors = abs(decoded(tmp_path / "a.mp4")[1][..., :3].astype(int) - frame[..., :3])
    assert errors.mean() < 2
    assert errors[patch.area][4:, 4:].max() <= 4
