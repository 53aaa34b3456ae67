"""Words, numbers and formulas."""
