"""The views of a lecture's cards."""
