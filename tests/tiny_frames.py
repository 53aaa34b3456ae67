"""A stand-in for `Output.screen`, for examples that must run as they are written, but quickly."""

from xorjax.recipe.output import Output

WIDTH = 160
HEIGHT = 96
FPS = 1
_real_screen = Output.screen


@property
def tiny_screen(output):
    """Tiny and slow, except as --size and --fps say."""
    width, height = output.size or (WIDTH, HEIGHT)
    return _real_screen.__get__(output)._replace(width=width, height=height, fps=output.fps or FPS)
