"""Hairlines, against the geometry of a straight band."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from xorjax.paint.hairlines import paint_hairlines

SIDE = 80
WHITE = np.full(4, 255, np.uint8)


def painted(points, width=1.5, depths=None):
    """How much of each pixel is covered."""
    channels = np.zeros((SIDE, SIDE + 10, 4), np.uint8)
    depths = np.zeros(channels.shape[:2], np.float32) if depths is None else depths
    paint_hairlines(channels, depths, np.array(points, float), WHITE, width, 1.0)
    return channels[..., 3] / 255


@given(angle=st.floats(0, 2 * np.pi), width=st.floats(0.8, 3))
def test_a_line_has_the_area_and_the_centre_of_its_band_at_any_angle(angle, width):
    centre = np.array([44.3, 38.6, 1])
    heading = np.array([np.cos(angle), np.sin(angle), 0])
    cover = painted(centre + np.linspace(-30, 30, 14)[:, None] * heading, width)
    rows, columns = np.indices(cover.shape) + 0.5
    assert cover.sum() == pytest.approx(60 * width, rel=0.03)
    off = np.array([np.average(columns, weights=cover), np.average(rows, weights=cover), 1]) - centre
    assert np.linalg.norm(np.cross(off, heading)) < 0.1


def test_nothing_is_painted_in_a_gap_behind_a_sheet_or_beyond_the_edge():
    depths = np.zeros((SIDE, SIDE + 10), np.float32)
    depths[:, 60:70] = 2
    cover = painted([(-50, 0.5, 1), (20, 0.5, 1), (np.nan,) * 3, (40, 0.5, 1), (500, 0.5, 1)], 3.0, depths)
    expected = np.zeros_like(cover)
    expected[:2, np.r_[:20, 40:60, 70:90]] = 1
    np.testing.assert_array_equal(cover, expected)
