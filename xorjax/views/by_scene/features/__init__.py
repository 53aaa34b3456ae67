"""The views of the features scene."""
