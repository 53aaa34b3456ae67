"""How heavy type is, for the `weight` of a pen's text."""

REGULAR = 400
MEDIUM = 500
BOLD = 600
