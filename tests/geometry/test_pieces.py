"""The flat pieces, against the units' on/off patterns on a fine grid."""

import numpy as np
import pytest

import xorjax
from xorjax import limits
from xorjax.errors import InputError
from xorjax.geometry.pieces import Pieces
from xorjax.geometry.polygons import Polygons
from xorjax.model.sizing import matching_width, most_pieces
from xorjax.model.snapshot import grid

SIDE = 250  # points of the grid


def network(hidden, seed=0, **options):
    return xorjax.train(data="moons", hidden=hidden, seed=seed, steps=0, **options).final


def pieces_of(snapshot):
    return Pieces(snapshot, Polygons.rectangle(snapshot.model.data.extent))


def sums(snapshot, points):
    """Every hidden unit's, (points, units), by a forward pass of the test's own."""
    found = []
    values = points
    for weights, biases in snapshot.weights[:-1]:
        found.append(values @ weights.astype(float) + biases)
        values = np.where(found[-1] > 0, found[-1], snapshot.model.activation_function.slope(-np.ones(1)) * found[-1])
    return np.hstack(found)


def patterns(snapshot, points):
    """A number for each point, whose bits say which units are on."""
    is_on = sums(snapshot, points) > 0
    return is_on @ 2 ** np.arange(is_on.shape[1])


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("hidden", "activation"), [(12, "relu"), ((6, 5, 4), "relu"), ((5, 5), "leaky-relu")])
def test_each_piece_is_where_one_pattern_of_units_is_on(hidden, activation, seed):
    snapshot = network(hidden, seed, activation=activation)
    extent = snapshot.model.data.extent
    pieces = pieces_of(snapshot).final
    own = patterns(snapshot, pieces.middles)
    points = grid(extent, SIDE).reshape(-1, 2).astype(float)
    on_grid = patterns(snapshot, points)
    assert len(set(own)) == len(pieces) > 12
    assert set(on_grid) <= set(own)
    whole = np.ptp(extent, axis=1).prod()
    assert pieces.areas.sum() == pytest.approx(whole)
    for pattern, corners, area in zip(own, pieces.apart(pieces.corners), pieces.areas):
        offsets = points[on_grid == pattern, None] - corners
        sides = np.roll(corners, -1, axis=0) - corners
        assert (sides[:, 0] * offsets[..., 1] - sides[:, 1] * offsets[..., 0] > -1e-6).all()
        assert len(offsets) / len(points) == pytest.approx(area / whole, abs=2 / SIDE)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("units", [3, 12])
def test_one_layer_reaches_the_bound_on_a_large_plane_and_never_passes_it(units, seed):
    snapshot = network(units, seed)
    bounds = [1 + n + n * (n - 1) // 2 for n in range(units + 1)]
    assert [most_pieces(n) for n in range(units + 1)] == bounds
    assert Pieces(snapshot, Polygons.rectangle(np.array([[-1e4, 1e4]] * 2))).counts == bounds
    assert (np.array(pieces_of(snapshot).counts) <= bounds).all()


def test_lines_through_one_point_cut_off_no_slivers():
    start = xorjax.train(data="spiral", hidden=12, init="he", steps=0).final  # its biases are 0
    assert pieces_of(start).counts[1:] == list(range(2, 25, 2))


def test_a_crease_lies_where_its_unit_switches():
    snapshot = network((6, 5, 4))
    cuts = pieces_of(snapshot).cuts
    assert any(len(line) > 2 for cut in cuts for line in cut.creases)
    for index, cut in enumerate(cuts):
        for line in cut.creases:
            along = np.vstack([line, (line[1:] + line[:-1]) / 2])
            assert sums(snapshot, along)[:, index] == pytest.approx(0, abs=1e-6)


def test_too_many_pieces_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "PIECES", 10)
    with pytest.raises(InputError, match="over 10 flat pieces"):
        pieces_of(network(12))


def test_no_other_width_comes_nearer_in_parameters():
    model = network((6, 5, 4)).model
    gaps = {width: abs(2 * width + width + width + 1 - model.parameters) for width in range(1, 99)}
    assert gaps[matching_width(model)] == min(gaps.values())
