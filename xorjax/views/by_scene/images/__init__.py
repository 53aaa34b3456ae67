"""The views of the images scene."""
