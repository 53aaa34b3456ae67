"""Sizes that several scenes ask for, in design pixels of a 16:9 frame."""

from xorjax.geometry.layout import Slot

FULL_WIDTH = 1728  # between the margins
FULL_HEIGHT = 770  # between the title and the caption
SMALL_PLANE = Slot("plane", 680, 720, square=True)  # the flat picture, beside a 3D one
