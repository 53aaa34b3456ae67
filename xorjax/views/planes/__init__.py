"""Flat pictures of the input plane and of weight space."""
