"""A folder for each scene: the views that it alone uses, and `cast.py` if it builds and places them apart."""
