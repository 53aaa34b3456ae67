"""The built-in scenes, in teaching order: all that can be known of them without importing Manim."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from xorjax.errors import InputError, unknown
from xorjax.model import needs
from xorjax.model.losses import LOSSES
from xorjax.model.needs import Need
from xorjax.model.optimizers import OPTIMIZERS
from xorjax.recipe import own_scene
from xorjax.recipe.experiment import PICTURE_OPTIONS, Experiment, with_defaults
from xorjax.recipe.input_count import count_inputs
from xorjax.recipe.options import normal_name

SceneLike = str | os.PathLike[str] | type


@dataclass(frozen=True)
class Entry:
    """What is known of a scene before it is played.

    Args:
        name: As it is typed. For a user's own scene, the name of its class.
        group: Its heading in `xorjax list`.
        summary: Its line there.
        panels: The names that --panels may choose from.
        defaults: Its own values for options, which the user's override.
        needs: What the model must be like for it to be shown.
        refuses: The options that its story cannot honour.
        shows_together: For "seeds" and "vary", the fewest and the most runs that it shows at once. Without such a key,
            that option writes a file for each run.
        may_vary: For a scene whose runs all share one picture of the loss, the only options in which they may differ.
        two_input_defaults: The names of the defaults that give way unless the data has two inputs.
        linear_for_one_input: Whether its hidden layers give way for data of one input, unless --activation is given.
        file: The path of a user's own scene, if it was given as a file.
        scene_class: A user's own scene, if it was given as a class.
    """

    name: str
    group: str
    summary: str
    panels: tuple[str, ...]
    defaults: dict[str, Any] = field(default_factory=dict)
    needs: tuple[Need, ...] = (needs.PLANE,)
    refuses: tuple[str, ...] = ()
    shows_together: dict[str, tuple[int, int]] = field(default_factory=dict)
    may_vary: tuple[str, ...] = ()
    two_input_defaults: tuple[str, ...] = ()
    linear_for_one_input: bool = False
    file: str = ""
    scene_class: type | None = None

    @property
    def is_own(self) -> bool:
        """Whether it is a user's own scene. That may read anything, so it is never skipped, cached or stored."""
        return bool(self.file) or self.scene_class is not None

    @property
    def varies_throughout(self) -> bool:
        """Whether the scene is nothing but a comparison."""
        return "vary" in self.defaults

    @property
    def varies_beside(self) -> bool:
        """Whether it shows the varied runs beside a main one, in which the varied option has a value of its own."""
        return bool(self.shows_together) and not self.varies_throughout and not self.may_vary

    @property
    def tells_of_training(self) -> bool:
        """Scenes that train runs of their own speak of that throughout, so they need at least one step."""
        return "run" in self.refuses and not self.shows_together

    def options_for(self, given: Mapping[str, Any], also_given: Iterable[str] = ()) -> dict[str, Any]:
        """The user's options over those of its defaults that still suit them.

        Args:
            given: The options that the user set.
            also_given: The names of options that count as replaced too.
        """
        defaults = dict(self.defaults)
        if self.two_input_defaults and count_inputs(with_defaults(given, defaults)) not in (None, 2):
            defaults = {name: value for name, value in defaults.items() if name not in self.two_input_defaults}
        may_be_linear = self.linear_for_one_input and not {"hidden", "activation", "run"} & {*given, *also_given}
        if may_be_linear and count_inputs(with_defaults(given, defaults)) == 1:
            defaults.pop("hidden", None)
        if "seeds" in given:  # they are compared in place of what it would vary
            defaults.pop("vary", None)
        if "loss" in given and self._rate_could_diverge_on(given["loss"]):
            defaults.pop("lr", None)
        return with_defaults(given, defaults, also_given)

    def _rate_could_diverge_on(self, loss: Any) -> bool:
        """Whether its rate was chosen for another loss, and `loss` sets a limit to the rate of its optimiser."""
        own = Experiment.among({name: self.defaults.get(name) for name in ("loss", "optimizer")})
        asked = replace(own, loss=loss)
        if asked.loss == own.loss or not isinstance(own.optimizer, str):
            return False
        return LOSSES[asked.loss].curvature is not None and OPTIMIZERS[own.optimizer].stable_below is not None

    def __reduce_ex__(self, protocol: Any) -> Any:
        # A built-in's needs are lambdas, which cannot travel to a worker.
        if self.scene_class is not None:
            return entry_of, (self.scene_class,)
        if SCENES.get(self.name) is self:
            return find, (self.name,)
        return super().__reduce_ex__(protocol)

    @property
    def import_path(self) -> str:
        """Its module or file, and its class."""
        if self.file:
            return f"{self.file}:{self.name}"
        if self.scene_class is not None:
            return f"{self.scene_class.__module__}:{self.scene_class.__qualname__}"
        module = self.name.replace("-", "_")
        class_name = self.name.title().replace("-", "")
        return f"xorjax.scenes.{module}:{class_name}"


