import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from xorjax.paint.colours import from_oklab, lightened, ramp, to_oklab
from xorjax.recipe.theme import DARK, LIGHT

colours = st.tuples(*[st.integers(0, 255).map(lambda level: level / 255)] * 3)


def polar(colour):
    lightness, a, b = to_oklab(colour)
    return lightness, np.hypot(a, b), np.degrees(np.arctan2(b, a)) % 360


@pytest.mark.parametrize(
    ("colour", "published"),  # as CSS Color 4 gives them
    [((1, 0, 0), (0.628, 0.2577, 29.23)), ((0, 1, 0), (0.8664, 0.2948, 142.5)), ((0, 0, 1), (0.452, 0.3132, 264.05))],
)
def test_the_primaries_have_their_published_coordinates(colour, published):
    assert polar(colour) == pytest.approx(published, rel=1e-3)


@given(colours)
def test_a_colour_comes_back_as_it_was(colour):
    assert from_oklab(to_oklab(colour)) == pytest.approx(colour, abs=0.5 / 255)


@given(st.sampled_from([DARK.panel, LIGHT.panel, (1, 0.97, 0.88), (0, 0, 0.2)]), colours)
def test_any_ramp_runs_evenly_from_its_ground_to_its_colour(ground, colour):
    shades = ramp(ground, colour, np.linspace(0, 1, 33))
    assert shades[0] == pytest.approx(ground, abs=0.5 / 255)
    assert shades[-1] == pytest.approx(colour, abs=0.5 / 255)
    assert to_oklab(shades)[:, 0] == pytest.approx(np.linspace(to_oklab(ground)[0], to_oklab(colour)[0], 33), abs=2e-3)


def test_the_dark_fields_orange_is_not_brown():
    (full,) = ramp(DARK.panel, DARK.classes[1], np.array([DARK.tint]))
    lightness, chroma, hue = polar(full)
    assert chroma / lightness > 0.26  # mixed in sRGB, it is 0.17
    assert hue < 50


@given(colours)
def test_lightening_reaches_its_lightness(colour):
    assert to_oklab(lightened(colour, 0.8))[0] == pytest.approx(max(0.8, to_oklab(colour)[0]), abs=2e-3)
