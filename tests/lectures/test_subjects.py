"""The picture that a part hands to its neighbours."""

import pytest

from xorjax.core.trainers import IN_PROCESS
from xorjax.pipeline.filming import film_part
from xorjax.recipe.recipe import Recipe


@pytest.mark.parametrize(("scene", "beat", "end"), [("seeds", "wall", "opening"), ("gates", "result", "closing")])
def test_a_plane_that_lies_over_its_panels_is_the_subject(tmp_path, scene, beat, end):
    recipe = Recipe.build(scene, size="320x180", fps=1, steps=20, beats=beat)
    keyframe = getattr(film_part(recipe, tmp_path, "mp4", IN_PROCESS), end)
    assert keyframe.subject and keyframe.landmark
