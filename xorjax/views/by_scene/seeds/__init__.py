"""The views of the seeds scene."""
