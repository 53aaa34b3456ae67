"""One large picture with its text in the corners, composed for each shape of frame."""

from typing import NamedTuple

from xorjax.geometry.box import Box

# In design pixels.
WIDEST = 1900  # beyond this, the text would stand too far from the picture
COLUMN = 480  # of text, beside the picture
WORKING_WIDTH = 640  # it has gone before the sheet rises into its room
DEFINITION_HEIGHT = 112
WORKING_HEIGHT = 70
EQUATION_HEIGHT = 146  # for two lines
EQUATION_LINE = 64
OVER_KEY = 30
EQUATION_LABEL = 30  # reaches above the equation
GAP = 16
TABLE_WIDTH = 440
NARROW_TABLE = 340
LARGEST_INSET = 340
SMALL_INSET = 136


# The picture's share of the height in a portrait frame.
PORTRAIT_PICTURE = 0.68
PICTURE_OVER_TABLE = 0.56


class Corners(NamedTuple):
    """Where everything stands. The table and the inset may share their room."""

    picture: Box
    definition: Box
    working: Box
    table: Box
    inset: Box
    equation: Box
    key: Box
    indent: float = 0  # how much of the picture's width a table takes, at its left


def key_width(body: Box, *, is_square: bool) -> float:
    """The width that the key may take in `body`, in a frame that `is_square` or not."""
    return body.width / 2 if is_square else COLUMN


def in_landscape(body: Box, key_height: float) -> Corners:
    """A column of text at the left of the picture, in `body`, with a key of `key_height`."""
    body = Box.centred(body.x, body.y, min(body.width, WIDEST), body.height)
    column = body._replace(width=COLUMN)
    definition = column._replace(height=DEFINITION_HEIGHT)
    working = _under(definition, WORKING_HEIGHT)._replace(width=WORKING_WIDTH)
    key = column.inset(top=column.height - key_height)
    equation = _equation_over(key)
    between = Box(column.left, definition.bottom, COLUMN, equation.top - EQUATION_LABEL - definition.bottom)
    side = min(between.height - 2 * GAP, LARGEST_INSET)
    inset = Box(column.left, between.y - side / 2, side, side)
    table = Box(column.left, working.bottom, TABLE_WIDTH, key.top - GAP - working.bottom)
    return Corners(body.inset(left=COLUMN), definition, working, table, inset, equation, key)


def in_square(body: Box, key_height: float, *, has_table: bool) -> Corners:
    """A line of text above the picture and one below, in `body`, with a key of `key_height`, and if it `has_table`."""
    definition = Box(body.left, body.top, body.width / 2 - GAP, DEFINITION_HEIGHT)
    key = Box(body.x, body.top, body.width / 2, key_height)
    working = _under(key, WORKING_HEIGHT)
    inset = Box(body.right - SMALL_INSET, body.bottom - SMALL_INSET, SMALL_INSET, SMALL_INSET)
    equation = body.inset(top=body.height - EQUATION_LINE, right=SMALL_INSET + GAP)
    picture = body.inset(top=DEFINITION_HEIGHT, bottom=EQUATION_LINE + GAP)
    table = picture._replace(width=NARROW_TABLE)
    return Corners(picture, definition, working, table, inset, equation, key, NARROW_TABLE + GAP if has_table else 0)


def in_portrait(body: Box, key_height: float, *, has_table: bool) -> Corners:
    """The formula above the picture and the rest below, in `body`, with a key of `key_height`, if it `has_table`."""
    definition = body._replace(height=DEFINITION_HEIGHT)
    working = _under(definition, WORKING_HEIGHT)
    picture = _under(working, body.height * (PICTURE_OVER_TABLE if has_table else PORTRAIT_PICTURE))
    below = body.inset(top=picture.bottom + GAP - body.top)
    column = below._replace(width=COLUMN)
    key = column.inset(top=column.height - key_height)
    aside = below.inset(left=COLUMN + 2 * GAP)
    side = min(aside.width, aside.height)
    inset = Box(aside.right - side, aside.bottom - side, side, side)
    table = Box(below.x - TABLE_WIDTH / 2, below.top, TABLE_WIDTH, key.top - GAP - below.top)
    return Corners(picture, definition, working, table, inset, _equation_over(key), key)


def _equation_over(key: Box) -> Box:
    return _over(key, EQUATION_HEIGHT).shifted(0, -OVER_KEY)


def _under(box: Box, height: float) -> Box:
    return Box(box.left, box.bottom, box.width, height)


def _over(box: Box, height: float) -> Box:
    return Box(box.left, box.top - height, box.width, height)
