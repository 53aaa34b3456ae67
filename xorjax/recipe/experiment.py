"""The options that describe one run."""

import itertools
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from xorjax import limits
from xorjax.data import builtin, images, sources
from xorjax.data.classes import Choice, with_classes
from xorjax.data.dataset import Dataset
from xorjax.data.extent import Limits
from xorjax.data.presenting import names_of, presented
from xorjax.errors import InputError
from xorjax.model.activations import ACTIVATIONS
from xorjax.model.column_names import numbered
from xorjax.model.losses import LOSSES
from xorjax.model.model import Model
from xorjax.model.optimizers import OPTIMIZERS
from xorjax.model.starts import STARTS
from xorjax.recipe.class_choices import read_classes
from xorjax.recipe.experiment_options import (
    NAMED_DATA,
    is_pair,
    read_activation,
    read_data,
    read_features,
    read_hidden,
    read_init,
    read_optimizer,
    read_seed,
    read_seed_or_ending,
    read_weights,
)
from xorjax.recipe.options import Options, choice, flag_of, list_of, number, option, switch, whole_number
from xorjax.recipe.picture_options import read_axes, read_limits, read_slice

if TYPE_CHECKING:
    from xorjax.model.network import Layers

HEAVY = 2_000_000  # rows times parameters, past which a run on batches is not measured at every step
TABLE_OPTIONS = ("columns", "label", "classes")
PICTURE_OPTIONS = ("axes", "xlim", "ylim", "slice")  # these change no weight, so a saved run takes them too


def _order(model: Model) -> str:
    """How the weights of `model` are typed."""
    if model.hidden:
        return f"for layers of {'–'.join(map(str, model.sizes))}, unit after unit, its weights and then its bias"
    each = " for each class" if model.data.outputs > 1 else ""
    return f"one per feature and then the bias{each}. For a network, give --hidden too"


