"""The views of the weight-space scene, each in its place."""

from typing import Any

import numpy as np

from xorjax.data.builtin import GATES, gate
from xorjax.data.sampling import sampled_rows
from xorjax.geometry.box import Box
from xorjax.geometry.layout import GAP, STACK_GAP, Slot
from xorjax.model import tours
from xorjax.model.run import Run
from xorjax.recipe.theme import Colour
from xorjax.stage.clock import Clock
from xorjax.story.storyboard import Storyboard
from xorjax.views.by_scene.weight_space.allowed_plane import AllowedPlane
from xorjax.views.by_scene.weight_space.clash import Clash
from xorjax.views.by_scene.weight_space.line_plane import LinePlane
from xorjax.views.by_scene.weight_space.proof import Proof
from xorjax.views.by_scene.weight_space.weight_plane import Scope, WeightPlane
from xorjax.views.parts.notation import symbol
from xorjax.views.planes.input_space import BARE
from xorjax.views.text.formula import Formula, Term
from xorjax.words.text import Math

GATE_BIAS = -3
AND_WEIGHTS = [(1, 2.65), (2.7, 2.7), (2.6, 1.1)]  # a walk inside the region that solves it
XOR_BIASES = [GATE_BIAS, 1.3, -2.8]
GATE_SCOPE = Scope(middle=np.array([1.3, 1.25]), reach=3.15, bias=abs(GATE_BIAS))

SQUARE_PLANE_SHARE = 0.33  # of a square frame's width, for the plane beside a subject
PLANE_SHAPE = 1.3  # its height there, against its width
LEAST_WEIGHT = 1  # that a line is moved through

# In design pixels.
EQUATION = Slot("notes", 900, 84)
EQUATION_SIZE = 64
INSET = Slot("plane", 330, 400, square=True)
PROOF_PLANE = Slot("plane", 660, 700, square=True)
WEIGHTS = Slot("weights", 1260, 770)
PROOF = Slot("notes", 1000, 770)


def _beside_plane(stage: Storyboard, subject: Slot, plane: Slot) -> tuple[Box, Box]:
    """The boxes of the data's plane and of a subject. Things come from the plane, so it stands first."""
    body = stage.body
    if stage.square:  # stacked, they would be two strips
        width = SQUARE_PLANE_SHARE * body.width
        narrow = Slot(plane.name, width, PLANE_SHAPE * width, strip=True)
        room = stage.layout(narrow, Slot(subject.name, body.width - GAP - width, body.height))
        return room[plane.name], room[subject.name]
    room = stage.layout_around(subject, beside=[plane])

    def opposite(box: Box) -> Box:
        if stage.is_left_out(box):
            return box
        return Box.centred(2 * body.x - box.x, 2 * body.y - box.y, box.width, box.height)

    return opposite(room[plane.name]), opposite(room[subject.name])


def _pair(stage: Storyboard, under: list[Slot]) -> dict[str, Box]:
    """Equal boxes for the two spaces, with the rows `under` them."""
    chosen = stage.recipe.output.panels
    if chosen and not {"plane", "weights"} <= set(chosen):
        subject, other = (INSET, WEIGHTS) if "plane" in chosen else (WEIGHTS, INSET)
        return stage.layout_around(subject, beside=[other], under=under)
    room = stage.layout_around(INSET, under=under)
    columns = 2 if stage.landscape or stage.square else 1
    plane, weights = room["plane"].cells(2, columns, GAP, STACK_GAP)
    return room | {"plane": plane, "weights": weights}


def _outlying_row(run: Run) -> int:
    """A drawn training point far from the origin, and best towards the last weights, so that its edge is near them."""
    rows = sampled_rows(run.data)
    points = run.model.encoded[:, rows]
    first, second, _ = run.weights[-1]
    turned_away = np.arctan2(points[1], points[0]) - np.arctan2(second, first)
    merits = np.hypot(*points) * (2 + np.cos(turned_away)) * run.data.in_training[rows]
    return int(rows[merits.argmax()])


