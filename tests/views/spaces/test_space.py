from unittest import mock

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from scipy import ndimage

import xorjax
from tests.helpers import staged
from xorjax.geometry.box import Box
from xorjax.geometry.orbit import HEIGHT, Orbit, Plane
from xorjax.geometry.warp import Warp
from xorjax.model.snapshot import grid
from xorjax.paint.pen import Pen
from xorjax.recipe.theme import DARK
from xorjax.views import Clock, FeatureSpace, InputSpace, Mixer, ScoreSpace
from xorjax.views.parts.shading import pack
from xorjax.views.spaces.lens import Lens
from xorjax.views.spaces.shot import GHOST, Shot

SIDE, SCALE = 120, 32
HEIGHTS = [
    lambda x, y: 0.7 * x * y,
    lambda x, y: 0.7 * (x * x + y * y - 1),
    lambda x, y: 0.6 * np.sin(4 * x) * np.cos(3 * y),
    lambda x, y: 0.5 * np.maximum(0, x + y) - 0.4,
]
LIFTED = {"features": "x1,x2,x1*x2"}


def shoot(height, orbit, plane, convergence=0, upright=1):
    """A red sheet and the white plane."""
    flat = grid(np.array([[-1, 1], [-1, 1]]), 97)
    shot = Shot(Pen(DARK), Lens(orbit, SCALE, (SIDE / 2, SIDE / 2), convergence, upright), Box(0, 0, SIDE, SIDE))
    shot.sheet(np.dstack([flat, height(*flat.transpose(2, 0, 1))]), 1, pack(np.tile([1.0, 0, 0], (2, 2, 1))), 1)
    shot.plane(plane, 1)
    return shot


def rays(orbit, starts, convergence):
    """From each of `starts` towards a pinhole, which is 1 / `convergence` away."""
    directions = orbit.basis[2] - convergence * starts
    return directions / np.linalg.norm(directions, axis=1, keepdims=True)


def march(height, starts, directions):
    """By brute force: how far along each ray, towards the camera, the sheet is last met."""
    depths = np.linspace(3, -3, 1100)
    x, y, z = (starts[:, None] + depths[:, None] * directions[:, None]).transpose(2, 0, 1)
    inside, above = (abs(x) <= 1) & (abs(y) <= 1), z > height(x, y)
    meets = (above[:, 1:] != above[:, :-1]) & inside[:, 1:] & inside[:, :-1]
    return np.where(meets.any(1), depths[meets.argmax(1)], -np.inf)


def pixel_rays(orbit, convergence):
    down, across = (np.indices((SIDE, SIDE)).reshape(2, -1, 1) + 0.5 - SIDE / 2) / SCALE
    starts = across * orbit.basis[0] - down * orbit.basis[1]
    return starts, rays(orbit, starts, convergence)


def meet(plane, starts, directions):
    """How far along each ray the plane is, or NaN outside the world."""
    with np.errstate(all="ignore"):
        distance = -plane.side(starts) / (directions @ plane.normal)
        within = (abs(starts + distance[:, None] * directions) <= (1, 1, HEIGHT)).all(1)
    return np.where(within, distance, np.nan)


slopes = st.floats(-1, 1).map(lambda value: round(value, 2))
azimuths = st.floats(-180, 180)
convergences = st.sampled_from([0.15, 0.3, 0])


@settings(max_examples=12)
@given(st.integers(0, 3), azimuths, st.floats(-89, 90), st.tuples(slopes, slopes, slopes), slopes, convergences)
@example(0, -30, 25, (1, 0.5, 0), 0.1, 0.3)  # a vertical plane
@example(0, -30, 25, (0.1, 0.2, 1), 0.1, 0.3)
@example(1, 70, 15, (0, 0, 0), 0, 0.15)  # no plane at all
@example(2, 10, 90, (0, 0, 1), 0.2, 0)
def test_agrees_with_a_brute_force_depth_buffer(shape, azimuth, elevation, normal, offset, convergence):
    height, orbit, plane = HEIGHTS[shape], Orbit(azimuth, elevation), Plane(np.array(normal, float), offset / 2)
    pixels = shoot(height, orbit, plane, convergence).pixels[:SIDE, :SIDE, None].view(np.uint8)
    drawn = 2 * (pixels[..., 3] == 255) + (pixels[..., 1] > 0)  # the sheet, and the plane before it

    starts, directions = pixel_rays(orbit, convergence)
    sheet = march(height, starts, directions)
    expected = (2 * np.isfinite(sheet) + (meet(plane, starts, directions) > sheet)).reshape(SIDE, SIDE)

    clear = ndimage.minimum_filter(expected, 3) == ndimage.maximum_filter(expected, 3)  # away from any edge
    assert (drawn != expected)[clear].sum() <= 2
    assert (drawn != expected).mean() < 0.01


@settings(max_examples=15)
@given(st.integers(0, 3), azimuths, st.floats(5, 85), convergences)
def test_points_are_faint_exactly_behind_the_sheet(shape, azimuth, elevation, convergence):
    height, orbit = HEIGHTS[shape], Orbit(azimuth, elevation)
    points = np.random.default_rng(0).uniform(-0.8, 0.8, (300, 3))
    nudges = [3 / SCALE * (a * orbit.basis[0] + b * orbit.basis[1]) for a in (-1, 0, 1) for b in (-1, 0, 1)]
    gaps = np.array([march(height, points + nudge, rays(orbit, points + nudge, convergence)) for nudge in nudges])
    clearness = shoot(height, orbit, Plane(np.zeros(3), 0), convergence).clearness(points)
    assert clearness[gaps.min(0) > 0.08] == pytest.approx(GHOST)
    assert (clearness[gaps[4] < 0] == 1).mean() > 0.99


