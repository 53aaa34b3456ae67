"""Opening a saved run, which may be damaged or a stranger's."""

import json
import os
from typing import Any

import numpy as np

from xorjax import limits
from xorjax.data.arrays import read_npz
from xorjax.data.dataset import Dataset
from xorjax.errors import InputError
from xorjax.model.model import Model
from xorjax.model.run import Run
from xorjax.model.saving import FORMAT, VERSION
from xorjax.model.snapshot import METRIC_COUNT, metric_columns
from xorjax.system.files import checked_file


def load(path: str | os.PathLike[str]) -> Run:
    """Open the run at `path`, which `Run.save` or `xorjax train -o` wrote. It needs no JAX.

    A file that is damaged, or is no run, raises `InputError`. Nothing in the file is executed.

    >>> import xorjax
    >>> xorjax.train(data="and", steps=20).save("and.npz")
    >>> xorjax.load("and.npz").steps
    20
    """
    file = checked_file(path, limits.RUN_BYTES)
    try:
        arrays = read_npz(file)
        header = json.loads(str(arrays["header"])) if "header" in arrays else {}
        if header.get("format") != FORMAT:
            raise InputError("not a run saved by xorjax")
        if header["version"] > VERSION:
            raise InputError(f"saved in format {header['version']} by a newer xorjax; upgrade to open it")
        return _rebuild(header, arrays)
    except InputError as error:
        raise InputError(f"{file}: {error}") from None
    except (LookupError, TypeError, ValueError, AttributeError, RecursionError):
        raise InputError(f"{file}: the run in it is damaged") from None


def _rebuild(header: dict[str, Any], arrays: dict[str, np.ndarray]) -> Run:
    data = Dataset(
        x=arrays["x"],
        y=arrays["y"],
        classes=tuple(map(str, header["classes"])),
        columns=tuple(map(str, header["columns"])),
        noisy=bool(header["noisy"]),
        held_out=arrays["held_out"],
    )
    model = Model(
        data,
        expressions=header["features"],
        hidden=tuple(header["hidden"]),
        activation=header["activation"],
        loss=header["loss"],
        scaled=bool(header["scaled"]),
    )
    run = Run(model, arrays["kept"], arrays["weights"], arrays["metrics"], dict(header["settings"]), header["diverged"])
    # In this order, since each check relies on those before it.
    checks = (
        _layers_are_sound,
        _data_is_sound,
        _steps_are_sound,
        _weights_are_sound,
        _metrics_are_sound,
        _settings_are_sound,
    )
    if not all(check(run) for check in checks):
        raise ValueError
    _ = model.encoded  # an undefined feature fails here, not in the middle of a render
    return run


def _layers_are_sound(run: Run) -> bool:
    hidden = run.model.hidden
    return len(hidden) <= limits.LAYERS and all(type(width) is int and 1 <= width <= limits.WIDTH for width in hidden)


def _data_is_sound(run: Run) -> bool:
    data = run.data
    if len(data.columns) not in (0, data.inputs) or not data.in_training.any():
        return False
    if not data.classes:  # the targets are real numbers
        return True
    count = len(data.classes)
    return 2 <= count <= limits.CLASSES and data.y.dtype.kind == "i" and 0 <= data.y.min() <= data.y.max() < count


def _steps_are_sound(run: Run) -> bool:
    """Whether the kept steps rise from the first to the last."""
    kept = run.kept
    if kept.dtype.kind != "i" or kept.ndim != 1:
        return False
    return bool(kept[0] == 0 and kept[-1] == run.steps and (np.diff(kept) > 0).all())


def _weights_are_sound(run: Run) -> bool:
    if run.weights.shape != (len(run.kept), run.model.parameters) or run.weights.dtype != np.float32:
        return False
    return bool(np.isfinite(run.weights).all())


def _metrics_are_sound(run: Run) -> bool:
    """Any step may be unmeasured, but for the first and the last."""
    if run.metrics.shape[1:] != (METRIC_COUNT,) or run.metrics.dtype != np.float32:
        return False
    ends = metric_columns(run.metrics[[0, -1]])
    return bool(np.isfinite([ends.loss, ends.accuracy]).all() and not np.isinf(run.metrics).any())


def _settings_are_sound(run: Run) -> bool:
    return isinstance(run.diverged, int | None) and all(0 <= strength < np.inf for strength in run.penalties)
