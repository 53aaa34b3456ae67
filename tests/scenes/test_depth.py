import re

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

import xorjax
from tests.helpers import checked_beats
from tests.tables import KINDS, hulls_meet, table
from xorjax.errors import InputError
from xorjax.geometry.folding import Folding
from xorjax.model.probes import probes
from xorjax.recipe.catalogue import SCENES
from xorjax.views import Clock, FoldingPlane

DEFAULTS = SCENES["depth"].defaults
QUICK = DEFAULTS | {"steps": 200}


def spaces(run):
    """The points at the input and at each hidden layer."""
    return [run.data.x, *run.final.activations(run.data.x)]


def fitted_right(values, y):
    """How many points scikit-learn's logistic regression gets right, with next to no penalty."""
    directions, spreads, _ = np.linalg.svd(np.float64(values - values.mean(0)), full_matrices=False)
    white = directions[:, spreads > 1e-6 * spreads[0]] * np.sqrt(len(y))
    return (LogisticRegression(C=1e5 / len(y), max_iter=5000, tol=1e-8).fit(white, y).predict(white) == y).sum()


def is_inside(points, corners):
    offsets = points[:, None] - corners
    sides = np.roll(corners, -1, axis=0) - corners
    return (sides[:, 0] * offsets[..., 1] - sides[:, 1] * offsets[..., 0] >= 0).all(1) & bool(len(corners))


def numbers_said(beat):
    return [int(number) for number in re.findall(r"\d+", beat.caption)]


def shows_counts(beat, *counts):
    """Whether these numbers of pieces stand over the plots, from the left."""
    return bool(re.search(".*".join(f"{count}pieces in the box" for count in counts), "".join(beat.texts)))


def test_by_default_a_line_is_enough_only_after_the_last_fold():
    run = xorjax.train(**DEFAULTS)
    right = [probe.right for probe in probes(run.final)]
    assert right == pytest.approx([fitted_right(values, run.data.y) for values in spaces(run)], abs=2)
    assert right == sorted(set(right))
    assert right[-1] == len(run.data.y)
    assert [hulls_meet(values, run.data.y) for values in spaces(run)] == [True, True, True, False]


@pytest.mark.parametrize(("seed", "kind"), list(enumerate(KINDS)))
def test_the_fitted_boundaries_are_scikit_learns_on_any_table(seed, kind):
    run = xorjax.train(**QUICK | {"data": table(kind, seed, off_centre=True), "seed": seed})
    y = run.data.y
    *fitted, own = probes(run.final)
    assert own.right == round(run.accuracy[-1] * len(y))
    for probe, values in zip(fitted, spaces(run)):
        assert probe.right == pytest.approx(fitted_right(values, y), abs=1)
        assert probe.right < len(y) or not hulls_meet(values, y)


@pytest.mark.parametrize(
    "options",
    [{}, {"loss": "mse"}, {"data": "blobs", "noise": 1.0}, {"data": table("curved", off_centre=True)}],
    ids=["spiral", "mse", "three classes", "off centre"],
)
def test_the_projection_leaves_each_point_on_its_true_side(options):
    run = xorjax.train(**QUICK | options)
    folding = Folding(run.final)
    assert folding.probes[-1].credit == pytest.approx(run.final.credit)
    for stage, probe in enumerate(folding.probes):
        seen = folding.seen(np.float64(run.data.x), stage)[:, :2]
        inside = np.array([is_inside(seen, corners) for corners in folding.regions(stage, folding.extents[stage][:2])])
        is_decided = probe.credit % 1 == 0
        assert (inside[run.data.y, np.arange(len(seen))] == probe.credit)[is_decided].all()


@pytest.mark.parametrize("data", ["spiral", table("curved")], ids=["spiral", "table"])
def test_the_sheet_keeps_to_its_plot(data):
    clock = Clock(xorjax.train(**QUICK | {"data": data}))
    clock.step = clock.last
    sheet = FoldingPlane(clock)
    plot = sheet.axes.box
    poses = [{"stage": 0, "hinged": 1, "tilt": 58, "turn": 0}]
    poses += [{"stage": stage, "hinged": 0, "tilt": 0, "turn": turn} for stage in (0.5, 1, 2, 3) for turn in (20, 38)]
    for pose in poses:
        x, y, _ = sheet.set(**pose)._carried(sheet.folding.pieces.final.corners).T
        assert plot.left <= x.min() < x.max() <= plot.right
        assert plot.top <= y.min() < y.max() <= plot.bottom


