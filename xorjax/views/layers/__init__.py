"""What the scenes that follow the plane through its layers, collapse and warp, are made of."""
