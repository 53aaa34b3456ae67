"""All that touches Manim's internals: the base scene, the camera, the renderer, and the base of views."""

from xorjax.stage import stock_cameras as stock_cameras  # so that any view can be added to any scene
