"""Where the space, the stack of sheets and the formulas stand."""

import math
from typing import NamedTuple

from xorjax.geometry.box import Box

WIDEST_ROW = 3  # sheets

# In design pixels.
FORMULA_LINE = 80
TERM_WIDTH = 215  # at the smallest size that looks well
COLUMN_WIDTH = 400
COLUMN_LINE = 92
COLUMN_GAP = 20
STACK_ROW = 170


class Places(NamedTuple):
    """The formulas' boxes are from the frame's centre. The others lie in a view that is as large as the body."""

    unit_formula: Box
    sum_formula: Box
    formula_rows: int
    one_sheet: Box  # what the world fills, over the unit's formula
    beside_the_stack: Box  # while the sheets wait
    whole_sum: Box  # and with only the sum's formula
    stack: list[Box]


def with_a_column(body: Box, terms: int, sheets: int) -> Places:
    """In a wide `body`, the sum's `terms` come down a column at the right, as the waiting `sheets` leave it."""
    whole = body._replace(left=0, top=0)
    column = body.inset(left=body.width - COLUMN_WIDTH)
    under_the_first_term = whole.inset(left=whole.width - COLUMN_WIDTH, top=COLUMN_LINE)
    world = whole.inset(right=COLUMN_WIDTH + COLUMN_GAP)
    return Places(
        unit_formula=body.inset(top=body.height - FORMULA_LINE),
        sum_formula=column._replace(height=min(terms * COLUMN_LINE, body.height)),
        formula_rows=terms,
        one_sheet=whole.inset(bottom=FORMULA_LINE),
        beside_the_stack=world,
        whole_sum=world,
        stack=under_the_first_term.cells(sheets, columns=1) if sheets else [],
    )


def with_rows(body: Box, terms: int, sheets: int) -> Places:
    """In any `body`, the `sheets` wait at the top, and the sum's `terms` run along the bottom."""
    rows = math.ceil(terms * TERM_WIDTH / body.width)
    strip = body.inset(top=body.height - rows * FORMULA_LINE)
    world = Box(0, 0, body.width, body.height - strip.height)
    top = world._replace(height=STACK_ROW * math.ceil(sheets / WIDEST_ROW))
    return Places(
        unit_formula=strip,
        sum_formula=strip,
        formula_rows=rows,
        one_sheet=world,
        beside_the_stack=world.inset(top=top.height),
        whole_sum=world,
        stack=top.cells(sheets, min(sheets, WIDEST_ROW)) if sheets else [],
    )
