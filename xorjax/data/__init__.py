"""Built-in datasets and the reading of users' tables."""
