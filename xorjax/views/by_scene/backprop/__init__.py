"""The views of the backprop scene."""
