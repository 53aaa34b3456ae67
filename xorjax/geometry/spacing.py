"""A layer of a network, spread down the middle of its room."""

from xorjax.geometry.box import Box


def middles_down(room: Box, count: int, side: float, most_pitch: float) -> list[float]:
    """The y of each of `count` things with this `side`, which fill `room` but are at most `most_pitch` apart."""
    pitch = min((room.height - side) / max(count - 1, 1), most_pitch)
    return [room.y + pitch * (index - (count - 1) / 2) for index in range(count)]


def squares_down(room: Box, x: float, count: int, side: float, most_pitch: float) -> list[Box]:
    """Squares on whole pixels, centred at `x`. `room`, `count`, `side` and `most_pitch` are as for `middles_down`."""
    return [Box.centred(x, y, side, side).square() for y in middles_down(room, count, side, most_pitch)]
