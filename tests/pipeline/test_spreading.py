import logging
from concurrent.futures import Future
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

import xorjax
from tests.helpers import InPlace, decoded
from xorjax.core.remembering import RememberingTrainer
from xorjax.core.trainers import IN_PROCESS, Trainer
from xorjax.export.segments import SEGMENT_FRAMES, Claims
from xorjax.pipeline import spreading
from xorjax.recipe.recipe import Recipe

THREE_SEGMENTS = {"size": "160x96", "fps": 25, "duration": 20, "beats": "start,train,result", "steps": 30}


@pytest.fixture
def one_worker(monkeypatch):
    monkeypatch.setattr(spreading, "_workers_for", lambda *_: 1)


def test_a_video_is_the_same_whoever_draws_each_segment(monkeypatch, request):
    alone = decoded(xorjax.render("boundary", **THREE_SEGMENTS, output="alone.mp4").path)
    assert len(alone) == 500 > 2 * SEGMENT_FRAMES

    request.getfixturevalue("one_worker")
    claim = Claims._claim
    monkeypatch.setattr(Claims, "_claim", lambda sink, name: int(name) != 1 and claim(sink, name))  # not in the worker
    shared = decoded(xorjax.render("boundary", **THREE_SEGMENTS, output="shared.mp4").path)
    assert np.array_equal(alone, shared)
    assert sorted(path.name for path in Path().iterdir()) == ["alone.mp4", "shared.mp4"]


def test_a_callers_executor_draws_shares_of_the_same_video(monkeypatch, caplog):
    alone = decoded(xorjax.render("boundary", **THREE_SEGMENTS, output="alone.mp4").path)
    monkeypatch.setattr(spreading, "FRAMES_A_PROCESS", 120)
    executor = InPlace()
    shared = decoded(xorjax.render("boundary", **THREE_SEGMENTS, output="shared.mp4", executor=executor).path)
    assert len(executor.jobs) == 3
    assert np.array_equal(alone, shared)
    logging.getLogger("xorjax").warning("still heard")
    assert "still heard" in caplog.text


def test_a_share_is_waited_for_even_if_its_future_could_be_cancelled(monkeypatch):
    class Unstarted(Future):  # as Dask's seem to be, while they run
        def result(self):
            raise OSError("the share failed")

    monkeypatch.setattr(spreading, "FRAMES_A_PROCESS", 10)
    executor = SimpleNamespace(submit=lambda *_: Unstarted())
    with pytest.raises(OSError, match="the share failed"):
        xorjax.render("boundary", size="160x96", fps=1, output="a.mp4", executor=executor)


@pytest.mark.parametrize(
    ("frames", "cores", "workers"),
    [(0, 8, 0), (240, 8, 0), (600, 2, 0), (600, 8, 2), (900, 2, 1), (6000, 1, 0), (6000, 8, 7)],
)
def test_a_short_clip_has_workers_only_if_there_are_cores_to_spare(frames, cores, workers):
    assert spreading._workers_for(frames, cores) == workers


def test_workers_start_before_the_scene_is_built_and_draw_the_same_video(monkeypatch):
    options = {"size": "160x96", "fps": 15, "steps": 30}
    monkeypatch.setattr(spreading, "usable_cores", lambda: 1)
    alone = decoded(xorjax.render("boundary", **options, output="alone.mp4").path)

    pool = InPlace()
    monkeypatch.setattr(spreading, "usable_cores", lambda: 2)
    monkeypatch.setattr(spreading, "own_workers", lambda jobs: pool)
    jobs_at_start = []
    play = spreading._play_share

    def noting(*arguments, **keywords):
        jobs_at_start.append(len(pool.jobs))
        return play(*arguments, **keywords)

    monkeypatch.setattr(spreading, "_play_share", noting)
    shared = decoded(xorjax.render("boundary", **options, output="shared.mp4").path)
    assert jobs_at_start[0] == 1
    assert len(jobs_at_start) == 2  # the worker's share
    assert np.array_equal(alone, shared)


def test_a_workers_failure_leaves_no_file(monkeypatch, one_worker):
    monkeypatch.setattr(RememberingTrainer, "for_worker", lambda trainer: None)
    with pytest.raises(AttributeError, match="fit"):
        xorjax.render("boundary", size="160x96", fps=1, output="lost.mp4")
    assert not list(Path().iterdir())


def test_a_worker_trains_nothing_again(monkeypatch):
    recipe = Recipe.build("boundary", steps=5)
    remembering = RememberingTrainer(IN_PROCESS)
    runs = [remembering.fit(recipe.experiment.changed(seed=seed), recipe.model) for seed in (0, 1)]
    assert not np.array_equal(runs[0].weights, runs[1].weights)

    monkeypatch.setattr(Trainer, "fit", lambda *_: pytest.fail("trained again"))
    again = Recipe.build("boundary", steps=5, seed=1)
    assert np.array_equal(remembering.for_worker().fit(again.experiment, again.model).weights, runs[1].weights)
