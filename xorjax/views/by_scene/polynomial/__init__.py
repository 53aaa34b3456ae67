"""The views of the polynomial scene."""
