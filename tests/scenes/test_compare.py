import numpy as np
import pytest

import xorjax
from tests.helpers import checked_beats
from tests.tables import table


@pytest.mark.parametrize("size", ["640x360", "360x360"])
def test_the_run_that_grows_is_the_one_with_the_lowest_loss(size):
    widths = (1, 8, 2)
    losses = [xorjax.train(data="ring", hidden=width, activation="tanh", steps=60).loss[-1] for width in widths]
    *_, result, best = checked_beats("compare", size=size, vary="hidden 1 8 2", steps=60)
    assert min(losses) == losses[1]
    assert {f"{loss:.3f}" for loss in losses} <= set(result.texts)
    assert [text for text in best.texts if text.endswith("parameters")] == ["8 units, 33\xa0parameters"]


def with_a_rare_class(far_off):
    """Of 10 rare points, some lie far off, and the rest are at places that the common class has too."""
    x = np.random.default_rng(0).normal(size=(200, 2))
    x[:10] = x[10:20]
    x[:far_off] += 8
    return x, (np.arange(200) < 10).astype(int)


@pytest.mark.parametrize(
    ("far_off", "said"), [(0, "Even 95% right comes from calling every point one class"), (4, "over 40% of a small")]
)
def test_nobody_wins_where_every_run_misses_a_rare_class(far_off, said):
    last = checked_beats("compare", data=with_a_rare_class(far_off), hidden=0, vary="lr 0.05 0.3", steps=100)[-1]
    assert last.name == "result"
    assert said in last.caption


def test_the_closest_fit_to_overlapping_classes_is_not_called_best():
    last = checked_beats("compare", size="320x180", data=table("overlapping"), vary="hidden 1 16", steps=200)[-1]
    assert last.caption == "Closest fit to these points: 16 units. Only held-out points can say which run is best."


def test_a_wall_of_seeds_says_so_too_where_every_run_misses_a_rare_class():
    options = {"data": with_a_rare_class(0), "hidden": 0, "seeds": 4, "steps": 100, "beats": "result"}
    [result] = checked_beats("seeds", size="320x180", **options)
    assert "Even 95% right comes from calling every point one class" in result.caption
