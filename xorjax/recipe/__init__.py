"""What is asked for: the options, the catalogue of scenes, and the recipe that a render stores."""
