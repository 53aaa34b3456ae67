"""What a model is and what a run recorded, in NumPy: pictures need no JAX."""
