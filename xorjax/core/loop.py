"""The one training loop: a pure update, scanned. Numbers are traced, so a new seed or rate compiles nothing."""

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
from xorjax.recipe.experiment import Experiment

# These programs are small, so compiling them costs more than running them. This trims it by a third.
_QUICK: dict[str, Any] = {"xla_backend_optimization_level": 1}
if jax.__version_info__ < (0, 11):
    _QUICK["xla_cpu_use_fusion_emitters"] = False
compiled = partial(jax.jit, static_argnames="method", compiler_options=_QUICK)


class Method(NamedTuple):
    """What shapes the compiled program."""

    activation: str
    loss: str
    optimizer: Any
    batch_size: int | None


class Problem(NamedTuple):
    """What the compiled program takes as arguments. Each set is (inputs, targets), a row to a point, so that
    a batch is gathered from whole rows."""

    train: tuple[Array, Array]
    test: tuple[Array, Array]
    rate: Array
    l2: Array
    l1: Array


class State(NamedTuple):
    layers: Layers
    optimizer: Any
    seed: Array
    order: Array  # this epoch's shuffle of the training points; empty for full batches


def prepare(experiment: Experiment, model: Model) -> tuple[Method, Problem]:
    in_training = model.data.in_training
    train, test = ((model.encoded.T[rows], model.data.targets.T[rows]) for rows in (in_training, ~in_training))
    batch_size = experiment.batch_size if (experiment.batch_size or np.inf) < in_training.sum() else None
    numbers = map(np.float32, (experiment.rate(model), experiment.l2, experiment.l1))
    problem = jax.device_put(Problem(train, test, *numbers))
    return Method(model.activation, model.loss, experiment.optimizer, batch_size), problem


def _optimizer(method: Method, problem: Problem) -> optax.GradientTransformationExtraArgs:
    if isinstance(method.optimizer, str):
        return optax.with_extra_args_support(OPTIMIZERS[method.optimizer].build(optax, problem.rate))
    return optax.with_extra_args_support(method.optimizer)


def first_state(method: Method, problem: Problem, layers: Layers, seed: Array) -> State:
    order = jnp.arange(len(problem.train[0]) if method.batch_size else 0)
    return State(layers, _optimizer(method, problem).init(layers), seed, order)


begin = compiled(first_state)


class Fit(NamedTuple):
    """How a model does on a set of points: NaN if there are none."""

    loss: Array
    accuracy: Array
    weakest: Array  # the accuracy of the class that fares worst


def measure(method: Method, layers: Layers, points: tuple[Array, Array]) -> Fit:
    inputs, targets = (values.T for values in points)
    if not targets.size:
        return Fit(*jnp.full(len(Fit._fields), jnp.nan, jnp.float32))
    scores = network.forward(layers, inputs, method.activation)[-1]
    credits = network.credit(scores, targets)
    loss = LOSSES[method.loss].of_points(scores, targets).mean()
    return Fit(loss, credits.mean(), jnp.nanmin(network.class_accuracy(credits, targets)))


def update(method: Method, problem: Problem, state: State, step: Array) -> State:
    inputs, targets = problem.train
    count, order = len(inputs), state.order
    shares = jnp.full(count, 1 / count, jnp.float32)
    if method.batch_size:
        epoch, batch = jnp.divmod(step, -(-count // method.batch_size))
        key = jax.random.fold_in(jax.random.key(state.seed), epoch)
        order = jax.lax.cond(batch == 0, lambda: jax.random.permutation(key, count), lambda: state.order)
        places = batch * method.batch_size + jnp.arange(method.batch_size)
        rows, present = order[places % count], places < count  # an epoch's last batch may be short
        inputs, targets, shares = inputs[rows], targets[rows], present / present.sum()

    def objective(layers: Layers) -> Array:
        scores = network.forward(layers, inputs.T, method.activation)[-1]
        penalty = network.penalty(layers, problem.l2, problem.l1)
        return (shares * LOSSES[method.loss].of_points(scores, targets.T)).sum() + penalty

    value, gradient = jax.value_and_grad(objective)(state.layers)
    changes, memory = _optimizer(method, problem).update(
        gradient, state.optimizer, state.layers, value=value, grad=gradient, value_fn=objective
    )
    return State(optax.apply_updates(state.layers, changes), memory, state.seed, order)


@compiled
def record(method: Method, problem: Problem, state: State, steps: Array, due: Array | None) -> tuple[State, Any]:
    """Take these steps, giving the flat weights that each starts from and, where they are `due`, their metrics."""

    def metrics(layers: Layers) -> Array:
        train = measure(method, layers, problem.train)
        test = measure(method, layers, problem.test)
        return jnp.stack([train.loss, train.accuracy, test.loss, test.accuracy])

    def one_step(state: State, moment: tuple[Array, Array | None]) -> tuple[State, Any]:
        step, now = moment
        if now is None:
            measured = metrics(state.layers)
        else:
            measured = jax.lax.cond(now, metrics, lambda _: jnp.full(4, jnp.nan, jnp.float32), state.layers)
        return update(method, problem, state, step), (network.flatten(state.layers), measured)

    return jax.lax.scan(one_step, state, (steps, due))
