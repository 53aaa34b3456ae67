"""The views of the depth scene."""
