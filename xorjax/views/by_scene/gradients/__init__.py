"""The views of the gradients scene."""
