"""The views of the fold scene, each in its place."""

import numpy as np

from xorjax.geometry.orbit import Orbit
from xorjax.model import hidden_units
from xorjax.paint.pen import Pen
from xorjax.stage.mixer import Mixer
from xorjax.story.storyboard import Storyboard
from xorjax.views.by_scene.fold.folding_space import FoldingSpace
from xorjax.views.by_scene.fold.formulas import WEIGHTED_SUM, SumFormula, UnitFormula
from xorjax.views.by_scene.fold.places import COLUMN_WIDTH, with_a_column, with_rows
from xorjax.views.by_scene.fold.stack import SheetStack
from xorjax.views.parts.key import Key
from xorjax.views.planes.units import UnitPlane
from xorjax.views.text.corners import ClassKey

MOST_SHOWN = 6
TOP = Orbit(azimuth=0, elevation=90)


class Cast:
    """The flat picture and the space each fill the frame of the scene `stage`, in turn.

    Attributes:
        units: Those that are shown, with the strongest first.
        facing: The view that shows that one's fold.
        overview: The view that shows the whole sum.
    """

    def __init__(self, stage: Storyboard) -> None:
        run = stage.run
        self.clock = clock = Mixer(run)
        clock.step = run.steps
        (strongest,) = hidden_units.leading(run.final, layer=0, most=1)
        leading = hidden_units.leading(run.final, layer=0, most=MOST_SHOWN)
        self.units = [strongest, *(unit for unit in leading if unit != strongest)]

        space_box = stage.in_place_of(stage.body, name="space")
        self.has_space = not stage.is_left_out(space_box)
        terms = min(run.model.hidden[0], MOST_SHOWN + 1) + 1  # one for any others, and the bias
        has_a_column = stage.landscape and self.has_space
        key_width = COLUMN_WIDTH if has_a_column else stage.body.width
        key_height = Key.of([run], Pen(stage.look.theme), stage.words, key_width).height
        lay_out = with_a_column if has_a_column else with_rows
        self.places = places = lay_out(stage.body, terms, len(self.units) - 1, key_height)

        self.unit_formula = UnitFormula(strongest, places.unit_formula)
        self.sum_formula = SumFormula(clock, self.units, places.sum_formula, places.formula_rows)
        self.space = FoldingSpace(clock, self.units, space_box, room=places.one_sheet)
        self.key = ClassKey(clock, stage.in_place_of(places.key, name="space"), misses=0)
        self.facing = self.space.facing(strongest)
        self.overview = self.space.overview(near=self.facing.azimuth)
        self.stack = SheetStack(self.space, places.stack)
        plane_box = stage.body if self.has_space else stage.body.inset(bottom=places.sum_formula.height)
        self.plane = UnitPlane(clock, self.units, stage.in_place_of(plane_box, name="plane"), fills=True)
        self.has_both_pictures = self.has_space and not stage.is_left_out(self.plane.place)
        if self.has_both_pictures:
            self.space.lie_on(self.plane)
        self._start_with_one_flat_unit()

    def creases(self, count: int) -> np.ndarray:
        """The strength of each unit's line, once the first `count` are in the sum."""
        return (np.arange(len(self.units)) < count).astype(float)

    def output_weight(self, unit: int) -> float:
        """That of `unit`, after training."""
        weights, _ = self.clock.run.final.layers[-1]
        return float(weights[unit, 0])

    def _start_with_one_flat_unit(self) -> None:
        first = self.units[0]
        self.clock.shares = self.clock.only([first], bias=False) / (self.output_weight(first) or 1)
        bare = {"field": 0, "misses": 0}
        self.plane.set(**bare, lines=self.creases(1), boundary=0, traced=0)
        self.space.set(**bare, **TOP._asdict(), creases=0, risen=0, folded=0, plane=0, cut=0)
        self.space.upright_name = (WEIGHTED_SUM,)
