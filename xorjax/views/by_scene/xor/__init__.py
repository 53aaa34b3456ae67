"""The views of the xor scene."""
