"""The room that axes need around the 3D world when their names are spelt out."""

import itertools
from collections.abc import Sequence

import numpy as np

from xorjax.geometry.orbit import Orbit
from xorjax.paint.pen import Pen
from xorjax.paint.typeset import SMALLEST
from xorjax.stage.tween import fade_in
from xorjax.views.spaces.floor import Floor
from xorjax.views.spaces.hugging import Hull, Margin, axis_tips
from xorjax.views.spaces.lens import Lens
from xorjax.views.spaces.space_axes import (
    OVER_TIP,
    TICK_LENGTH,
    Axis,
    name_box,
    name_size,
    outward_from,
    room_for_numbers,
)

TURNING_TO_US = (-0.2, 0.15)  # how far an edge faces the camera, as room is made for its labels

# In design pixels.
USUAL_SCALE = 300  # to a unit of the world: the edges' directions are the same at any
SPARE = 8
UNDER_CORNER = 34


def label_hulls(pen: Pen, axes: Sequence[Axis], floor: Floor, orbit: Orbit, convergence: float) -> list[Hull]:
    """The places that labels hang from, each with the room that they take.

    Args:
        pen: Measures them.
        axes: The floor's two, and the upright one.
        floor: What they stand around.
        orbit: Where the camera stands.
        convergence: That of its lens.
    """
    name = name_size(pen, axes[2])
    beside_numbers = _widest_number(pen, axes[2]) + 2 * TICK_LENGTH + SPARE
    around_tip = Margin(left=max(name.width / 2 + SPARE, beside_numbers), above=OVER_TIP + name.height + SPARE)
    hulls = [
        Hull(axis_tips(floor, orbit), around_tip),
        Hull(floor.rim, Margin(left=beside_numbers, right=UNDER_CORNER, below=UNDER_CORNER)),
    ]
    lens = Lens(orbit, USUAL_SCALE, (0, 0), convergence)
    towards = orbit._replace(elevation=0).basis[2]
    for index, (start, end) in enumerate(itertools.pairwise(floor.rim)):
        axis = axes[index % 2]
        middle = (start + end) / 2
        outward = outward_from(lens, np.array([start, end]))
        box = name_box(pen, axis, outward, room_for_numbers(_widest_number(pen, axis), outward)).grown(SPARE)
        reach = np.maximum([-box.left, -box.top, box.right, box.bottom], 0)
        facing = fade_in(*TURNING_TO_US, float(middle @ towards))
        hulls.append(Hull(middle[None], Margin(*(facing * reach))))
    return hulls


def _widest_number(pen: Pen, axis: Axis) -> float:
    return max((pen.measure(label, SMALLEST) for _, label in axis.marks()), default=0)
