"""A model's shape on a dataset: its features, their scaling, its layers and its loss."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from xorjax import limits
from xorjax.data.dataset import Dataset
from xorjax.errors import InputError, quoted, unknown
from xorjax.model import network
from xorjax.model.activations import ACTIVATIONS, Activation
from xorjax.model.features import Feature, parse_features
from xorjax.model.losses import LOSSES, Loss
from xorjax.model.network import Layers
from xorjax.model.starts import STARTS

LARGEST = 1e15  # its square still fits in a float32
UNIT_CURVATURE = 0.75  # what a hidden unit adds, against an input
NETWORK_MARGIN = 2  # a network sharpens its loss as its weights grow
CONSTANT = 1e-12  # a feature whose spread is less than this share of its mean varies only by rounding
QUOTED_INPUTS = 4  # that an error shows


@dataclass(frozen=True, eq=False)
class Model:
    """Everything about a model but its weights.

    Args:
        data: What it is trained and tested on.
        expressions: Its features, as in `--features`. None for the inputs themselves.
        hidden: Each hidden layer's width. A linear model has none.
        activation: A name in ACTIVATIONS.
        loss: A name in LOSSES.
        scaled: Whether the features are standardised before the first layer.
    """

    data: Dataset
    expressions: str | None = None
    hidden: tuple[int, ...] = ()
    activation: str = "relu"
    loss: str = "cross-entropy"
    scaled: bool = False

    def __post_init__(self) -> None:
        if self.activation not in ACTIVATIONS:
            raise unknown("activation", self.activation, ACTIVATIONS)
        if self.loss not in LOSSES:
            raise unknown("loss", self.loss, LOSSES)

    @property
    def activation_function(self) -> Activation:
        return ACTIVATIONS[self.activation]

    @property
    def loss_function(self) -> Loss:
        return LOSSES[self.loss]

    @cached_property
    def features(self) -> tuple[Feature, ...]:
        """The first layer's inputs."""
        try:
            features = parse_features(self.expressions, self.data.inputs)
        except InputError as error:
            message = f"--features: {error}"
            if message.endswith("."):  # an unknown name, which may be a column's
                for place, name in enumerate(self.data.columns[:QUOTED_INPUTS], 1):
                    message += f" x{place} is {quoted(name)}."
            raise InputError(message) from None
        if len(self.data.x) * max([len(features), *self.hidden]) > limits.FEATURE_CELLS:
            raise InputError(f"rows times features, or times units, is over the limit of {limits.FEATURE_CELLS:,}")
        return features

    @cached_property
    def sizes(self) -> tuple[int, ...]:
        """Each layer's width, from the features to the scores."""
        return (len(self.features), *self.hidden, self.data.outputs)

    @cached_property
    def parameters(self) -> int:
        """How many weights and biases it has."""
        return network.parameter_count(self.sizes)

    @property
    def plain_inputs(self) -> bool:
        """Whether the features are just the inputs, so that the first layer's zeros are straight lines."""
        return self.expressions is None

    @cached_property
    def scaling(self) -> tuple[np.ndarray, np.ndarray]:
        """Each feature's offset and spread over the training points, or 0 and 1 if unscaled."""
        if not self.scaled:
            return np.zeros(len(self.features)), np.ones(len(self.features))
        x = self.data.x[self.data.in_training]
        columns = (feature(x) for feature in self.features)  # one at a time, since they may be large
        with np.errstate(all="ignore"):
            offset, spread = np.array([(values.mean(), values.std()) for values in columns]).T
        return np.nan_to_num(offset), np.where(spread > CONSTANT * abs(offset), spread, 1)

    def encode(self, points: np.ndarray) -> np.ndarray:
        """What the first layer sees of `points`, (features, points). Undefined values are NaN."""
        encoded = np.empty((len(self.features), len(points)), np.float32)
        for row, feature, offset, spread in zip(encoded, self.features, *self.scaling):
            values = (feature(points) - offset) / spread if self.scaled else feature(points)
            row[:] = np.where(abs(values) < LARGEST, values, np.nan)
        return encoded

    @property
    def encoded(self) -> np.ndarray:
        """What the first layer sees of the data, (features, points). A feature that is undefined there is an error."""
        return self.data.x.T if self._encoded_copy is None else self._encoded_copy

    @cached_property
    def _encoded_copy(self) -> np.ndarray | None:
        """None where the data is stored just so already, as images are, which are too large to hold twice."""
        stored = self.data.x.T
        is_unchanged = self.plain_inputs and not self.scaled and len(self.features) == len(stored)
        is_laid_out = stored.dtype == np.float32 and stored.flags.c_contiguous
        if is_unchanged and is_laid_out and max(stored.max(), -stored.min()) < LARGEST:
            return None
        encoded = self.encode(self.data.x)
        for feature, undefined in zip(self.features, np.isnan(encoded)):
            if undefined.any():
                place = ", ".join(f"{value:g}" for value in self.data.x[undefined.argmax(), :QUOTED_INPUTS])
                raise InputError(
                    f"the feature {quoted(feature.text)} is undefined or too large at {undefined.sum():,} "
                    f"of the {len(undefined):,} points, such as ({place})"
                )
        return encoded

    @cached_property
    def guessing_loss(self) -> float | None:
        """The least loss of a model that ignores its inputs. The perceptron's says nothing: it is 0."""
        of_guessing = self.loss_function.of_guessing
        return of_guessing(self.data.targets[:, self.data.in_training]) if of_guessing else None

    @cached_property
    def score_curvature(self) -> float:
        """How sharply a loss with a curvature of 1 in the score bends in the weights: exact for a linear model.

        For a network it is a generous estimate, since each hidden unit is one more input to the layer after it.
        """
        inputs = self.encoded[:, self.data.in_training].astype(float)
        mean = inputs.mean(1, keepdims=True)
        moments = np.block([[inputs @ inputs.T / inputs.shape[1], mean], [mean.T, 1]])  # the 1 is the bias's input
        from_units = UNIT_CURVATURE * sum(self.hidden) * moments.diagonal().mean()
        from_inputs = np.linalg.eigvalsh(moments)[-1] * (NETWORK_MARGIN if self.hidden else 1)
        return float(from_inputs + from_units)

    def without_hidden_layers(self) -> "Model":
        """The linear model on the same features."""
        linear = replace(self, hidden=())
        vars(linear)["_encoded_copy"] = self._encoded_copy  # which may be large
        return linear

    def drawn_as(self, data: Dataset) -> "Model":
        """The same model on `data`, which has the same points and differs only in how it is drawn."""
        model = replace(self, data=data)
        vars(model).update({name: value for name, value in vars(self).items() if name != "data"})  # all it has cached
        return model

    def random_weights(self, seed: int, start: str = "uniform") -> np.ndarray:
        """The flat starting weights that `seed` picks, by the way in STARTS that is called `start`."""
        rng = np.random.default_rng(seed)
        layers = [STARTS[start].layer(rng, shape) for shape in itertools.pairwise(self.sizes)]
        return network.flatten(layers).astype(np.float32)

    def to_user_units(self, layers: Layers) -> Layers:
        """`layers` as trained, changed to act on unscaled features."""
        offset, spread = self.scaling
        weights, bias = layers[0]
        weights = weights / spread[:, None]
        return [(weights, bias - offset @ weights), *layers[1:]]

    def from_user_units(self, given: Sequence[tuple[Any, Any]]) -> np.ndarray:
        """Flat weights for training, from the `given` (W, b) pairs, which act on unscaled features."""
        layers = as_layers(given)
        shapes = [weights.shape for weights, _ in layers]
        needed = list(itertools.pairwise(self.sizes))
        if shapes != needed:
            raise InputError(f"the weights are shaped {shapes}, but this model needs (inputs, outputs) = {needed}")
        offset, spread = self.scaling
        weights, bias = layers[0]
        flat = network.flatten([(weights * spread[:, None], bias + offset @ weights), *layers[1:]])
        if not (abs(flat) < LARGEST).all():
            raise InputError("the weights hold values that are not finite or too large")
        return flat.astype(np.float32)


def as_layers(given: Any) -> list[tuple[np.ndarray, np.ndarray]]:
    """Copies of the `given` (W, b) pairs as arrays. A vector W has one output."""
    try:
        layers = [(np.asarray(w).astype(float), np.asarray(b).astype(float).ravel()) for w, b in given]
    except (TypeError, ValueError, RuntimeError):
        layers = []
    layers = [(w[:, None] if w.ndim == 1 else w, b) for w, b in layers]
    if not layers or any(w.shape[1:] != b.shape for w, b in layers):
        raise InputError(
            "give weights as [(W, b), ...] per layer, with W shaped (inputs, outputs) and b (outputs,); "
            "from PyTorch, W is weight.detach().T"
        )
    return layers
