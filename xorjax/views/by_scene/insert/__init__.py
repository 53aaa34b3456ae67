"""The views of the slides that a lecturer brings."""
