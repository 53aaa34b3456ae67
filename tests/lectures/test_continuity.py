"""A lecture is one film: pictures carry across its cuts and stand beside its cards. Read back from the video."""

from pathlib import Path

import numpy as np
import psutil
import pytest
from PIL import Image
from scipy import ndimage

import xorjax
from tests.helpers import InPlace, decoded, layout_faults, psnr
from xorjax.export.footage import Keyframe
from xorjax.geometry.box import Box
from xorjax.geometry.cards import picture_size
from xorjax.stage.renderer import Renderer
from xorjax.views.by_scene.card.excerpts import Reel, Still

SMALL = {"size": "320x180", "fps": 10}
PAINTING = """
import xorjax
from xorjax.views import Box, View

class Patch(View):
    def __init__(self, box, colour):
        super().__init__(box)
        self.colour = colour

    def draw(self, pen):
        pen.fill(self.box.corners, self.colour)

class Left(xorjax.Stage):
    def construct(self):
        self.add(Patch(Box.centred(-600, 0, 400, 400), (1, 0, 0)), Patch(Box.centred(700, 400, 150, 150), (0, 1, 0)))
        self.wait(0.5)

class Right(xorjax.Stage):
    def construct(self):
        self.add(Patch(Box.centred(400, 0, 800, 800), (0, 0, 1)))
        self.wait(0.5)
"""
TRAINING = '{ scene = "boundary", beats = ["train"], panels = ["plane"], steps = 20, duration = 1 }'


def film(text, **options):
    Path("paint.py").write_text(PAINTING)
    Path("talk.toml").write_text(text)
    executor = InPlace()
    clip = xorjax.lecture("talk.toml", executor=executor, **SMALL | options)
    return clip, executor.jobs


def coloured(frame):
    """The centre and the height of all that is red, blue, or between them."""
    red, green, blue = np.moveaxis(frame.astype(int), 2, 0)
    rows, columns = np.nonzero(red + blue - 2 * green > 120)
    return columns.mean(), np.ptp(rows) + 1


