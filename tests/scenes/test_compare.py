import pytest

import xorjax
from tests.helpers import checked_beats


@pytest.mark.parametrize("size", ["640x360", "360x360"])
def test_the_run_that_grows_is_the_one_with_the_lowest_loss(size):
    widths = (1, 8, 2)
    losses = [xorjax.train(data="ring", hidden=width, activation="tanh", steps=60).loss[-1] for width in widths]
    *_, result, best = checked_beats("compare", size=size, vary="hidden 1 8 2", steps=60)
    assert min(losses) == losses[1]
    assert {f"{loss:.3f}" for loss in losses} <= set(result.texts)
    assert {"1 unit", "8 units", "2 units"} & set(best.texts) == {"8 units"}
