"""The picture that a part hands to its neighbours."""

import numpy as np
import pytest
from PIL import Image

from xorjax.core.trainers import IN_PROCESS
from xorjax.pipeline.filming import film_part
from xorjax.recipe.recipe import Recipe


@pytest.mark.parametrize(("scene", "beat", "end"), [("seeds", "wall", "opening"), ("gates", "result", "closing")])
def test_a_plane_that_lies_over_its_panels_is_the_subject(tmp_path, scene, beat, end):
    recipe = Recipe.build(scene, size="320x180", fps=1, steps=20, beats=beat)
    keyframe = getattr(film_part(recipe, tmp_path, "mp4", IN_PROCESS), end)
    assert keyframe.subject and keyframe.landmark


def test_the_key_and_its_scale_are_no_part_of_a_planes_picture(tmp_path):
    recipe = Recipe.build("boundary", size="640x360", steps=20, beats="train")
    subject = film_part(recipe, tmp_path, None, IN_PROCESS).closing.subject
    alpha = np.asarray(Image.open(tmp_path / subject))[..., 3]
    assert alpha[2:-2, 2:-2].min() == 255
