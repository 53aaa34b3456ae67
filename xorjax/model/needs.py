"""What a scene or a view needs of a model, checked before any training."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from xorjax import limits
from xorjax.errors import InputError
from xorjax.model.model import Model
from xorjax.model.sizing import matching_width, most_pieces

IMAGE_SIDE = 28  # pixels
FEWEST_TO_SPARE = 20  # training points: half of them still hold one of every class


class Need(NamedTuple):
    """One demand: `met` tells whether a model meets it, and `wording` ends the sentence "... needs"."""

    met: Callable[[Model], object]
    wording: str


def _texts(model: Model) -> list[str]:
    return [feature.text for feature in model.features]


def _with_inputs(count: int, need: Need) -> Need:
    """`need`, for data with `count` inputs alone."""
    return Need(lambda model: model.data.inputs != count or need.met(model), need.wording)


CLASSES = Need(lambda model: model.data.classes, "classes")
ONE_INPUT = Need(lambda model: model.data.inputs == 1, "exactly one input column; pick it with --columns A")
PLANE = Need(lambda model: model.data.inputs >= 2 and model.data.classes, "classes and at least two inputs")
TWO_INPUTS = Need(lambda model: model.data.inputs == 2, "exactly two input columns")
TWO_CLASSES = Need(lambda model: len(model.data.classes) == 2, "exactly two classes; pick two with --classes A,B")
PLAIN_INPUTS = Need(lambda model: _texts(model) == ["x1", "x2"], "x1 and x2 as its only features")
LINEAR = Need(lambda model: not model.hidden, "a linear model, --hidden 0")
HIDDEN = Need(lambda model: 1 <= len(model.hidden) <= 3, "one to three hidden layers, as in --hidden 4")
SOME_HIDDEN = Need(lambda model: model.hidden, "a hidden layer, as in --hidden 8,8")
MANY_HIDDEN = Need(lambda model: len(model.hidden) >= 3, "three or more hidden layers, as in --hidden 8,8,8")
ONE_HIDDEN = Need(lambda model: len(model.hidden) == 1, "one hidden layer, as in --hidden 4")
RELU = Need(lambda model: model.activation_function.folds, "--activation relu")
THIRD_FEATURE = Need(
    lambda model: _texts(model)[:-1] == ["x1", "x2"], "x1, x2 and one more feature, as in --features 'x1,x2,x1*x2'"
)
TWO_OR_THREE_INPUTS = Need(
    lambda model: model.data.inputs in (2, 3), "two or three input columns; pick them with --columns A,B,C"
)
THREE_INPUTS = Need(lambda model: model.data.inputs == 3, "exactly three input columns")
PROJECTABLE = Need(
    lambda model: min(model.hidden) >= 2 and (model.data.outputs <= 3 or model.hidden[-1] == 2),
    "two or more units a layer and, for more than three classes, exactly two in the last",
)

IMAGES = Need(
    lambda model: model.data.inputs == IMAGE_SIDE**2, "28 by 28 images: fashion-mnist, or a folder of IDX files"
)
HELD_OUT = Need(lambda model: len(model.data.held_out), "a --test-fraction above 0")
ROWS_TO_SPARE = Need(
    lambda model: model.data.in_training.sum() >= FEWEST_TO_SPARE,
    f"at least {FEWEST_TO_SPARE} training points, since it begins with a part of them",
)
FITTING_LOSS = Need(lambda model: model.loss_function.measures_fit, "a --loss that measures the fit, not perceptron")
PAIR = Need(lambda model: model.hidden == (2,), "--hidden 2")
BENDING = Need(lambda model: model.activation_function.bends, "an --activation that bends")
AT_ZERO = Need(lambda model: not model.loss_function.threshold, "a boundary at 0: --loss squared in place of mse")
FLAT_PIECES = Need(lambda model: model.activation in ("relu", "leaky-relu"), "--activation relu or leaky-relu")
OWN_INPUTS = Need(
    lambda model: _texts(model) == [f"x{index + 1}" for index in range(model.data.inputs)], "the inputs as its features"
)
FEW_LAYERS = Need(lambda model: 2 <= len(model.hidden) <= 5, "two to five hidden layers, as in --hidden 8,8,8")
FEW_CLASSES = Need(lambda model: len(model.data.classes) <= 3, "two or three classes; pick them with --classes A,B,C")
COUNTABLE = Need(
    lambda model: most_pieces(matching_width(model)) <= limits.PIECES,
    f"a smaller network, such as --hidden 16,16,16: a wide one of this size could have over {limits.PIECES:,} pieces",
)

LIFTED = (TWO_INPUTS, TWO_CLASSES, LINEAR, THIRD_FEATURE)
MEASURED = (THREE_INPUTS, TWO_CLASSES, LINEAR, OWN_INPUTS)
LIFTABLE = (
    TWO_OR_THREE_INPUTS,
    TWO_CLASSES,
    LINEAR,
    _with_inputs(2, THIRD_FEATURE),
    _with_inputs(3, Need(OWN_INPUTS.met, "no --features with three inputs, since the third is the height")),
    Need(lambda model: not model.data.slice_at, "no --slice, since it shows all three inputs"),
)
FOLDED = (TWO_INPUTS, TWO_CLASSES, PLAIN_INPUTS, ONE_HIDDEN, RELU)
LINE = (TWO_INPUTS, TWO_CLASSES, LINEAR, PLAIN_INPUTS)
WEIGHTS = (*LINE, AT_ZERO)
WARPED = (PLANE, TWO_INPUTS, PLAIN_INPUTS, HIDDEN, PROJECTABLE)
CREASED = (PLANE, OWN_INPUTS, SOME_HIDDEN, FLAT_PIECES)
FOLDABLE = (*CREASED, TWO_INPUTS, FEW_CLASSES)
SEVERAL_INPUTS = {PLANE, TWO_INPUTS, TWO_OR_THREE_INPUTS, THREE_INPUTS}  # each of which rules out a single one


def is_met(needs: Iterable[Need], model: Model) -> bool:
    """Whether `model` meets all `needs`."""
    return all(need.met(model) for need in needs)


def require(needs: Sequence[Need], model: Model, who: str) -> None:
    """Refuse `model` at the first of `needs` that it fails. `who` names the scene or view that has them."""
    if SEVERAL_INPUTS.intersection(needs) and is_met([CLASSES, ONE_INPUT], model):
        raise InputError(f"{who} needs at least two inputs; the boundary scene shows one")
    for need in needs:
        if not need.met(model):
            raise InputError(f"{who} needs {need.wording}")
