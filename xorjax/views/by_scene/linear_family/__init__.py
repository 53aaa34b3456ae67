"""The views of the linear-family scene."""
