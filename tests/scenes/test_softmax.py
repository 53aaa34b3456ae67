import wave
from pathlib import Path

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from scipy.special import softmax
from sklearn.datasets import make_blobs

import xorjax
from tests.helpers import checked_beats
from xorjax.views.by_scene.boundary.softmax_example import telling_example

TEN_CLASSES = {"data": make_blobs(200, centers=10, random_state=1), "scale": True, "steps": 100}


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.integers(0, 999), st.sampled_from([0.3, 3, 300]), st.floats(-500, 500))
def test_the_example_is_softmax_and_is_true_as_written(seed, size, offset):
    weights = np.random.default_rng(seed).normal(0, size, (3, 3)) + np.array([0, 0, offset])
    start = xorjax.train(data="blobs", weights=weights.ravel().tolist(), steps=0).final
    x = start.model.data.x
    example = telling_example(start, np.arange(len(x)))
    assume(example)
    scores = weights @ [*x[example.row], 1]
    assert example.scores == pytest.approx(scores, abs=0.006)
    assert example.powers == pytest.approx(np.exp(example.scores - example.shift), abs=0.0051)
    assert example.probabilities == pytest.approx(example.powers / example.powers.sum(), abs=0.0051)
    assert example.probabilities == pytest.approx(softmax(scores), abs=0.015)
    assert example.probabilities.sum() == pytest.approx(1)
    assert example.winner == scores.argmax()


@pytest.mark.parametrize("size", ["640x360", "360x360", "360x640"])
def test_ten_classes_fit_any_frame(size):
    (beat,) = checked_beats("boundary", size=size, whole=True, beats="softmax", **TEN_CLASSES)
    assert "probability" in beat.texts


@pytest.mark.parametrize("options", [{}, {"data": "blobs", "loss": "mse"}, {"data": "blobs", "init": "zeros"}])
def test_there_is_no_softmax_without_several_probabilities_that_differ(options):
    assert "softmax" not in [beat.name for beat in checked_beats("boundary", steps=0, **options)]


def test_recordings_need_not_cover_softmax():
    def captions_with(*beats):
        for beat in beats:
            with wave.open(f"said/boundary-{beat}.wav", "wb") as file:
                file.setparams((1, 2, 8000, 0, "NONE", ""))
                file.writeframes(bytes(800))
        return xorjax.render("boundary", data="blobs", steps=0, voice="said", size="160x96", fps=1).captions

    Path("said").mkdir()
    assert len(captions_with("data", "start", "result")) == 3
    assert "softmax" in captions_with("softmax")[2]


def test_compare_counts_parameters_only_where_they_differ():
    (sizes,) = checked_beats("compare", vary="hidden 0 4,3", steps=5, beats="train")
    assert [text.split(", ")[-1] for text in sizes.texts if "parameters" in text] == [
        "3\xa0parameters",
        "31\xa0parameters",
    ]
    (rates,) = checked_beats("compare", vary="lr 0.1 0.2", steps=5, beats="train")
    assert not any("parameters" in text for text in rates.texts)
