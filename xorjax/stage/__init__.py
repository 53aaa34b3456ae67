"""All that touches Manim's internals: the base scenes, the camera, the renderer and the pen."""
