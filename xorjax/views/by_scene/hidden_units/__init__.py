"""The views of the hidden-units scene."""
