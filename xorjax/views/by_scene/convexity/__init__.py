"""The views of the convexity scene."""
