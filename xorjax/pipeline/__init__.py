"""A recipe in, its files out."""