def test_the_largest_picture_glides_into_the_next_and_is_never_gone():
    clip, _ = film('[[chapter]]\nscene = "paint.py:Left"\n[[chapter]]\nscene = "paint.py:Right"')
    frames = decoded(clip.path)
    places, heights = np.transpose([coloured(frame) for frame in frames])
    assert places[[0, -1]] == pytest.approx([160 - 100, 160 + 67], abs=1.5)
    assert heights[[0, -1]] == pytest.approx([67, 133], abs=2)
    assert np.diff(places).min() > -1.5
    assert np.diff(places).max() < 35  # it moves, and does not jump
    assert frames[len(frames) // 2][..., 1].max() < 60  # the small one has faded


def test_a_card_turns_the_last_picture_into_the_next_beside_its_title():
    text = '[[chapter]]\nscene = "paint.py:Left"\n[[chapter]]\ntitle = "Next"\nscene = "paint.py:Right"'
    clip, _ = film(text)
    titled = [frame for frame in decoded(clip.path) if frame[:, :110].min(2).max() > 200]
    assert titled[0][90, 220].argmax() == 0
    assert titled[-1][90, 220].argmax() == 2


def test_two_planes_keep_their_points_together_as_one_turns_into_the_other():
    chapter = '[[chapter]]\nscene = "boundary"\ndata = "{}"\nhidden = 0\nsteps = 0\nbeats = ["{}"]\npanels = {}\n'
    wide = chapter.format("xor", "data", '["plane"]')
    narrow = chapter.format("xor", "result", '["plane", "loss"]')
    clip, _ = film(wide + narrow, size="640x360")
    for frame in decoded(clip.path)[30:]:
        is_light_orange = (frame[40:320, :, 0] > 200) & (frame[40:320, :, 2] < 130) & (frame[40:320, :, 1] > 130)
        labelled, _ = ndimage.label(is_light_orange)
        assert (np.bincount(labelled.ravel())[1:] > 40).sum() == 2


def test_a_cards_picture_is_the_scene_that_it_names_frame_for_frame():
    clip, _ = film(f'[[chapter]]\ntitle = "Look"\npicture = {TRAINING}')
    width, height = picture_size(320, 180, is_list=False)
    bare = {"no_title": True, "no_captions": True, "beats": "train", "panels": "plane", "steps": 20, "duration": 1}
    alone = decoded(xorjax.render("boundary", size=(width, height), fps=10, **bare).path)
    shown = [frame[:, -width:] for frame in decoded(clip.path)]
    assert min(psnr(one, other) for one, other in zip(shown, alone)) > 30
    assert psnr(alone[0], alone[-1]) < 25
    assert np.ptp(decoded(clip.path)[5][-2], axis=0).max() == 0  # no edge shows where it lies


def test_each_line_of_a_recap_has_its_picture_in_the_film_and_in_a_handout():
    pictures = '[{ scene = "paint.py:Left" }, { Scene = "paint.py:Right" }]'
    text = f'[[chapter]]\ntitle = "Recap"\nlines = ["Red.", "Blue."]\npictures = {pictures}'
    last = decoded(film(text)[0].path)[-1]
    reds = np.argwhere((last[..., 0] > 200) & (last[..., 2] < 60))
    assert len(reds) and reds[:, 1].max() < 130  # the first has become a thumbnail
    assert last[90, 280].argmax() == 2
    assert film(text, output="handout.pdf", fps=None)[0].path.stat().st_size


def test_a_recap_has_one_pictures_footage_open_at_a_time(monkeypatch):
    """Each decoder holds some 30 MB at 1080p."""
    draw = Reel.draw
    reels = set()
    counts = []

    def counting(reel, pen):
        draw(reel, pen)
        reels.add(reel)
        clips = {str(Path(clip).resolve()) for each in reels for clip in each.footage.clips}
        counts.append(sum(file.path in clips for file in psutil.Process().open_files()))

    monkeypatch.setattr(Reel, "draw", counting)
    pictures = '[{ scene = "paint.py:Left" }, { scene = "paint.py:Right" }]'
    film(f'[[chapter]]\ntitle = "Recap"\nlines = ["One", "Two"]\npictures = {pictures}')
    assert len(reels) == 2
    assert max(counts) == 1


def test_a_change_to_a_picture_reaches_the_cards_and_bridges_that_show_it():
    text = '[[chapter]]\nscene = "paint.py:Left"\n[[chapter]]\ntitle = "Next"'
    film(text)
    assert [recipe.part for recipe, *_ in film(text)[1]] == ["00-left"]  # one's own scene is always filmed
    Path("paint.py").write_text(PAINTING.replace("(1, 0, 0)", "(0, 0, 1)"))
    clip = xorjax.lecture("talk.toml", executor=InPlace(), **SMALL)
    assert decoded(clip.path)[-1][90, 220].argmax() == 2


@pytest.mark.parametrize(
    ("card", "message"),
    [
        ('picture = "lift"', "write a picture as"),
        ('picture = { beats = ["train"] }', "a picture needs a scene"),
        ('picture = { scene = "lfit" }', "line 1: picture: .*Did you mean 'lift'"),
        ('picture = { scene = "lift", stpes = 3 }', "Did you mean 'steps'"),
        ('picture = { scene = "lift", data = "gone.csv" }', "there is no file"),
        ('lines = ["a", "b"]\npictures = [{ scene = "lift" }]', "one for each line, which is 2, not 1"),
        ('lines = ["a"]\npicture = { scene = "lift" }', "takes pictures"),
        ('pictures = [{ scene = "lift" }]', "give one picture"),
    ],
)
def test_a_mistake_in_a_picture_is_found_before_anything_renders(card, message):
    Path("talk.toml").write_text(f'[[chapter]]\ntitle = "A"\n{card}')
    with pytest.raises(xorjax.InputError, match=message):
        xorjax.lecture("talk.toml", executor="would fail if used")


@pytest.mark.parametrize("size", ["640x360", "360x360", "360x640", "900x300"])
def test_a_crowded_card_keeps_its_words_apart_and_in_the_frame(monkeypatch, size):
    faults = []

    def checked(renderer, scene, name, last, mark=Renderer.mark):
        frames = mark(renderer, scene, name, last)
        faults.extend(layout_faults(renderer.camera))
        return frames

    monkeypatch.setattr(Renderer, "mark", checked)
    Image.new("RGB", (60, 60), "white").save("logo.png")
    say = "Welcome to week three, in which we work out a gradient by hand and then let the machine do it."
    top = f'title = "Backpropagation, from first principles"\nsay = "{say}"\nlecturer = "ML 101"\nlogo = "logo.png"\n'
    lines = ["A hidden layer learns its features, if it has an activation."] * 5
    pictures = ", ".join(['{ scene = "paint.py:Left" }'] * len(lines))
    chapters = f'[[chapter]]\ntitle = "Unterscheidungsmerkmale"\nsay = "{say}"\nscene = "paint.py:Left"\n'
    recap = f'[[chapter]]\ntitle = "What to remember"\nsay = "In five steps."\nlines = {lines}\npictures = [{pictures}]'
    film(top + chapters + recap, size=size, fps=None, output="talk.pdf")
    assert faults == []


@pytest.mark.parametrize(("has_writing", "width"), [(False, 100), (True, 300)])
def test_a_card_crops_a_wide_plane_only_if_nothing_is_written_on_it(has_writing, width):
    Image.new("RGBA", (300, 100)).save("plane.png")
    keyframe = Keyframe("plane.png", "plane.png", (0, 0, 300, 100), (130, 30, 40, 40), has_writing)
    assert Still.fitted(keyframe, Box.centred(0, 0, 100, 100), density=1).crop.width == width
