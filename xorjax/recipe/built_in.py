"""The entries of the built-in scenes, in teaching order."""

from xorjax.model import needs
from xorjax.recipe.entry import Entry
from xorjax.recipe.experiment import PICTURE_OPTIONS, TABLE_OPTIONS, Experiment


def _all_but(*honoured: str) -> tuple[str, ...]:
    """The options to refuse, for a scene that honours only these of an experiment's."""
    return tuple(name for name in (*Experiment.names(), "run") if name not in honoured)


_TRAINING = ("seed", "optimizer", "lr", "steps")
_DATA = ("data", "points", "noise", "data_seed", "test_fraction", "scale", *TABLE_OPTIONS, *PICTURE_OPTIONS)
_WATCH = "Watching a model learn"
_FAILS = "Why a line fails"
_FEATURE = "One more feature"
_LEARNED = "Learned features"
_LUCK = "Luck and scale"
_LEARNING = "How a network learns"

ENTRIES = [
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
