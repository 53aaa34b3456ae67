"""One large picture with its text in the corners, composed for each shape of frame."""

from typing import NamedTuple

from xorjax.geometry.box import Box

# In design pixels.
WIDEST = 1900  # beyond this, the text would stand too far from the picture
COLUMN = 560  # of text, beside the picture
DEFINITION_HEIGHT = 112
WORKING_HEIGHT = 70
EQUATION_HEIGHT = 90  # it may need two lines
SQUARE_FOOT = 76
EQUATION_LABEL = 30  # reaches above the equation
GAP = 16
SHARED_WIDTH = 50  # of the column: a 3D picture is narrow at its top and bottom, where the text is
HEADROOM = 20  # that a 3D picture hardly uses above and below it, and so may share
TABLE_WIDTH = 440
NARROW_TABLE = 340
LARGEST_INSET = 340
SMALL_INSET = 190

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


def key_width(body: Box, *, beside_equation: bool) -> float:
    """The width that the key may take in `body`, under the equation or `beside_equation`."""
    return body.width - COLUMN - GAP if beside_equation else COLUMN


def in_landscape(body: Box, key_height: float) -> Corners:
    """A column of text at the left of the picture, in `body`, with a key of `key_height`."""
    body = Box.centred(body.x, body.y, min(body.width, WIDEST), body.height)
    column = body._replace(width=COLUMN)
    definition = column._replace(height=DEFINITION_HEIGHT)
    working = _under(definition, WORKING_HEIGHT)
    key = column.inset(top=column.height - key_height)
    equation = _over(key, EQUATION_HEIGHT)
    between = Box(column.left, definition.bottom, COLUMN, equation.top - EQUATION_LABEL - definition.bottom)
    side = min(between.height - 2 * GAP, LARGEST_INSET)
    inset = Box(column.left, between.y - side / 2, side, side)
    table = Box(column.left, working.bottom, TABLE_WIDTH, key.top - GAP - working.bottom)
    return Corners(
        body.inset(left=COLUMN - SHARED_WIDTH, top=-HEADROOM, bottom=-HEADROOM),
        definition,
        working,
        table,
        inset,
        equation,
        key,
    )


def in_square(body: Box, key_height: float, *, has_table: bool) -> Corners:
    """A line of text above the picture and one below, in `body`, with a key of `key_height`, and if it `has_table`."""
    definition = Box(body.left, body.top, body.width / 2 - GAP, DEFINITION_HEIGHT)
    working = Box(body.x, definition.bottom - WORKING_HEIGHT, body.width / 2, WORKING_HEIGHT)
    foot = body.inset(top=body.height - max(key_height, SQUARE_FOOT))
    middle = body.inset(top=DEFINITION_HEIGHT, bottom=foot.height)
    table = middle._replace(width=NARROW_TABLE)
    inset = Box(body.right - SMALL_INSET, body.top, SMALL_INSET, SMALL_INSET)
    key = foot.inset(left=COLUMN + GAP, bottom=(foot.height - key_height) / 2)
    equation = foot._replace(width=COLUMN)
    picture = middle.inset(top=-HEADROOM)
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
    return Corners(picture, definition, working, table, inset, _over(key, EQUATION_HEIGHT), key)


def _under(box: Box, height: float) -> Box:
    return Box(box.left, box.bottom, box.width, height)


def _over(box: Box, height: float) -> Box:
    return Box(box.left, box.top - height, box.width, height)
