"""A lecturer's own pictures and videos, read from local files at the size that they will be shown."""
