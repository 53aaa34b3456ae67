"""Training is the same on every machine: on the CPU, in float32, whatever the caller's JAX is set to."""

from collections.abc import Iterator
from contextlib import contextmanager

import jax

from xorjax.errors import InputError


@contextmanager
def on_cpu() -> Iterator[None]:
    """JAX's settings for training, in this thread and for this block only. It can decorate a function.

    A GPU would be slower on models this small, and would multiply in TF32.
    """
    try:
        cpu = jax.devices("cpu")[0]
    except RuntimeError:
        raise InputError("xorjax trains on the CPU, which JAX_PLATFORMS leaves out; add cpu to it") from None
    with (
        jax.default_device(cpu),
        jax.enable_x64(False),
        jax.default_prng_impl("threefry2x32"),
        jax.threefry_partitionable(True),
        jax.numpy_rank_promotion("allow"),
        jax.numpy_dtype_promotion("standard"),
        jax.debug_nans(False),  # NaN marks what was not measured
        jax.debug_infs(False),
    ):
        yield
