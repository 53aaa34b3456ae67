from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from xorjax.geometry.box import Box
from xorjax.geometry.layout import Slot, around

ROOMS = st.sampled_from([(1728, 796), (972, 706), (972, 1462), (2916, 796)])
SIZES = st.tuples(st.integers(300, 900), st.integers(200, 600))


@given(ROOMS, st.lists(SIZES, max_size=2), st.integers(0, 1))
def test_the_subject_is_the_largest_and_no_panel_overlaps_or_leaves_the_room(size, companions, rows):
    room = Box.centred(0, 0, *size)
    beside = [Slot(f"beside {index}", *wanted) for index, wanted in enumerate(companions)]
    boxes = around("subject", beside, [Slot("row", 900, 80)] * rows, room, is_wide=size[0] > 1.4 * size[1])

    assert len(boxes) == 1 + len(beside) + rows
    assert max(boxes, key=lambda name: boxes[name].width * boxes[name].height) == "subject"
    for box in boxes.values():
        assert room.left <= box.left and box.right <= room.right + 1
        assert room.top <= box.top and box.bottom <= room.bottom + 1
    for one, other in combinations(boxes.values(), 2):
        assert one.right <= other.left or other.right <= one.left or one.bottom <= other.top or other.bottom <= one.top
