"""Many scenes as one video or deck."""
