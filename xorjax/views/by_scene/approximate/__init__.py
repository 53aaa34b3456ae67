"""The views of the approximate scene."""
