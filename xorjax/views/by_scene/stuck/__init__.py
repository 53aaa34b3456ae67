"""The views of the stuck scene."""