def test_points_are_dimmed_exactly_behind_the_glass():
    orbit, plane, stretch = Orbit(-30, 20), Plane(np.array([0.2, 0.1, 1]), 0.1), np.array([1, 1, 0.6])
    points = np.random.default_rng(0).uniform(-0.8, 0.8, (300, 3))
    shot = shoot(lambda x, y: np.full_like(x, np.nan), orbit, plane, convergence=0.3, upright=0.6)
    behind = meet(plane, points, rays(orbit, points * stretch, 0.3) / stretch) > 0
    assert 30 < behind.sum() < 270
    assert ((shot.clearness(points) < 1) == behind).all()


@pytest.mark.parametrize(
    "options", [LIFTED, LIFTED | {"data": "xor"}, {"data": "ring", "features": "x1,x2,x1**2+x2**2"}]
)
def test_edge_on_the_plane_is_a_line_with_one_class_on_each_side(options):
    run = xorjax.train(**options)
    space = FeatureSpace(Clock(run))
    plane = space.cutting_plane(run.final)
    space.azimuth, space.elevation = plane.edge_on(near=-30)
    corners = space.lens(plane.outline())[:, :2]
    _, spread, (_, across) = np.linalg.svd(corners - corners[0])
    assert spread[1] < 1e-3
    sides = (space.lens(space.embed(run.data.x))[:, :2] - corners[0]) @ across > 0
    assert len(set(zip(sides, run.data.y))) == 2 == len(set(sides))


@pytest.mark.parametrize("options", [LIFTED, {"data": "ring", "features": "x1,x2,x1**2+x2**2", "scale": True}])
def test_from_the_top_it_is_the_flat_picture(options):
    clock = Clock(xorjax.train(**options))
    clock.step = 20
    flat = InputSpace(clock, Box(-900, -390, 750, 790))
    space = FeatureSpace(clock, Box(-100, -390, 1000, 790), azimuth=0, elevation=90, plane=0)
    space.match(flat, flat.axes.box)
    _, (frame,) = staged(lambda scene: scene.add(flat, space), size=(1920, 1080))

    def cut_out(view, plot):
        left, top = round(960 + view.place.left + plot.left), round(540 + view.place.top + plot.top)
        return frame[top + 4 : top + plot.width - 4, left + 4 : left + plot.width - 4].astype(int)

    difference = abs(cut_out(flat, flat.axes.box) - cut_out(space, space.flat))
    assert difference.mean() < 0.6
    assert (difference > 60).mean() < 1e-3


def test_a_points_side_of_the_plane_is_its_score():
    clock = Clock(xorjax.train(**LIFTED, data="moons", scale=True))
    clock.step = 30
    space = FeatureSpace(clock)
    assert space.cutting_plane().side(space.embed(clock.run.data.x)) == pytest.approx(
        clock.snapshot().scores(clock.run.data.x), abs=1e-4
    )


def test_the_cut_lies_on_both_the_plane_and_the_sheet():
    run = xorjax.train(**LIFTED, data="moons", scale=True)
    clock = Clock(run)
    space = FeatureSpace(clock, plane=0)
    for step in (5, 30):  # the second finds a cut that was kept from the first
        clock.step = step
        with mock.patch.object(Shot, "curves", autospec=True) as curves:
            space.draw(Pen(DARK))
        drawn = [call.args for call in curves.call_args_list]
        (cut,) = (np.vstack(lines) for _, lines, colour, *_ in drawn if lines and colour == DARK.text)

        spans = np.vstack([run.data.extent, space.span])
        x1, x2, x3 = (spans.mean(1) + cut / (1, 1, HEIGHT) * np.ptp(spans, axis=1) / 2).T
        weights, bias = run.at(step).weights[0]
        assert x3 == pytest.approx(x1 * x2)
        assert np.column_stack([x1, x2, x3]) @ weights + bias == pytest.approx(0, abs=2e-3 * np.linalg.norm(weights))
        assert abs(cut[[0, -1], :2]).max(1) == pytest.approx(1, abs=0.01)  # from rim to rim


def test_the_folded_sheets_add_up_to_the_score():
    clock = Mixer(xorjax.train(hidden=5, steps=50))
    clock.step, x = 50, clock.run.data.x
    space = ScoreSpace(clock, range(5))
    parts = []
    for shares in np.eye(6):
        clock.shares = shares
        parts.append(space.embed(x)[:, 2] * space.reach() / HEIGHT)
    assert sum(parts) == pytest.approx(clock.run.final.scores(x), abs=1e-3)


@pytest.mark.parametrize(
    ("data", "hidden"), [("moons", 2), ("ring", 3), ("spiral", 12), ("blobs", "4,7"), ("blobs", 2)]
)
def test_a_straight_boundary_in_the_warped_space_is_the_networks_own(data, hidden):
    run = xorjax.train(data=data, hidden=hidden, activation="tanh", steps=60)
    warp = Warp(run, run.steps)
    for snapshot in (run.at(3.5), run.final):
        weights, bias = warp.output_layer(snapshot)
        seen = warp.place(snapshot, run.data.x, warp.last) @ weights + bias
        true = snapshot.scores(run.data.x).reshape(seen.shape)
        if data == "blobs":  # only the differences between classes matter
            seen, true = np.diff(seen), np.diff(true)
        assert seen == pytest.approx(true, abs=1e-3)
