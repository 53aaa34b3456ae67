"""The one training loop: a pure update, scanned. Numbers are traced, so a new seed or rate compiles nothing."""

import math
from functools import partial
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax

from xorjax.model import network
from xorjax.model.losses import LOSSES
from xorjax.model.model import Model
from xorjax.model.network import Array, Layers
from xorjax.model.optimizers import OPTIMIZERS
from xorjax.model.snapshot import METRIC_COUNT, Metrics
from xorjax.recipe.experiment import Experiment

# These programs are small, so compiling them costs more than running them. This trims it by a third.
_QUICK: dict[str, Any] = {"xla_backend_optimization_level": 1}
# For one that will run for seconds. It takes twice as long to compile, and a third less to run.
# A sweep's chunks have a core each, so XLA need not share out their loops as well.
_THOROUGH: dict[str, Any] = {"xla_disable_hlo_passes": "cpu-parallel-task-assigner"}
if jax.__version_info__ < (0, 11):
    _QUICK["xla_cpu_use_fusion_emitters"] = False
    _THOROUGH["xla_cpu_prefer_vector_width"] = 512
compiled = partial(jax.jit, static_argnames="method", compiler_options=_QUICK)
compiled_thoroughly = partial(jax.jit, static_argnames="method", compiler_options=_THOROUGH)


class Method(NamedTuple):
    """What shapes the compiled program. A `batch_size` of None takes all the points."""

    activation: str
    loss: str
    optimizer: Any
    batch_size: int | None


class Points(NamedTuple):
    """A row to a point, so that a batch is gathered from whole rows."""

    inputs: Array
    targets: Array


class Problem(NamedTuple):
    """What the compiled program takes as arguments."""

    train: Points
    test: Points
    rate: Array
    l2: Array
    l1: Array


class State(NamedTuple):
    """What one update hands to the next."""

    layers: Layers
    optimizer: Any
    seed: Array
    order: Array  # this epoch's shuffle of the training points; empty for full batches


def prepare(experiment: Experiment, model: Model) -> tuple[Method, Problem]:
    """`experiment` on `model`, split into what is compiled in and what is passed in."""

    def points(rows: np.ndarray) -> Points:
        return Points(model.encoded.T[rows], model.data.targets.T[rows])

    in_training = model.data.in_training
    problem = Problem(
        train=points(in_training),
        test=points(~in_training),
        rate=np.float32(experiment.rate(model)),
        l2=np.float32(experiment.l2),
        l1=np.float32(experiment.l1),
    )
    in_batches = experiment.batch_size and experiment.batch_size < in_training.sum()
    method = Method(model.activation, model.loss, experiment.optimizer, experiment.batch_size if in_batches else None)
    return method, jax.device_put(problem)


def _optimizer(method: Method, problem: Problem) -> optax.GradientTransformationExtraArgs:
    if isinstance(method.optimizer, str):
        return optax.with_extra_args_support(OPTIMIZERS[method.optimizer].build(optax, problem.rate))
    return optax.with_extra_args_support(method.optimizer)


def first_state(method: Method, problem: Problem, layers: Layers, seed: Array) -> State:
    """The state in which `method` starts on `problem` from the weights `layers`. `seed` picks the batches."""
    order = jnp.arange(len(problem.train.inputs) if method.batch_size else 0)
    return State(layers, _optimizer(method, problem).init(layers), seed, order)


begin = compiled(first_state)


class Fit(NamedTuple):
    """How a model does on a set of points: NaN if there are none."""

    loss: Array
    accuracy: Array
    weakest: Array  # the accuracy of the class that fares worst


def _scores(method: Method, layers: Layers, inputs: Array) -> Array:
    return network.forward(network.from_threshold(layers, LOSSES[method.loss].threshold), inputs, method.activation)[-1]


def measure(method: Method, layers: Layers, points: Points) -> Fit:
    """How the weights `layers` do on `points`, with the activation and the loss of `method`."""
    inputs = points.inputs.T
    targets = points.targets.T
    if not targets.size:
        return Fit(*jnp.full(len(Fit._fields), jnp.nan, jnp.float32))
    scores = _scores(method, layers, inputs)
    credits = network.credit(scores, targets)
    loss = LOSSES[method.loss].of_points(scores, targets).mean()
    return Fit(loss, credits.mean(), jnp.nanmin(network.class_accuracy(credits, targets)))


def shuffle(seed: Array, epoch: Array, count: int) -> Array:
    """The order in which `count` training points go into the batches of this `epoch`, from this `seed`."""
    return jax.random.permutation(jax.random.fold_in(jax.random.key(seed), epoch), count)


class _Batch(NamedTuple):
    points: Points
    shares: Array  # each point's part in the mean loss
    order: Array  # the shuffle that it came from


def _batch(size: int | None, train: Points, state: State, step: Array) -> _Batch:
    count = len(train.inputs)
    if not size:
        return _Batch(train, jnp.full(count, 1 / count, jnp.float32), state.order)
    epoch, number = jnp.divmod(step, math.ceil(count / size))
    order = jax.lax.cond(number == 0, lambda: shuffle(state.seed, epoch, count), lambda: state.order)
    places = number * size + jnp.arange(size)
    rows = order[places % count]
    present = places < count  # an epoch's last batch may be short
    return _Batch(Points(train.inputs[rows], train.targets[rows]), present / present.sum(), order)


def update(method: Method, problem: Problem, state: State, step: Array) -> State:
    """`state` after one update by `method` on `problem`. `step` counts from 0, and picks the batch."""
    batch = _batch(method.batch_size, problem.train, state, step)

    def objective(layers: Layers) -> Array:
        scores = _scores(method, layers, batch.points.inputs.T)
        penalty = network.penalty(layers, problem.l2, problem.l1)
        losses = LOSSES[method.loss].of_points(scores, batch.points.targets.T)
        return (batch.shares * losses).sum() + penalty

    value, gradient = jax.value_and_grad(objective)(state.layers)
    changes, memory = _optimizer(method, problem).update(
        gradient, state.optimizer, state.layers, value=value, grad=gradient, value_fn=objective
    )
    return State(optax.apply_updates(state.layers, changes), memory, state.seed, batch.order)


@compiled
def record(method: Method, problem: Problem, state: State, steps: Array, due: Array | None) -> tuple[State, Any]:
    """Take some steps, and note what each starts from.

    Args:
        method: How to train.
        problem: What to train on.
        state: The state before the first of them.
        steps: Their numbers.
        due: For each, whether to measure it. None for all.

    Returns:
        The state after them, and a pair of arrays with a row for each: its flat weights, and its metrics or NaN.
    """

    def metrics(layers: Layers) -> Array:
        train = measure(method, layers, problem.train)
        test = measure(method, layers, problem.test)
        return jnp.stack(Metrics(train.loss, train.accuracy, test_loss=test.loss, test_accuracy=test.accuracy))

    def one_step(state: State, moment: tuple[Array, Array | None]) -> tuple[State, Any]:
        step, is_due = moment
        if is_due is None:
            measured = metrics(state.layers)
        else:
            measured = jax.lax.cond(
                is_due, metrics, lambda _: jnp.full(METRIC_COUNT, jnp.nan, jnp.float32), state.layers
            )
        return update(method, problem, state, step), (network.flatten(state.layers), measured)

    return jax.lax.scan(one_step, state, (steps, due))
