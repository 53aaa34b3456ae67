"""The views of the descent scene."""
