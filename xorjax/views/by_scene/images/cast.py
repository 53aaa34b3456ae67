"""The views of the images scene, each in its place."""

from collections.abc import Sequence

import numpy as np

from xorjax.data.dataset import Dataset
from xorjax.data.images import GARMENTS
from xorjax.geometry.box import Box
from xorjax.geometry.layout import Slot
from xorjax.model.run import Run
from xorjax.paint.pen import Writing
from xorjax.stage.anchor import Anchor
from xorjax.story.storyboard import Storyboard
from xorjax.views import Clock, LossChart
from xorjax.views.by_scene.images.model_card import ACCURACY_HEIGHT, ModelCard
from xorjax.views.by_scene.images.pair import ShiftedPair
from xorjax.views.by_scene.images.picture_wall import ONE_PICTURE, PictureWall
from xorjax.views.by_scene.images.scoring import LaidTemplate, ScoredTemplates
from xorjax.views.charts.pictures import as_images

SHIFT = 3  # pixels
IN_FRONT = 0.5  # Manim's z_index: over the other panels, and under what flies

# From when the network comes in.
UNITS = Slot("units", 1250, 770)
SMALL_TEMPLATES = Slot("templates", 420, 205 + ACCURACY_HEIGHT)
ROW_OF_TEMPLATES = Slot("templates", 420, 135 + ACCURACY_HEIGHT)
SMALL_CHART = Slot("accuracy", 420, 420, extra=True)


def _alone(stage: Storyboard, panel: str) -> Box:
    return stage.layout_around(Slot(panel, stage.body.width, stage.body.height))[panel]


def _fullest_example(data: Dataset) -> int:
    """Of the first picture of each class, the row of the one with the most lit pixels."""
    _, rows = np.unique(data.y, return_index=True)
    return int(rows[(data.x[rows] > 0).sum(1).argmax()])


class PicturesCast:
    """The panel `pictures`, for the scene `stage`. It follows one picture, at its `row` of the data."""

    def __init__(self, stage: Storyboard) -> None:
        data = stage.recipe.model.data
        self.names: Sequence[Writing] = data.classes
        credit: Writing = ""
        if data.classes == GARMENTS:
            self.names = [stage.words.label(f"garment_{index}") for index in range(len(GARMENTS))]
            credit = stage.words.label("credit")
        self.row = _fullest_example(data)
        box = _alone(stage, "pictures")
        self.wall = PictureWall(data, self.row, self.names, box, credit, closeness=ONE_PICTURE, others=0)
        self.pair = ShiftedPair(as_images(data.x[self.row]), SHIFT, box)


class ModelsCast:
    """The panels `templates`, `units` and `accuracy`, each at every size that it takes.

    Args:
        stage: The scene.
        pictures: Holds the picture to score, and the classes' names.
        flat: The run of the linear model.
        deep: That of the network.
    """

    def __init__(self, stage: Storyboard, pictures: PicturesCast, flat: Run, deep: Run) -> None:
        self.flat = flat
        self.deep = deep
        self.clock = clock = Clock(flat, deep)
        label = stage.words.label
        flat_heading = label("templates", parameters=flat.model.parameters)
        deep_heading = label("units", units=deep.model.hidden[0], parameters=deep.model.parameters)

        data = flat.data
        names = pictures.names[-data.outputs :]  # two classes share one output: the second's
        output = min(int(data.y[pictures.row]), data.outputs - 1)
        box = _alone(stage, "templates")
        self.templates = ScoredTemplates(clock, flat, flat_heading, box, names, pictures.row)
        self.laid = LaidTemplate(clock, pictures.row, output, names[output], box, run=flat, dealt=0)
        self.laid.set_z_index(IN_FRONT)

        room = stage.layout_around(UNITS, beside=[ROW_OF_TEMPLATES if stage.square else SMALL_TEMPLATES, SMALL_CHART])
        self.flat_card = ModelCard(clock, flat, flat_heading, room["templates"])
        self.deep_card = ModelCard(clock, deep, deep_heading, room["units"], shown=0)
        lacks_a_card = stage.is_left_out(room["templates"]) or stage.is_left_out(room["units"])
        self.chart = LossChart(clock, room["accuracy"], measure="test_percent", readout=lacks_a_card)

    def own_template(self) -> Anchor:
        """An anchor around the template that is laid over the picture, among the others."""
        return self.templates.tile(self.laid.output)
