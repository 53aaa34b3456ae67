"""Shapes and timing from numbers, with no drawing library."""
