"""The views of the lift scene."""
