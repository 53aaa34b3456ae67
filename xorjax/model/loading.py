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
from xorjax.system.files import readable


def load(path: str | os.PathLike[str]) -> Run:
    """Open the run at `path`, which `Run.save` or `xorjax train -o` wrote. It needs no JAX.

    A file that is damaged, or is no run, raises `InputError`. Nothing in the file is executed.

    >>> import xorjax
    >>> xorjax.train(data="and", steps=20).save("and.npz")
    >>> xorjax.load("and.npz").steps
    20
    """
    file = readable(path, limits.RUN_BYTES)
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
    y, held_out, kept = arrays["y"], arrays["held_out"], arrays["kept"]
    weights, metrics = arrays["weights"], arrays["metrics"]
    classes, columns = tuple(map(str, header["classes"])), tuple(map(str, header["columns"]))
    data = Dataset(arrays["x"], y, classes, columns, bool(header["noisy"]), held_out)
    hidden = tuple(header["hidden"])
    model = Model(data, header["features"], hidden, header["activation"], header["loss"], bool(header["scaled"]))
    sound = (
        len(hidden) <= limits.LAYERS
        and all(type(width) is int and 1 <= width <= limits.WIDTH for width in hidden)
        and len(classes) <= limits.CLASSES
        and len(columns) in (0, data.inputs)
        and (not classes or (y.dtype.kind == "i" and y.min() >= 0 and y.max() < len(classes) > 1))
        and data.in_training.any()
        and kept.dtype.kind == "i"
        and kept.ndim == 1
        and (kept[0], kept[-1] + 1, 4) == (0, *metrics.shape)
        and (np.diff(kept) > 0).all()
        and weights.shape == (len(kept), model.parameters)
        and weights.dtype == metrics.dtype == np.float32
        and np.isfinite(weights).all()
        and np.isfinite(metrics[[0, -1], :2]).all()
        and not np.isinf(metrics).any()
        and model.encoded.size
        and isinstance(header["diverged"], int | None)
        and all(0 <= dict(header["settings"]).get(name, 0) < np.inf for name in ("l1", "l2"))
    )
    if not sound:
        raise ValueError
    return Run(model, kept, weights, metrics, dict(header["settings"]), header["diverged"])
