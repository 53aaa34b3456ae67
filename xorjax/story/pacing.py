"""When a beat's moves start and how fast they go, so that they keep time with its words."""

from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

from xorjax.story.beat import Beat

SLOWEST_FOR_SPEECH = 1.6  # motion slows this much at most to keep up with a voice; the rest is a hold


class Pace(NamedTuple):
    """How one move plays."""

    wait: float  # the seconds of rest before it
    slowing: float


def silent_paces(beat: Beat, first: int = 0) -> list[Pace]:
    """A pace for each move of a beat with no voice. Cues share out the time that is to spare, and add none.

    Args:
        beat: The beat.
        first: The index of the first move that plays.
    """
    page_starts = beat.page_starts
    has_pages = len(page_starts) > 1  # whose reading sets the pace
    spare = 0 if has_pages else max(beat.seconds - beat.motion - beat.hold, 0)
    now = 0.0
    paces = []
    for index, length in enumerate(beat.lengths[first:], first):
        early = beat.cues.get(index, 0) * beat.seconds - now
        wait = min(max(early, 0), spare)
        spare -= wait
        wait += max(page_starts.get(index, 0) - now, 0)
        paces.append(Pace(wait, slowing=1))
        now += wait + length
    return paces


def spoken_paces(beat: Beat, due: Mapping[int, float], seconds: float, first: int = 0) -> list[Pace]:
    """A pace for each move of a beat with a voice. The moves from one cue to the next slow together to fill the time.

    Args:
        beat: The beat.
        due: The second at which each cue is spoken, by the index of its move.
        seconds: How long the beat lasts.
        first: The index of the first move that plays.
    """
    last = len(beat.moves)
    edges = sorted({first, last, *(index for index in due if index > first)})
    now = 0.0
    paces = []
    for start, end in pairwise(edges):
        spoken = max((second for index, second in due.items() if index <= start), default=0)
        wait = max(spoken - now, 0)
        now += wait
        motion = sum(beat.lengths[start:end])
        if end == last:
            slowing = _slowing(max(motion + beat.hold, beat.seconds - now), seconds - now)
        else:
            slowing = _slowing(motion, _deadline(beat, due, end) - now)
        paces += [Pace(wait, slowing)] + [Pace(0, slowing)] * (end - start - 1)
        now += slowing * motion
    return paces


def end_of_motion(beat: Beat, due: Mapping[int, float]) -> float:
    """The earliest second at which the moves of `beat` can be over, if each waits until it is `due`."""
    now = 0.0
    for index, length in enumerate(beat.lengths):
        now = max(now, due.get(index, 0)) + length
    return now


def _deadline(beat: Beat, due: Mapping[int, float], move: int) -> float:
    """The latest second at which the `move` with that index can start, and make no cue from there on late."""
    return min(second - sum(beat.lengths[move:index]) for index, second in due.items() if index >= move)


def _slowing(natural: float, available: float) -> float:
    if natural == 0:
        return 1
    return min(max(available / natural, 1), SLOWEST_FOR_SPEECH)