def test_the_captions_give_the_numbers_in_the_pictures():
    beats = checked_beats("depth", size="320x180")
    said = {beat.name: beat for beat in beats}
    right = [probe.right for probe in probes(xorjax.train(**DEFAULTS).final)]
    lines = [beat for beat in beats if beat.name == "line"]
    assert [numbers_said(beat)[-1] for beat in lines] == right
    assert "a line is enough" in lines[-1].caption
    assert any("8 dimensions, projected" in text for text in lines[-1].texts)
    assert shows_counts(said["units"], 7)
    most, units, count = numbers_said(said["bound"])
    assert (most, units) == (37, 8)
    assert shows_counts(said["bound"], count)
    assert shows_counts(said["layers"], numbers_said(said["layers"])[-1])
    wide, deep = numbers_said(said["count"])
    assert deep < wide
    assert "width makes more pieces" in said["count"].caption
    assert shows_counts(said["count"], deep, wide)


@pytest.mark.parametrize("size", ["320x180", "240x240", "180x320"])
def test_the_deep_network_keeps_its_count_when_the_wide_one_joins_it(size):
    layers, wide, count = checked_beats("depth", size=size, steps=200, beats="layers,wide,count")
    alone = numbers_said(layers)[-1]
    assert shows_counts(wide, alone)
    assert alone in numbers_said(count)


def test_the_result_says_when_each_network_first_had_every_point_right():
    [beat] = checked_beats("depth", size="320x180", beats="result")
    for hidden, step in zip([DEFAULTS["hidden"], 44], numbers_said(beat), strict=True):
        run = xorjax.train(**DEFAULTS | {"hidden": hidden})
        fits = [(run.at(earlier).predict(run.data.x) == run.data.y).all() for earlier in range(step + 1)]
        assert fits.index(True) == step


def test_a_deep_network_with_more_pieces_is_said_to_have_them():
    [beat] = checked_beats("depth", size="320x180", hidden=(4, 4), steps=200, seed=1, beats="count")
    deep, wide = numbers_said(beat)
    assert deep > wide
    assert "the deep network has more pieces" in beat.caption
    assert shows_counts(beat, deep, wide)


def test_a_network_that_learns_nothing_is_not_said_to_fold_or_to_draw_a_line():
    beats = checked_beats("depth", size="320x180", init="zeros", steps=200)
    said = {beat.name: beat.caption for beat in beats}
    assert "crease" not in said
    assert "single point" in said["fold"]
    assert "Every point is a tie" in said["line"]
    assert "does not tell the points apart" in said["unfold"]
    assert "add none" in said["layers"]
    assert said["result"].count("50%") == 2


def test_a_line_that_misses_every_point_is_not_called_one():
    first, *_ = checked_beats("depth", size="320x180", data=table("imbalanced", seed=1), steps=200, beats="line")
    assert "puts every point in one class, and so gets 57 of 60" in first.caption


def test_the_sum_goes_with_the_panel_of_counts():
    [beat] = checked_beats("depth", size="320x180", steps=200, panels="plane", beats="units")
    assert "line 1" not in beat.texts


@pytest.mark.parametrize(
    ("options", "needed"),
    [({"hidden": 8}, "two to five"), ({"activation": "tanh"}, "relu"), ({"hidden": (64, 64)}, "a smaller network")],
)
def test_what_cannot_be_folded_or_counted_is_refused(options, needed):
    with pytest.raises(InputError, match=needed):
        checked_beats("depth", **options)


@pytest.mark.parametrize("size", ["368x360", "640x360"])
def test_a_key_of_several_rows_stays_in_a_bare_frame(size):
    data = table("overlapping").rename(columns={"a": "Fasting plasma glucose (mg/dL)", "b": "Body mass index"})
    data["kind"] = data["kind"].map({"no": "diabetic", "yes": "healthy"})
    checked_beats("depth", size, data=data, steps=20, beats="unfold", panels="plane", no_title=True, no_captions=True)
