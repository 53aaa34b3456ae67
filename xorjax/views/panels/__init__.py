"""Small multiples: a plane for each run, and the way from one of them to a large plane and back."""
