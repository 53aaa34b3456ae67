"""The views of the fold scene."""