def _all_but(*honoured: str) -> tuple[str, ...]:
    """The options to refuse, for a scene that honours only these of an experiment's."""
    return tuple(name for name in (*Experiment.names(), "run") if name not in honoured)


_TRAINING = ("seed", "optimizer", "lr", "steps")
_DATA = (
    "data",
    "points",
    "noise",
    "data_seed",
    "test_fraction",
    "columns",
    "label",
    "classes",
    "scale",
    *PICTURE_OPTIONS,
)
_WATCH = "Watching a model learn"
_FAILS = "Why a line fails"
_FEATURE = "One more feature"
_LEARNED = "Learned features"
_LUCK = "Luck and scale"
_LEARNING = "How a network learns"

_ENTRIES = [
    Entry(
        "boundary",
        _WATCH,
        "A decision boundary moves as any model trains, beside its loss curve",
        panels=("plane", "readouts", "equation", "loss", "softmax"),
        defaults={"hidden": 8},
        needs=(needs.CLASSES,),
        linear_for_one_input=True,
    ),
    Entry(
        "compare",
        _WATCH,
        "Two to six runs that differ in one option, on one clock",
        panels=("runs", "loss"),
        defaults={"data": "ring", "hidden": 4, "activation": "tanh", "steps": 400, "vary": "hidden 1 2 3 8"},
        refuses=("run",),
        shows_together={"seeds": (2, 6), "vary": (2, 6)},
    ),
    Entry(
        "xor",
        _FAILS,
        "A truth table becomes four points, and no line gets more than three",
        panels=("plane", "table", "notes", "graph", "count", "runs", "history"),
        defaults={"data": "xor", "steps": 200},
        refuses=_all_but(*_TRAINING),
    ),
    Entry(
        "gates",
        _FAILS,
        "AND, OR and XOR train side by side; then all 16 labellings",
        panels=("runs", "loss"),
        defaults={"data": "xor", "optimizer": "sgd", "lr": 2, "steps": 200},
        refuses=_all_but(*_TRAINING),
    ),
    Entry(
        "stuck",
        _FAILS,
        "On XOR the four pulls cancel, and logistic regression settles on guessing",
        panels=("plane", "readouts", "equation", "loss", "runs"),
        defaults={"data": "xor", "optimizer": "sgd", "steps": 80},
        refuses=_all_but(*_TRAINING, "weights"),
    ),
    Entry(
        "linear-family",
        _FAILS,
        "Linear regression, perceptron and logistic regression: one score, three losses",
        panels=("plane", "notes", "graph", "runs", "loss"),
        defaults={"data": "xor", "optimizer": "sgd", "lr": 3.2, "steps": 48},
        needs=needs.WEIGHTS,
        refuses=_all_but(*_TRAINING, *_DATA, "weights"),
    ),
    Entry(
        "weight-space",
        _FAILS,
        "Data space beside weight space, and the four inequalities that XOR cannot meet",
        panels=("plane", "weights", "notes"),
        defaults={"data": "and", "optimizer": "sgd", "lr": 1, "steps": 150},
        needs=needs.WEIGHTS,
        refuses=("l1", "l2"),
    ),
    Entry(
        "convexity",
        _FAILS,
        "The diagonals cross, so their midpoint would be on both sides",
        panels=("plane", "notes"),
        defaults={"data": "xor"},
        refuses=_all_but("seed"),
    ),
    Entry(
        "lift",
        _FEATURE,
        "A third feature or input lifts the points into 3D, where a flat plane separates them",
        panels=("plane", "equation", "table", "space"),
        defaults={"features": "x1,x2,x1*x2", "points": 120, "seed": 8},
        needs=needs.LIFTABLE,
        two_input_defaults=("features", "seed"),
    ),
    Entry(
        "features",
        _FEATURE,
        "A plane set by hand, its hyperbola, features that help or do not, and a penalty that hides the fix",
        panels=("plane", "equation", "table", "runs", "loss"),
        defaults={"data": "xor", "lr": 0.1, "steps": 400},
        refuses=_all_but(*_TRAINING),
    ),
    Entry(
        "polynomial",
        _FEATURE,
        "Polynomial features fit moons, overfit a small sample, and explode in number",
        panels=("runs", "loss", "bars", "columns", "insets"),
        defaults={"data": "moons", "points": 1000, "noise": 0.2, "test_fraction": 0.3, "steps": 1500},
        needs=(needs.PLANE, needs.TWO_INPUTS, needs.HELD_OUT),
        refuses=_all_but(*_TRAINING, *_DATA),
    ),
    Entry(
        "collapse",
        _LEARNED,
        "Two linear layers multiply into one; with an activation between them, the grid bends",
        panels=("plane", "space", "notes", "graph"),
        defaults={"hidden": 2, "activation": "tanh", "points": 120, "lr": 0.03, "steps": 200, "seed": 12},
        needs=(*needs.WARPED, needs.TWO_CLASSES, needs.PAIR, needs.BENDING),
        refuses=("run",),
    ),
    Entry(
        "hidden-units",
        _LEARNED,
        "Each hidden unit as a live tile, then one by one, then added up into the boundary",
        panels=("network", "plane", "readouts", "loss"),
        defaults={"hidden": 4, "points": 120, "lr": 0.03, "steps": 300, "seed": 7},
        needs=(needs.PLANE, needs.HIDDEN),
    ),
    Entry(
        "warp",
        _LEARNED,
        "The input grid bends into the hidden layer's space, where a flat boundary is enough",
        panels=("plane", "space"),
        defaults={"hidden": 3, "activation": "tanh", "points": 120, "lr": 0.03, "l2": 0.002, "steps": 300, "seed": 293},
        needs=needs.WARPED,
    ),
    Entry(
        "fold",
        _LEARNED,
        "ReLU units as folded sheets that add up to the score, cut by the plane z = 0",
        panels=("plane", "space"),
        defaults={"hidden": 4, "points": 120, "lr": 0.02, "steps": 200, "seed": 7},
        needs=needs.FOLDED,
    ),
    Entry(
        "approximate",
        _LEARNED,
        "A curve fitted by 2, 4, 8 and 32 units, their pieces adding up",
        panels=("curves",),
        defaults={"activation": "tanh", "lr": 0.02, "steps": 3000},
        refuses=_all_but(*_TRAINING, "activation", "l1", "l2", "batch_size"),
    ),
    Entry(
        "seeds",
        _LUCK,
        "A wall of seeds trains at once; then the success rate by width",
        panels=("runs", "loss", "bars"),
        defaults={"data": "xor", "hidden": 2, "activation": "tanh", "lr": 0.1, "steps": 2000},
        refuses=("run", "weights"),
        shows_together={"seeds": (4, 100), "vary": (2, 8)},
    ),
    Entry(
        "images",
        _LUCK,
        "Fashion-MNIST: softmax regression's templates, and hidden units emerging from noise",
        panels=("pictures", "templates", "units", "accuracy"),
        defaults={
            "data": "fashion-mnist",
            "hidden": 256,
            "lr": 0.001,
            "batch_size": 256,
            "steps": 3920,
            "l2": 0.003,  # without it, Adam piles weight on rare edge pixels, and the garments cannot be seen
            "test_fraction": 1 / 6,
        },
        needs=(needs.IMAGES, needs.ONE_HIDDEN, needs.HELD_OUT),
        refuses=("run", "features", "loss", "scale", "weights"),
    ),
    Entry(
        "descent",
        _LEARNING,
        "The loss as a surface over the weights, and the paths that rates, optimisers and seeds take down it",
        panels=("surface", "plane", "readouts"),
        defaults={"data": "streaks", "optimizer": "sgd", "lr": 0.6, "steps": 150, "init": "he", "seed": 6},
        shows_together={"seeds": (2, 6), "vary": (2, 6)},
        may_vary=(*_TRAINING, "batch_size", "init", "weights"),
    ),
    Entry(
        "backprop",
        _LEARNING,
        "One point goes forward and its gradient comes back, with every number shown; then the step",
        panels=("plane", "network", "notes", "graph", "readouts", "loss"),
        defaults={"hidden": 2, "activation": "tanh", "points": 8, "optimizer": "sgd", "steps": 400, "seed": 28},
    ),
    Entry(
        "gradients",
        _LEARNING,
        "Units that start alike, a gradient that fades through sigmoids, and ReLU units that die",
        panels=("plane", "network", "layers", "graph"),
        defaults={
            "data": "ring",
            "hidden": (8,) * 6,
            "init": "he",
            "optimizer": "sgd",  # Adam would rescale the small gradients that it is about
            "lr": 0.1,
            "steps": 1000,
            "seed": 9,
        },
        needs=(needs.PLANE, needs.MANY_HIDDEN),
        refuses=_all_but(*_TRAINING, *_DATA, "hidden", "loss", "batch_size"),
    ),
    Entry(
        "overfit",
        _LEARNING,
        "Tendrils grow round noisy points; then stopping early, a penalty and more data",
        panels=("plane", "loss", "notes", "runs", "bars"),
        defaults={
            "data": "moons",
            "points": 1000,
            "noise": 0.32,
            "test_fraction": 0.2,
            "data_seed": 5,  # its first points have strays deep in the other class
            "hidden": (16, 16),
            "activation": "tanh",
            "lr": 0.01,
            "steps": 1000,
        },
        needs=(needs.PLANE, needs.HELD_OUT, needs.ROWS_TO_SPARE, needs.FITTING_LOSS),
        refuses=("run", "l1", "l2"),
    ),
    Entry(
        "depth",
        _LEARNING,
        "Layers fold a spiral until a line is enough; then the flat pieces of a deep and a wide network",
        panels=("plane", "counts"),
        defaults={
            "data": "spiral",
            "hidden": (8, 8, 8),
            "init": "he",
            "lr": 0.01,
            "l2": 0.0001,
            "steps": 2000,
            "seed": 7,
        },
        needs=(needs.FEW_LAYERS, *needs.FOLDABLE, needs.COUNTABLE),
        refuses=("run", "weights"),
    ),
]
SCENES = {entry.name: entry for entry in _ENTRIES}


