"""The views of the boundary scene."""
