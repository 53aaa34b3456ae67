import numpy as np
import pytest

import xorjax
from tests.conftest import write_idx
from tests.helpers import checked_beats
from xorjax.data import images
from xorjax.geometry.box import Box
from xorjax.paint.pen import Pen
from xorjax.paint.strokes import Lettering
from xorjax.recipe.recipe import Recipe
from xorjax.recipe.theme import DARK
from xorjax.stage.look import Look, using
from xorjax.views import Clock
from xorjax.views.by_scene.images.pair import ShiftedPair
from xorjax.views.by_scene.images.picture_wall import NUMBERS, PictureWall
from xorjax.views.by_scene.images.scoring import LaidTemplate, ScoredTemplates
from xorjax.words import Words
from xorjax.words.text import plain

BODY = Box.centred(0, 0, 1728, 770)


def written(view):
    """Each text that the view draws, with its box."""
    pen = Pen(DARK)
    view.draw(pen)
    return [(plain(stroke.block.text), stroke.bounds) for stroke in pen.strokes if isinstance(stroke, Lettering)]


def numbers_in(view):
    return [float(text.replace("−", "-")) for text, _ in written(view) if text[-1].isdigit()]


@pytest.fixture(autouse=True)
def with_the_scenes_words():
    with using(Look(words=Words("images"))):
        yield


@pytest.fixture(scope="module")
def clock(idx_folder):
    clock = Clock(xorjax.train(data=idx_folder, hidden=0, steps=10, lr=0.01))
    clock.step = clock.last
    return clock


@pytest.mark.parametrize("panned", [0, 1])
def test_each_pixel_of_the_close_up_holds_its_own_value(idx_folder, panned):
    data = images.load(str(idx_folder))
    wall = PictureWall(data, 13, data.classes, BODY, "", closeness=NUMBERS, panned=panned)
    tile = wall.subject().part.locate()
    numbers = written(wall)
    assert len(numbers) > 300
    for text, box in numbers:
        row = int(28 * (box.y - tile.top) / tile.height)
        column = int(28 * (box.x - tile.left) / tile.width)
        assert float(text) == pytest.approx(data.x[13, 28 * row + column], abs=0.00501)


def test_the_count_and_the_example_are_those_of_the_shifted_picture():
    image = np.zeros((28, 28))
    image[10:20, 5:15] = 0.5  # a shift of 3 changes three columns at each side
    pair = ShiftedPair(image, 3, BODY, parted=1, moved=1, counted=1, probed=1)
    texts = [text for text, _ in written(pair)]
    assert "".join(texts[-4:-2]) == "60"
    assert texts[-2:] == ["0.50", "0.00"]


def test_the_worked_score_adds_up_and_is_the_models(clock):
    run = clock.run
    laid = LaidTemplate(clock, 7, 3, "three", BODY, laid=1, multiplied=1, worked=1, totalled=1)
    counts_for, counts_against, bias, score = numbers_in(laid)
    weights, biases = run.final.weights[0]
    terms = weights[:, 3] * run.data.x[7]
    expected = [terms[terms > 0].sum(), terms[terms < 0].sum(), biases[3]]
    assert [counts_for, counts_against, bias] == pytest.approx(expected, abs=0.0501)
    assert counts_for + counts_against + bias == pytest.approx(score)


def test_each_template_shows_its_score_and_the_winner_is_the_prediction(clock):
    run = clock.run
    templates = ScoredTemplates(clock, run, "", BODY, run.data.classes, row=7, scored=1)
    assert numbers_in(templates) == pytest.approx(run.final.scores(run.data.x[7])[0], abs=0.15)
    (predicted,) = run.final.predict(run.data.x[7])
    assert templates.winner().part.locate().x == templates.tiles[predicted].x


def test_a_few_pictures_in_two_classes_play_through(tmp_path):
    pictures = np.random.default_rng(0).integers(0, 255, (12, 28, 28), np.uint8)
    write_idx(tmp_path / "train-images-idx3-ubyte.gz", pictures)
    write_idx(tmp_path / "train-labels-idx1-ubyte.gz", np.arange(12, dtype=np.uint8) % 2)
    beats = checked_beats("images", data=tmp_path, steps=3, hidden=1, batch_size=4)
    names = ["data", "question", "pixels", "templates", "templates", "units", "train", "result"]
    assert [beat.name for beat in beats] == names


def test_the_shifted_picture_is_the_fullest_of_the_first_of_each_class(tmp_path):
    pictures = np.zeros((12, 28, 28), np.uint8)
    for picture, height in zip(pictures, [2, 7, 4, *[20] * 9]):
        picture[:height, 5:15] = 128  # a shift of 3 changes six pixels in each of these rows
    write_idx(tmp_path / "train-images-idx3-ubyte.gz", pictures)
    write_idx(tmp_path / "train-labels-idx1-ubyte.gz", np.arange(12, dtype=np.uint8) % 3)
    [beat] = checked_beats("images", data=tmp_path, beats="pixels")
    assert beat.caption.startswith("42 of them")


def test_a_picture_that_is_scored_wrongly_is_said_to_be(tmp_path):
    write_idx(tmp_path / "train-images-idx3-ubyte.gz", np.full((40, 28, 28), 128, np.uint8))
    labels = np.uint8([0, 1, 0, 1, *[2] * 36])  # the pictures are all alike, so the commonest class wins
    write_idx(tmp_path / "train-labels-idx1-ubyte.gz", labels)
    _, scored = checked_beats("images", data=tmp_path, steps=30, hidden=1, batch_size=8, beats="templates")
    assert "2, but its label is " in scored.caption


def test_a_model_does_not_hold_the_pixels_twice(idx_folder):
    model = Recipe.build("images", data=idx_folder).model
    assert np.shares_memory(model.encoded, model.data.x)
    assert np.shares_memory(model.without_hidden_layers().encoded, model.data.x)
    np.testing.assert_array_equal(model.encoded, model.encode(model.data.x), strict=True)
