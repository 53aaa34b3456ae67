"""Which panels the picture has, and where each goes. Sizes are in design pixels."""

from xorjax.geometry.box import Box
from xorjax.geometry.layout import STACK_GAP, Slot, arrange
from xorjax.model import needs
from xorjax.model.model import Model
from xorjax.views import Equation, Readouts

MARGIN = 34
COLUMN_WIDTH = 700
NARROW_COLUMN_WIDTH = 560  # of numbers without the equation
PANEL_HEIGHT = 740
ROOM_FOR_TWO = 1000  # a frame with a shorter side than this has one large panel
PLANE = Slot("plane", COLUMN_WIDTH, PANEL_HEIGHT, square=True)
CURVE = Slot("curve", 1000, PANEL_HEIGHT)
SPACE = Slot("space", 900, PANEL_HEIGHT)
SURFACE = Slot("surface", 1100, PANEL_HEIGHT)
WEIGHTS = Slot("weights", 720, PANEL_HEIGHT, square=True)
NETWORK = Slot("network", 800, PANEL_HEIGHT)
WIDE_LOSS = Slot("loss", 880, 250)
TALL_LOSS = Slot("loss", COLUMN_WIDTH, 480)
SHORT_LOSS = Slot("loss", COLUMN_WIDTH, 250)


def model_panel(model: Model) -> Slot | None:
    """The panel that shows the inside of `model`, if any suits it."""
    if needs.is_met(needs.LIFTED, model):
        return SPACE
    if needs.is_met(needs.WEIGHTS, model):
        return WEIGHTS
    if needs.is_met([needs.PLANE, needs.HIDDEN], model):
        return NETWORK
    return None


def lay_out(model: Model, view: str, frame: Box, *, long_equation: bool = False) -> dict[str, Box]:
    """Each panel's box, by name.

    Args:
        model: The one on show.
        view: The page's choice of what to show of it.
        frame: The whole picture.
        long_equation: Whether the equation needs a row of its own.
    """
    room = frame.grown(-MARGIN)
    boxes = {}
    width = NARROW_COLUMN_WIDTH if long_equation else COLUMN_WIDTH
    numbers = [Readouts.SLOT._replace(width=width)]
    equation = Equation.slot(model, COLUMN_WIDTH)
    if equation and long_equation:
        boxes["equation"] = room.inset(top=room.height - equation.height)
        room = room.inset(bottom=equation.height + STACK_GAP)
    elif equation:
        numbers.append(equation)
    large = _large_panels(model, view, has_room=min(frame.width, frame.height) >= ROOM_FOR_TWO)
    if len(large) > 1:
        return boxes | arrange([*([slot] for slot in large), numbers, [WIDE_LOSS]], room)
    loss = TALL_LOSS if frame.width > frame.height else SHORT_LOSS
    return boxes | arrange([large, [*numbers, loss._replace(width=width)]], room)


def _large_panels(model: Model, view: str, has_room: bool) -> list[Slot]:
    data = CURVE if model.data.inputs == 1 else PLANE
    other = SURFACE if view == "surface" else model_panel(model)
    if other is None or view == "data":
        return [data]
    if view == "model":
        return [other]
    if has_room:
        return [data._replace(width=COLUMN_WIDTH), other]
    return [other] if other in (SURFACE, SPACE) else [data]  # the lifted sheet shows the data too
