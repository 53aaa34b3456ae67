"""The views of the collapse scene, each in its place."""

from typing import Any

from manim import Animation

from xorjax.geometry.box import Box
from xorjax.geometry.layout import Slot
from xorjax.model.run import Run
from xorjax.paint.pen import Pen
from xorjax.story.storyboard import Storyboard
from xorjax.views import Clock, Formula, GridPlane, InputSpace, Term
from xorjax.views.by_scene.collapse.activation_graph import ActivationGraph
from xorjax.views.by_scene.collapse.chain import APART, MERGED, Chain, Letters
from xorjax.views.by_scene.collapse.framed_inset import FramedInset
from xorjax.views.parts.key import Key
from xorjax.views.planes.input_space import BARE, UNCOLOURED
from xorjax.views.spaces.moving_plane import ZERO_MARK, MovingPlane
from xorjax.words.text import Math

PICTURES = ("space", "plane", "graph")  # the panels that may have the largest place, in the order of their claims
INSET_SHARE = 0.6  # of the plot's height, at most
TWO_LAYERS = Math("z = (x W_1 + b_1) W_2 + b_2", "z = (xW₁ + b₁)W₂ + b₂")
ONE_LAYER = Math("= x W + b", "= xW + b")

# In design pixels.
LARGE_TYPE = 66
LETTERS_TYPE = 84
IDENTITY_TYPE = 60
KEY_INDENT = 70
KEY_LINE = 50  # what a strip shares with the picture, when it stands beside the key
INSET_GAP = 44  # from the nearest point
SMALLEST_INSET = 200
LARGEST_INSET = 320
TALLEST_ALGEBRA = 860  # both lines


class Network:
    """One of the two networks: its `picture`, and over that the `strip` of its layers.

    The picture is the grid that the layers move or, if `--panels` leaves that out, the input plane.

    Args:
        stage: The scene.
        run: The network's training.
        room: The boxes of the "picture" and the "notes".
    """

    def __init__(self, stage: Storyboard, run: Run, room: dict[str, Box]) -> None:
        self.run = run
        self.clock = Clock(run)
        box = stage.in_place_of(room["picture"], name="space")
        self.picture: MovingPlane | GridPlane
        if stage.is_left_out(box):
            box = stage.in_place_of(room["picture"], name="plane")
            self.picture = GridPlane(self.clock, box, fills=True, **BARE)
        else:
            self.picture = MovingPlane(self.clock, box, stage=0, cut=0, **UNCOLOURED)
        self.strip = Chain(self.clock, room["notes"], size=LARGE_TYPE, gated=True, form=APART)

    def move(self, run_time: float, **targets: Any) -> list[Animation]:
        """An animation of the grid to these `targets` in `run_time` seconds. The input plane has none."""
        return [self.picture.to(run_time, **targets)] if isinstance(self.picture, MovingPlane) else []

    def show_output(self, run_time: float, strength: float = 1) -> list[Animation]:
        """The output's colours, boundary and misses come to this `strength` in `run_time` seconds."""
        boundary = "cut" if isinstance(self.picture, MovingPlane) else "boundary"
        return [self.picture.to(run_time, field=strength, misses=strength, **{boundary: strength})]