@dataclass(frozen=True)
class Experiment(Options):
    """All that decides a run: the data, the model and its training. docs/options.md describes each option."""

    data: Any = option("xor-noisy", read_data, f"{', '.join(NAMED_DATA)}, or a file", "NAME|FILE")
    points: int | None = option(None, whole_number(4, limits.ROWS), "how many points to generate, in all", "N")
    noise: float | None = option(None, number(0, 100), "the spread of generated points", "SD")
    test_fraction: float = option(0.0, number(0, 0.9), "the share of points held out for testing", "F")
    columns: tuple[str, ...] | None = option(None, list_of(str, limits.INPUTS), "a file's input columns", "A,B")
    label: str | None = option(None, str, "a file's label column", "C")
    classes: tuple[Choice, ...] | None = option(
        None, read_classes, "the labels to use, in order; 0=no,1=yes also renames them", "A,B"
    )
    axes: tuple[str, ...] | None = option(None, read_axes, "the inputs' names on screen", "A,B")
    xlim: Limits = option(None, read_limits, "the part of the plane to show, across", "LOW,HIGH")
    ylim: Limits = option(None, read_limits, "the part of the plane to show, upwards", "LOW,HIGH")
    slice: tuple[tuple[str, float], ...] | None = option(
        None, read_slice, "show the first two inputs, with the others held at these values", "NAME=VALUE,..."
    )
    scale: bool | None = option(None, switch, "standardise the features (default: for files and data frames)")
    features: str | None = option(
        None, read_features, "expressions in x1, x2 or the columns' names: x1,x2,x1*x2 or poly(3)", "LIST"
    )
    hidden: tuple[int, ...] = option((), read_hidden, "hidden layers: 0 for a linear model, 4, or 8,8", "WIDTHS")
    activation: str = option("relu", read_activation, ", ".join(ACTIVATIONS))
    loss: str = option("cross-entropy", choice("loss", LOSSES), ", ".join(LOSSES))
    optimizer: Any = option("adam", read_optimizer, ", ".join(OPTIMIZERS))
    lr: float | None = option(None, number(0, 1e30, above=True), "the learning rate", "RATE")
    steps: int = option(600, whole_number(0, limits.STEPS), "how many updates", "N")
    batch_size: int | None = option(None, whole_number(1, limits.ROWS), "points per update (default: all)", "N")
    l2: float = option(0.0, number(0, 1e30), "adds L2/2 times the sum of squared weights to the loss")
    l1: float = option(0.0, number(0, 1e30), "adds L1 times the sum of absolute weights to the loss")
    weights: tuple[float, ...] | None = option(
        None, read_weights, "the start, unit after unit: each one's weights and then its bias", "W1,W2,B"
    )
    init: "str | Layers" = option("uniform", read_init, f"how the weights start: {', '.join(STARTS)}")
    seed: int | str = option(0, read_seed_or_ending, "picks the start and the batch order; or solved, or stuck", "N")
    data_seed: int = option(0, read_seed, "picks the sample and the split", "N")

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.is_generated:
            self._refuse(["points", "noise"], f"generated data ({', '.join(builtin.SHAPES)})")
        if not (self.data_file or sources.is_frame(self.data)):
            self._refuse(["columns", "label"], "a file or a data frame")
        if self.weights is not None and self.init != "uniform":
            raise InputError("--weights and --init each give the start; leave one out")
        if not isinstance(self.optimizer, str):
            self._refuse(["lr"], "a named optimizer; an Optax transformation carries its own rate")

    def changed(self, **changes: Any) -> "Experiment":
        """With `changes` in place of its own options. A new Dataset takes none of those that shaped the old data."""
        if isinstance(changes.get("data"), Dataset):
            changes = dict.fromkeys(("points", "noise", "test_fraction", *TABLE_OPTIONS, *PICTURE_OPTIONS)) | changes
        return replace(self, **changes)

    def _refuse(self, names: Iterable[str], applies_to: str) -> None:
        for name in names:
            if getattr(self, name) is not None:
                raise InputError(f"{flag_of(name)} applies only to {applies_to}")

    @property
    def has_own_start(self) -> bool:
        """Whether the starting weights are given, and not drawn from the seed."""
        return self.weights is not None or not isinstance(self.init, str) or not STARTS[self.init].is_random

    @property
    def is_generated(self) -> bool:
        """Whether the points are sampled from a built-in shape."""
        return isinstance(self.data, str) and self.data in builtin.SHAPES

    @property
    def is_images(self) -> bool:
        """Whether the data is Fashion-MNIST, or other pictures in IDX files."""
        return isinstance(self.data, str) and self.data not in builtin.NAMES and images.is_source(self.data)

    @property
    def data_file(self) -> str | None:
        """The path of the table that holds the data, if one does."""
        is_path = isinstance(self.data, str) and self.data not in builtin.NAMES
        return self.data if is_path and not self.is_images else None

    def rate(self, model: Model) -> float:
        """The learning rate in force for `model`; 0 where an Optax transformation carries its own."""
        if self.lr:
            return self.lr
        if not isinstance(self.optimizer, str):
            return 0.0
        optimizer = OPTIMIZERS[self.optimizer]
        if not (model.loss_function.curvature and optimizer.stable_below):
            return optimizer.usual_rate
        # Plain descent on such a loss blows up past a rate that the data sets. A default must stay under that.
        curvature = model.loss_function.curvature * model.score_curvature
        if optimizer.usual_rate * curvature < optimizer.stable_below:
            return optimizer.usual_rate
        return float(f"{1 / curvature:.1g}")  # one digit, since it is shown

    def dataset(self) -> Dataset:
        """Read or generate the points, hold out the test fraction, and say how they are shown."""
        return self.presented(self._points())

    def presented(self, data: Dataset) -> Dataset:
        """`data` with the names, limits and slice that the options give it."""
        return presented(data, self.axes, self.xlim, self.ylim, self.slice)

    def _points(self) -> Dataset:
        rng = np.random.default_rng(self.data_seed)
        if is_pair(self.data):
            inputs, labels = self.data
            data = sources.from_arrays(inputs, labels, self.classes)
        elif sources.is_frame(self.data):
            data = sources.from_frame(self.data, self.columns, self.label, self.classes)
        elif self.data_file:
            data = sources.from_file(self.data, self.columns, self.label, self.classes)
        else:
            data = self._ready_made(rng)
            if self.classes:
                data = with_classes(data, self.classes)
        return data.split(self.test_fraction, rng) if self.test_fraction else data

    def _ready_made(self, rng: np.random.Generator) -> Dataset:
        """Data that comes with its classes."""
        if isinstance(self.data, Dataset):
            return self.data
        if self.is_images:
            return images.load(self.data)
        if self.data in builtin.GATES:
            return builtin.gate(builtin.GATES[self.data])
        return builtin.generate(self.data, self.points, self.noise, rng)

    def model(self) -> Model:
        """The model on its data, without weights."""
        inputs = self.data[0] if is_pair(self.data) else self.data
        is_table = sources.is_frame(inputs) or bool(self.data_file)
        scaled = is_table if self.scale is None else self.scale
        data = self._points()
        model = Model(
            self.presented(data), self._numbered_features(data), self.hidden, self.activation, self.loss, scaled
        )
        _ = model.encoded  # an undefined feature fails here, before any long work
        return model

    def _numbered_features(self, data: Dataset) -> str | None:
        """The features in x1, x2 and so on, whatever the user called the inputs of `data`."""
        if self.features is None or len(self.features) > limits.EXPRESSION_LENGTH:  # which the parser refuses
            return self.features
        try:
            return numbered(self.features, names_of(data, self.axes))
        except InputError as error:
            raise InputError(f"--features: {error}") from None

    def work_per_step(self, model: Model) -> int:
        """Rows times parameters. A large `model` on small batches is measured on all rows only now and then."""
        on_all_rows = len(model.data.x) * model.parameters
        if self.batch_size and on_all_rows > HEAVY:
            return min(self.batch_size * model.parameters, on_all_rows)
        return on_all_rows

    def check_work(self, model: Model, runs: int = 0) -> None:
        """Refuse training that would take too much memory or time.

        Args:
            model: The experiment's own.
            runs: How many there are in a sweep, which measures all rows at every step. 0 for a single run.
        """
        if len(model.data.x) * sum(model.hidden) > limits.FEATURE_CELLS:  # training holds every layer's output
            raise InputError(
                f"rows × hidden units, over all layers, is over the limit of {limits.FEATURE_CELLS:,}; lower either"
            )
        work = runs * len(model.data.x) * model.parameters if runs else self.work_per_step(model)
        if self.steps * work > limits.WORK:
            raise InputError(
                f"runs × steps × rows × parameters is over the limit of {limits.WORK:.0e}; lower one of them"
            )

    def start(self, model: Model, seed: int) -> np.ndarray:
        """The flat starting weights of `model`: those that were given, or else random ones from `seed`."""
        if not isinstance(self.init, str):
            return model.from_user_units(self.init)
        if self.weights is None:
            return model.random_weights(seed, self.init)
        if len(self.weights) != model.parameters:
            raise InputError(f"--weights needs {model.parameters} numbers, not {len(self.weights)}: {_order(model)}")
        layers = []
        remaining = np.array(self.weights)
        for inputs, outputs in itertools.pairwise(model.sizes):
            layer, remaining = np.split(remaining, [(inputs + 1) * outputs])
            units = layer.reshape(outputs, inputs + 1)
            layers.append((units[:, :-1].T, units[:, -1]))
        return model.from_user_units(layers)

    def summary(self, model: Model) -> dict[str, Any]:
        """What a run of `model` remembers of how it was trained: plain values, and no folder names."""
        summary = {name: value for name, value in self.settings().items() if isinstance(value, str | int | float)}
        if isinstance(self.data, str):
            summary["data"] = Path(self.data).name
        if rate := self.rate(model):
            summary["lr"] = rate
        summary["random_start"] = not self.has_own_start
        if self.has_own_start and self.batch_size is None:
            del summary["seed"]  # it chose nothing
        return summary
