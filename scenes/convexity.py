"""The proof in one picture: the two diagonals cross."""

from collections.abc import Iterator
from itertools import chain

from manim import Animation

from xorjax.story.beat import Beat, Cue, Move
from xorjax.story.direction import DIMMED
from xorjax.story.storyboard import Storyboard
from xorjax.views.by_scene.convexity.cast import (
    ADDED_UP,
    ADDENDS,
    BLUE,
    EXPANDED,
    OF_SCORES,
    OF_WEIGHTS,
    ORANGE,
    RESULT,
    SIGN,
    TWICE,
    Cast,
    Journeys,
)

CLOSER = 1.4  # as near as leaves all four points in view
FLOWN_OVER = 0.12  # the opacity of lines that copies cross


class Convexity(Storyboard):
    """A side of a line holds every segment between its points, so it cannot hold just one of XOR's diagonals."""

    name = "convexity"

    def story(self) -> Iterator[Beat]:
        self.cast = Cast(self)
        self.show(self.cast.plane)
        yield from self._diagonals()
        yield from self._crossing()
        yield self._sums()
        yield self._contradiction()

    def _diagonals(self) -> Iterator[Beat]:
        cast = self.cast
        plane = cast.plane
        yield self.beat(
            "convex",
            cast.clock.go(cast.holds_blue, run_time=1.2),
            Cue("points"),
            plane.to(0.6, picked=1),
            Cue("segment"),
            plane.to(1, drawn=[1, 0]),
            Cue("stays"),
            *(plane.to(1, segments=segments) for segments in cast.wanderings),
            hold=0.8,
        )
        yield self.beat("blue", plane.to(1, dots=1), Cue("diagonal"), plane.to(2, segments=cast.diagonals))
        yield self.beat(
            "orange", cast.clock.go(cast.holds_orange, run_time=2.2), Cue("diagonal"), plane.to(1.4, drawn=1)
        )

    def _crossing(self) -> Iterator[Beat]:
        cast = self.cast
        plane = cast.plane
        closing_in = [plane.resize(plane.axes_in(plane.place, zoom=CLOSER), 1.4), plane.to(1.4, midpoint=1, picked=0)]
        yield self.ask("question", plane.to(field=0, boundary=0), Cue("cross"), closing_in)
        yield self.beat(
            "cross",
            [*self.push_in(plane.crossing(), zoom=2.2, run_time=1.8), plane.to(1.8, claims=[1, 0])],
            Cue("both"),
            plane.to(1.2, claims=1),
            plane.to(0.6, clash=1),
            Cue("none"),
            [*self.pull_back(1.6), plane.resize(plane.whole_axes, 1.6)],
        )

    def _together(self, journeys: Journeys, run_time: float, *, reveals: bool = True) -> list[Animation]:
        """Flights that land at the same moment."""
        return list(chain(*(self.fly(journey, run_time=run_time, reveals=reveals) for journey in journeys)))

    def _sums(self) -> Beat:
        cast = self.cast
        plane = cast.plane
        making_room = [plane.resize(plane.axes_in(cast.beside_notes)), plane.to(0.6, clash=0)]
        return self.beat(
            "algebra.sums",
            [*making_room, *self.show(cast.tags, cast.middle, cast.sums, run_time=1.4)],
            Cue("ends"),
            *self._sum(BLUE, pace=0.9),
            Cue("orange"),
            *self._sum(ORANGE, pace=0.55),
        )

    def _sum(self, label: int, pace: float) -> Iterator[Move | Cue]:
        """The scores at a diagonal's ends add up to twice that at its middle. Each step takes `pace` seconds."""
        cast = self.cast

        def writing(line: int, place: int) -> Animation:
            return cast.sums.to(pace, shown=cast.sums_up_to(label, line, place))

        yield [writing(OF_SCORES, ADDENDS[-1]), *self.fly(*cast.ends_into_sum(label), run_time=pace)]
        yield [writing(OF_WEIGHTS, EXPANDED[-1]), *self._together(cast.scores_into_weights(label), pace)]
        yield writing(RESULT, ADDED_UP)
        if label == BLUE:
            yield Cue("middle")
        yield [writing(RESULT, TWICE[-1]), *self.fly(*cast.middle_into_sum(label), run_time=pace)]
        yield writing(RESULT, SIGN[-1])

    def _contradiction(self) -> Beat:
        """The sums fade while copies fly over them. The lower copy goes first, so that the two do not cross."""
        cast = self.cast
        return self.beat(
            "algebra.same",
            [cast.sums.to(0.9, shown=cast.only_results(DIMMED)), *self.show(cast.verdict, run_time=0.9)],
            [cast.sums.to(0.4, shown=FLOWN_OVER), *self._together(cast.middle_into_verdict(ORANGE), 0.6)],
            self._together(cast.middle_into_verdict(BLUE), 0.8, reveals=False),
            Cue("below"),
            self._together(cast.sign_into_verdict(BLUE), 0.9),
            Cue("above"),
            self._together(cast.sign_into_verdict(ORANGE), 1),
            [cast.verdict.to(0.3, shown=cast.only_bounds(FLOWN_OVER)), *self._together(cast.bounds_together(), 1.1)],
            Cue("picture"),
            [cast.plane.to(1, clash=1), cast.sums.to(1, shown=1), cast.verdict.to(1, shown=1)],
            hold=1.3,
        )
