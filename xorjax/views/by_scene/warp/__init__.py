"""The views of the warp scene."""
