"""On a table of many inputs, each symbol on screen is tied to its column."""

import numpy as np
import pandas as pd
import pytest

from tests.helpers import checked_beats

NAMES = ["Fasting plasma glucose (mg/dL)", "Body mass index", "Age at the first visit (years)", "Pulse"]
WITH_SYMBOLS = {
    "boundary": {"hidden": 0},
    "backprop": {"beats": "point,network,sum"},
    "hidden-units": {"beats": "network,output"},
    "gradients": {"beats": "alike,fade", "hidden": "4,4,4"},
}


def measured(names):
    x = np.random.default_rng(0).normal(size=(60, len(names)))
    frame = pd.DataFrame(x, columns=names).assign(kind=np.where(x.sum(1) > 0, "ill", "well"))
    return {"data": frame, "columns": names, "label": "kind", "steps": 20}


@pytest.mark.parametrize("size", ["320x180", "180x320", "240x240"])
@pytest.mark.parametrize("scene", WITH_SYMBOLS)
def test_every_beat_says_which_column_each_symbol_is(scene, size):
    for beat in checked_beats(scene, size=size, **measured(NAMES), **WITH_SYMBOLS[scene]):
        assert {"x₂  Body mass index", "x₄  Pulse"} <= set(beat.texts)


def test_columns_that_find_no_room_are_counted():
    names = [f"Measurement number {number}" for number in range(30)]
    [beat] = checked_beats("boundary", hidden=0, beats="result", **measured(names))
    listed = sum(text.startswith("x") and "Measurement" in text for text in set(beat.texts))
    (more,) = (int(text.split()[1]) for text in beat.texts if text.endswith(" more"))
    assert 30 - more <= listed <= 30 - more + 1  # an axis may name one more


def test_two_columns_are_named_by_the_axes_alone():
    [beat] = checked_beats("boundary", hidden=0, beats="result", **measured(NAMES[:2]))
    assert beat.texts.count("x₂  Body mass index") == 1
