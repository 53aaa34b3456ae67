"""Where the space, the stack of sheets and the formulas stand."""

import math
from typing import NamedTuple

from xorjax.geometry.box import Box

ROW_IN_A_TALL_BODY = 3  # sheets: any other has the height for only one row

# In design pixels.
FORMULA_LINE = 80
FORMULA_GAP = 16
TERM_WIDTH = 190  # at the smallest size that looks well
COLUMN_WIDTH = 400
COLUMN_LINE = 92
COLUMN_GAP = 20
STACK_ROW = 145


class Places(NamedTuple):
    """The formulas and the key are placed from the frame's centre, and the rest within a view of the body."""

    unit_formula: Box
    sum_formula: Box
    formula_rows: int
    key: Box
    one_sheet: Box  # what the world fills, over the unit's formula
    beside_the_stack: Box  # while the sheets wait
    whole_sum: Box  # and with only the sum's formula
    stack: list[Box]


def with_a_column(body: Box, terms: int, sheets: int, key_height: float) -> Places:
    """In a wide `body`, the sum's `terms` come down a column at the right, as the waiting `sheets` leave it.

    The key, of `key_height`, stands at its foot.
    """
    whole = body._replace(left=0, top=0)
    column = body.inset(left=body.width - COLUMN_WIDTH)
    under_the_first_term = whole.inset(left=whole.width - COLUMN_WIDTH, top=COLUMN_LINE)
    world = whole.inset(right=COLUMN_WIDTH + COLUMN_GAP)
    return Places(
        unit_formula=body.inset(top=body.height - FORMULA_LINE),
        sum_formula=column._replace(height=min(terms * COLUMN_LINE, body.height - key_height)),
        key=column.inset(top=column.height - key_height),
        formula_rows=terms,
        one_sheet=whole.inset(bottom=FORMULA_LINE),
        beside_the_stack=world,
        whole_sum=world,
        stack=under_the_first_term.cells(sheets, columns=1) if sheets else [],
    )


def with_rows(body: Box, terms: int, sheets: int, key_height: float) -> Places:
    """In any `body`, the `sheets` wait where a key of `key_height` will be, and the sum's `terms` run at the foot."""
    rows = math.ceil(terms * TERM_WIDTH / body.width)
    strip = body.inset(top=body.height - rows * FORMULA_LINE)
    world = Box(0, 0, body.width, body.height - strip.height - FORMULA_GAP)
    columns = max(min(sheets, ROW_IN_A_TALL_BODY) if body.height > body.width else sheets, 1)
    top = world._replace(height=STACK_ROW * math.ceil(sheets / columns))
    return Places(
        unit_formula=strip,
        sum_formula=strip,
        formula_rows=rows,
        key=body._replace(height=key_height),
        one_sheet=world,
        beside_the_stack=world.inset(top=top.height),
        whole_sum=world.inset(top=key_height),
        stack=top.cells(sheets, columns) if sheets else [],
    )
