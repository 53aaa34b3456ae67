"""The views of the overfit scene."""