class Duality:
    """The two spaces side by side, while a line is moved by hand.

    Args:
        stage: The scene.
    """

    def __init__(self, stage: Storyboard) -> None:
        run = stage.run
        self.row = _outlying_row(run)
        largest = max(float(abs(run.weights[:, :2]).max()), LEAST_WEIGHT)
        self.clock = Clock(tours.around_a_point(run, self.row, largest))
        self.scope = Scope.around(run, self.clock.run)

        room = _pair(stage, under=[EQUATION])
        self.opening = LinePlane(self.clock, stage.layout_around(INSET, under=[EQUATION])["plane"])
        self.plane = LinePlane(self.clock, room["plane"])
        self.weights = AllowedPlane(self.clock, room["weights"], self.scope, [self.row], point=0)
        theme = stage.look.theme
        self.equation = LineEquation(room["notes"], theme.text, theme.accent)
        self.points_equation = LineEquation(room["notes"], theme.classes[run.data.y[self.row]], theme.accent)


class LineEquation(Formula):
    """The equation of a line.

    Args:
        box: Its size and its place from the frame's centre, in design pixels.
        of_inputs: The colour of x₁ and x₂.
        of_weights: That of the weights and the bias.
    """

    def __init__(self, box: Box, of_inputs: Colour, of_weights: Colour) -> None:
        terms = []
        for index in (1, 2):
            weight = Term(symbol("w", index), of_weights)
            terms += [weight, Term(symbol("x", index), of_inputs, tight=True), Term(Math("+"))]
        super().__init__([[*terms, Term(Math("b"), of_weights), Term(Math("= 0"))]], box, size=EQUATION_SIZE)
        self.weight_terms = [self.term(0), self.term(3)]
        self.bias_term = self.term(6)


class Descent:
    """The run itself: first on a large map of its loss, and then as an equal of the data's plane.

    Args:
        stage: The scene.
        scope: The weights to show.
    """

    def __init__(self, stage: Storyboard, scope: Scope) -> None:
        self.clock = Clock(stage.run)
        plane, weights = _beside_plane(stage, WEIGHTS, INSET)
        self.inset = LinePlane(self.clock, plane)
        self.map = WeightPlane(self.clock, weights, scope, contours=0)
        room = _pair(stage, under=[])
        self.plane = LinePlane(self.clock, room["plane"])
        self.weights = WeightPlane(self.clock, room["weights"], scope)
        self.weights.share_landscape_with(self.map)


class Gate:
    """A truth table as an inset, and the weights that its points allow.

    Args:
        stage: The scene.
        name: The gate's.
        stops: For each step of its clock, the two weights and the bias.
        **attributes: First values for the picture of the weights.
    """

    def __init__(self, stage: Storyboard, name: str, stops: list[tuple[float, ...]], **attributes: Any) -> None:
        self.clock = Clock(Run.by_hand(gate(GATES[name]), stops))
        self.data = self.clock.run.data
        self.rows = range(len(self.data.y))
        plane, weights = _beside_plane(stage, WEIGHTS, INSET)
        self.plane = LinePlane(self.clock, plane, **BARE)
        self.weights = AllowedPlane(self.clock, weights, GATE_SCOPE, self.rows, point=0, **attributes)

    @classmethod
    def of_and(cls, stage: Storyboard) -> "Gate":
        """AND on `stage`, with nothing yet in weight space."""
        return cls(stage, "and", [(*weights, GATE_BIAS) for weights in AND_WEIGHTS])

    @classmethod
    def of_xor(cls, stage: Storyboard) -> "Gate":
        """XOR on `stage`, with the edges of AND. Only the origin has the same class in both, and keeps its side."""
        same = np.equal(GATES["and"], GATES["xor"])
        return cls(stage, "xor", [(1, 1, bias) for bias in XOR_BIASES], pinned=1, drawn=1, spread=same)


class Algebra:
    """XOR's points beside their demands, and then beside the contradiction.

    Args:
        stage: The scene.
    """

    def __init__(self, stage: Storyboard) -> None:
        data = gate(GATES["xor"])
        self.clock = Clock(tours.one_turn(data))
        plane, notes = _beside_plane(stage, PROOF, PROOF_PLANE)
        self.plane = LinePlane(self.clock, plane, **BARE)
        self.proof = Proof(data, notes, shown=0)
        self.clash = Clash(self.clock, notes)
