"""One hidden unit at a time, large."""