CARD = Entry("card", "", "A lecture's title or chapter card", panels=(), needs=())
BRIDGE = Entry("bridge", "", "From one part of a lecture to the next", panels=(), needs=())
_NEEDS_BEATS = ("beats", "step", "panels", "title", "no_title", "no_captions", "voice")


def entry_of(kind: type) -> Entry:
    """The entry for a user's own scene, whose class is `kind`."""
    defaults = dict(getattr(kind, "defaults", {}))
    base = SCENES.get(getattr(kind, "name", ""))
    if base:  # a scene based on a built-in one, or copied from it, keeps that one's defaults and needs
        inherited = tuple(name for name in base.two_input_defaults if name not in defaults)
        defaults = base.defaults | defaults
        base = replace(base, linear_for_one_input=base.linear_for_one_input and "hidden" not in defaults)
        return replace(base, name=kind.__name__, defaults=defaults, two_input_defaults=inherited, scene_class=kind)
    refuses = () if hasattr(kind, "story") else _NEEDS_BEATS
    return Entry(
        kind.__name__, group="", summary="", panels=(), defaults=defaults, needs=(), refuses=refuses, scene_class=kind
    )


def find(scene: SceneLike) -> Entry:
    """The entry for a `scene`: a built-in one's name, a path such as my_scene.py or my_scene.py:Name, or a class."""
    if isinstance(scene, type):
        if not hasattr(scene, "construct"):
            raise InputError(f"{scene.__name__} is not a scene; base it on xorjax.Stage")
        return entry_of(scene)
    if not isinstance(scene, str | os.PathLike):
        raise InputError(f"give a scene's name, its file or its class, not an object of type {type(scene).__name__}")
    name = os.fspath(scene)
    if own_scene.names_a_file(name):
        path, kind = own_scene.load(name)
        return replace(entry_of(kind), file=str(path), scene_class=None)  # each process loads the file for itself
    if normal_name(name) not in SCENES:
        raise unknown("scene", name, SCENES)
    return SCENES[normal_name(name)]
