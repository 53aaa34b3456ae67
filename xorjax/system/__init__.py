"""Files, caches and processes: what any part may need of the machine."""
