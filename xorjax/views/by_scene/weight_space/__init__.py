"""The views of the weight-space scene."""