class Cast:
    """The `linear` network and the `bent` one, the activation's `graph`, and the algebra at its large size.

    The bent network's input `plane` comes last, where that is not its picture already.

    Args:
        stage: The scene.
        linear: The run with no activation.
        bent: The run that starts from its last weights, with one.
    """

    def __init__(self, stage: Storyboard, linear: Run, bent: Run) -> None:
        room = _rooms(stage, [linear, bent])
        self.linear = Network(stage, linear, room)
        self.linear.picture.traced = 0
        self.bent = Network(stage, bent, room)
        self.bent.strip.form = MERGED
        if isinstance(self.bent.picture, MovingPlane):
            self.bent.picture.stage = 1
        self.graph = ActivationGraph(bent.at(0), stage.in_place_of(room["picture"], name="graph"), drawn=0)

        # One line stands on each side of the line that the grid is flattened to.
        picture = self.linear.picture
        plot = picture.main_area
        level = picture.place.top + plot.y
        both = Box.centred(stage.body.x, level, stage.body.width, min(stage.body.height, TALLEST_ALGEBRA))
        upper, lower = (stage.in_place_of(half, name="notes") for half in both.cells(2, columns=1))
        label = stage.words.label
        clock = self.linear.clock
        in_this_run = label("numbers_scaled" if linear.model.scaled else "numbers")
        self.matrices = Chain(clock, upper, size=LARGE_TYPE, form=APART, headings=[in_this_run] * (MERGED + 1))
        self.letters = Letters(lower, size=LETTERS_TYPE, form=APART, headings_under=True)
        headings = self.letters.headings
        self.nine = Chain(clock, upper, size=LARGE_TYPE, biases=True, form=MERGED, headings=headings)
        self.three = Chain(
            clock, lower, size=self.nine.size, biases=True, form=APART, headings=headings, headings_under=True
        )

        above_the_line = Box(picture.place.left + plot.left, picture.place.top + plot.top, plot.width, plot.height / 2)
        box = stage.in_place_of(
            above_the_line.inset(left=IDENTITY_TYPE, right=IDENTITY_TYPE, bottom=ZERO_MARK), name="notes"
        )
        if not isinstance(picture, MovingPlane):  # the input plane has no room for it
            box = stage.in_place_of(box, name="space")
        self.identity = Formula([[TWO_LAYERS, Term(ONE_LAYER, stage.look.theme.accent)]], box, size=IDENTITY_TYPE)
        self.insets = _insets(stage, self.bent)
        self.plane = _input_plane(stage, self.bent)


def _rooms(stage: Storyboard, runs: list[Run]) -> dict[str, Box]:
    """The "picture" takes all that the "notes" leave. They stand over it, and share its key's line if they can."""
    chosen = stage.recipe.output.panels or PICTURES
    subject = Slot(next((name for name in PICTURES if name in chosen), PICTURES[0]), *GridPlane.SIZE)
    room = stage.layout_around(subject, under=[Chain.SLOT])
    picture = room[subject.name]
    notes = room["notes"]
    body = stage.body
    if stage.is_left_out(notes):
        return {"picture": picture, "notes": notes}
    if stage.is_left_out(picture):
        return {"picture": picture, "notes": body}
    notes = notes._replace(top=body.top)
    pen = Pen(stage.look.theme)
    keys = [Key.of([run], pen, stage.words, body.width) for run in runs]
    beside_key = notes.inset(left=KEY_INDENT + max(key.used for key in keys))
    if beside_key.width < Chain.SLOT.width:
        return {"picture": body.inset(top=notes.height), "notes": notes}
    return {"picture": body.inset(top=notes.height - KEY_LINE), "notes": beside_key}


class UnscaledPlane(InputSpace):
    """An InputSpace whose key leaves the rest of its line to the formula."""

    KEYS_SHADING = False


def _input_plane(stage: Storyboard, network: Network) -> InputSpace | None:
    """In the place of the hidden layer's picture, if both are wanted."""
    box = stage.in_place_of(network.picture.place, name="plane")
    if stage.is_left_out(box) or not isinstance(network.picture, MovingPlane):
        return None
    return UnscaledPlane(network.clock, box, fills=True)


def _insets(stage: Storyboard, network: Network) -> list[FramedInset]:
    """The input plane in a corner of the hidden layer's picture, if the points leave room for it."""
    picture = network.picture
    if not isinstance(picture, MovingPlane):
        return []
    plot = picture.main_area
    side = min(picture.free_width() - INSET_GAP, LARGEST_INSET, plot.height * INSET_SHARE)
    if side < SMALLEST_INSET:
        return []
    corner = Box(picture.place.left + plot.right - side, picture.place.top + plot.bottom - side, side, side)
    return [FramedInset(network.clock, stage.in_place_of(corner, name="plane"))]
