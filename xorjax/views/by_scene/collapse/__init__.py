"""The views of the collapse scene."""
