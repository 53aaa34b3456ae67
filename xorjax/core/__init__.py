"""Training: the only importer of JAX and Optax."""

import logging

# Manim shows the root logger's notices, among them JAX's search for accelerators that are not there.
logging.getLogger("jax._src.xla_bridge").setLevel(logging.WARNING)
