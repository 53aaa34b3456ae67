"""A model with the weights of one moment. Every panel of a frame draws the same one."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from xorjax.errors import InputError, quoted
from xorjax.model import network
from xorjax.model.backprop import Pass, forward_and_back
from xorjax.model.model import Model
from xorjax.model.network import Layers

VALUES_AT_ONCE = 20_000_000  # of hidden units' outputs


Value = TypeVar("Value")  # a number, or an array with one for each step


class Metrics(NamedTuple, Generic[Value]):
    """How a model does on the training points, and on the held-out ones: NaN if there are none.

    The fields are the columns of `Run.metrics`, and saved runs depend on their order.
    """

    loss: Value
    accuracy: Value
    test_loss: Value
    test_accuracy: Value


METRIC_COUNT = len(Metrics._fields)


def metric_columns(table: np.ndarray) -> Metrics[np.ndarray]:
    """The columns of `table`, which has a row of metrics for each step, by name. They are views, not copies."""
    return Metrics(*table.T)


@dataclass(frozen=True, eq=False)
class Snapshot:
    """A model with the weights of one moment. `run.at(step)` and `run.final` give one.

    Points are given in the data's own units, shaped (points, inputs).

    >>> import xorjax
    >>> start = xorjax.train(data="and", weights=(2, 2, -3), steps=20).at(0)
    >>> start.scores([[0, 1], [1, 1]]).tolist()
    [-1.0, 1.0]
    >>> start.predict([[0, 1], [1, 1]])
    array([0, 1])
    >>> start.predict_proba([[1, 1]]).round(2)
    array([[0.27, 0.73]])
    >>> start.metrics.accuracy
    1.0

    Args:
        model: The data, the features, the layers' sizes and the loss.
        flat: Every weight and bias, as trained.
        step: How many updates came before. It may lie between two.
        tie: The greatest lead that is still a tie, for a part of a model, which is judged as the whole is.
    """

    model: Model
    flat: np.ndarray
    step: float = 0.0
    tie: float | None = None

    @cached_property
    def layers(self) -> Layers:
        """(W, b) per layer for pictures: they take encoded features, and give scores that are 0 on the boundary."""
        return network.from_threshold(self._as_trained, self.model.loss_function.threshold)

    @property
    def _as_trained(self) -> Layers:
        return network.unflatten(self.flat, self.model.sizes)

    @property
    def weights(self) -> Layers:
        """(W, b) per layer in the user's units, with W shaped (inputs, outputs).

        >>> import xorjax
        >>> run = xorjax.train(data="xor", hidden=3, steps=20)
        >>> [(w.shape, b.shape) for w, b in run.final.weights]
        [((2, 3), (3,)), ((3, 1), (1,))]
        """
        return self.model.to_user_units(self._as_trained)

    @property
    def score_weights(self) -> Layers:
        """As `weights`, for the score z that is 0 on the boundary. They differ only in the last bias, for `mse`."""
        return self.model.to_user_units(self.layers)

    def gradients(self, point: int | None = None) -> Layers:
        """(dW, db) per layer, shaped like `weights`: the gradient of the mean training loss, without any penalty.

        Args:
            point: A row of the data, for the gradient of its loss alone.

        >>> import xorjax
        >>> start = xorjax.train(data="and", init="zeros", steps=0).at(0)
        >>> [(dw.ravel().tolist(), db.tolist()) for dw, db in start.gradients(point=3)]
        [([-0.5, -0.5], [-0.5])]
        """
        rows = np.flatnonzero(self.model.data.in_training) if point is None else [self._checked_row(point)]
        pieces = np.array_split(rows, 1 + len(rows) * sum(self.model.sizes) // VALUES_AT_ONCE)
        total = sum(len(piece) * network.flatten(self.backpropagate(piece).gradients) for piece in pieces)
        return network.unflatten(total / len(rows), self.model.sizes)

    def backpropagate(self, rows: Any) -> Pass:
        """Every number on the way forward and back, in the user's units, for these `rows` of the data."""
        data = self.model.data
        features = np.array([feature(data.x[rows]) for feature in self.model.features])
        return forward_and_back(self.model, self.score_weights, features, data.targets[:, rows])

    def _checked_row(self, point: Any) -> int:
        count = len(self.model.data.x)
        if isinstance(point, bool) or not isinstance(point, int | np.integer) or not 0 <= point < count:
            raise InputError(f"point must be a row of the data, from 0 to {count - 1:,}, not {quoted(point)}")
        return int(point)

    def forward(self, encoded: np.ndarray) -> list[np.ndarray]:
        """Every layer's output, (units, points), for features that are already `encoded` by the model."""
        with np.errstate(all="ignore"):
            return network.forward(self.layers, encoded, self.model.activation)

    def activations(self, points: Any) -> list[np.ndarray]:
        """Each hidden layer's output at `points`, shaped (points, units).

        >>> import xorjax
        >>> run = xorjax.train(data="xor", hidden=3, steps=20)
        >>> [layer.shape for layer in run.final.activations(run.data.x)]
        [(4, 3)]
        """
        return [values.T for values in self.forward(self._encode(points))[1:-1]]

    def scores(self, points: Any) -> np.ndarray:
        """The output at each of `points`: above 0 for class 1, or ½ for `mse`. For more classes, (points, classes)."""
        scores = self.forward(self._encode(points))[-1] + self.model.loss_function.threshold
        return scores[0] if len(scores) == 1 else scores.T

    def predict(self, points: Any) -> np.ndarray:
        """The class of each of `points`, as an index into `run.data.classes`."""
        return _winners(self.forward(self._encode(points))[-1])

    def predict_proba(self, points: Any) -> np.ndarray:
        """Each class's probability at `points`, (points, classes), as in scikit-learn. Not every loss gives one."""
        if not self.model.loss_function.gives_probability:
            raise InputError(f"the {self.model.loss} loss gives a score, not a probability; use scores()")
        scores = self.scores(points).astype(float)
        if scores.ndim == 1:
            scores = np.column_stack([np.zeros_like(scores), scores])
        odds = np.exp(scores - scores.max(1, keepdims=True))
        return odds / odds.sum(1, keepdims=True)

    def on_plane(self, points: np.ndarray) -> list[np.ndarray]:
        """Every layer's output, (units, points), at `points` of the picture's plane."""
        return self.forward(self.model.encode(self.model.data.on_slice(points)))

    def on_grid(self, cells: int) -> list[np.ndarray]:
        """Every layer's output, (units, rows, columns), on a grid over the picture with `cells` points to a side."""
        return [values.reshape(-1, cells, cells) for values in self.forward(_encoded_grid(self.model, cells))]

    @cached_property
    def data_scores(self) -> np.ndarray:
        """(outputs, points). Large data goes through in pieces, so that no hidden layer is held whole."""
        encoded = self.model.encoded
        pieces = 1 + encoded.shape[1] * sum(self.model.hidden) // VALUES_AT_ONCE
        if pieces == 1:
            return self.forward(encoded)[-1]
        return np.hstack([self.forward(piece)[-1] for piece in np.array_split(encoded, pieces, axis=1)])

    @property
    def data_classes(self) -> np.ndarray:
        """The class that the model gives to each point of the data."""
        return _winners(self.data_scores)

    @cached_property
    def credit(self) -> np.ndarray:
        """For each point of the data: 1 if right, 0 if wrong, and a share if tied."""
        return network.credit(self.data_scores, self.model.data.targets, self.tie)

    @cached_property
    def tie_width(self) -> float:
        """The greatest lead that is still a tie."""
        return self.tie or float(network.tie_width(network.margins(self.data_scores, self.model.data.targets)))

    def class_accuracy(self, rows: np.ndarray) -> np.ndarray:
        """Each class's accuracy among the data's `rows`, a mask or indices, or NaN where it has none."""
        return network.class_accuracy(self.credit[rows], self.model.data.targets[:, rows])

    def weakest_accuracy(self, rows: np.ndarray) -> float:
        """The accuracy of the class that fares worst among the data's `rows`, a mask or indices."""
        return float(np.nanmin(self.class_accuracy(rows)))

    @cached_property
    def metrics(self) -> Metrics[float]:
        """Its `loss`, `accuracy`, `test_loss` and `test_accuracy`."""
        data = self.model.data
        losses = self.model.loss_function.of_points(self.data_scores, data.targets)
        held_out = ~data.in_training
        return Metrics(
            loss=_mean(losses[data.in_training]),
            accuracy=_mean(self.credit[data.in_training]),
            test_loss=_mean(losses[held_out]),
            test_accuracy=_mean(self.credit[held_out]),
        )

    def _encode(self, points: Any) -> np.ndarray:
        x = np.atleast_2d(np.asarray(points, float))
        if x.shape[1:] != (self.model.data.inputs,):
            raise InputError(f"points must be shaped (points, {self.model.data.inputs}), not {x.shape}")
        return self.model.encode(x)


def _mean(values: np.ndarray) -> float:
    return float(values.mean()) if len(values) else np.nan


def _winners(scores: np.ndarray) -> np.ndarray:
    return (scores[0] > 0).astype(int) if len(scores) == 1 else scores.argmax(0)


def grid(extent: np.ndarray, cells: int) -> np.ndarray:
    """(rows, columns, 2) points from edge to edge of `extent`, `cells` to a side. Row 0 is the bottom."""
    return np.stack(np.meshgrid(*(np.linspace(low, high, cells) for low, high in extent)), -1)


@lru_cache(maxsize=32)
def _encoded_grid(model: Model, cells: int) -> np.ndarray:
    return model.encode(model.data.on_slice(grid(model.data.extent, cells).reshape(-1, 2)))
