"""The views of the gates scene."""
