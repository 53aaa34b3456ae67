"""Layers fold the plane until a line is enough. Then a deep network's flat pieces are counted against a wide one's."""

from collections.abc import Iterator
from itertools import chain

from manim import Animation

from xorjax.model.sizing import matching_width, most_pieces
from xorjax.stage.tween import Tween, steady
from xorjax.stage.view import View
from xorjax.story.beat import Beat, Cue, Move
from xorjax.story.storyboard import FINAL_HOLD, Storyboard
from xorjax.views.by_scene.depth.cast import Cast
from xorjax.views.spaces.folding_plane import HINGE_TRACED
from xorjax.words.text import percent

ASKEW = 38  # degrees by which the sheet is turned, so that its folds have depth
LAID_BACK = 58  # and by which it is tilted, so that one unit's output is a height
ABOUT_EQUAL = 1.1  # counts within this factor of each other
JUDGED = {"field": 1, "boundary": 1, "misses": 1, "counted": 1}
UNJUDGED = dict.fromkeys(JUDGED, 0)
PREDICTING = {"tints": 0, "field": 1, "boundary": 1, "misses": 1}
TILED = {"tints": 1, "field": 0, "boundary": 0, "misses": 0}
STEPPED_BACK = {"field": 0.4, "boundary": 0.3, "creases": 0.4}  # so that one crease stands out


class Depth(Storyboard):
    """The sheet is creased and folded by each layer, cut, and unfolded. Then its pieces are counted."""

    name = "depth"

    def story(self) -> Iterator[Beat]:
        model = self.run.model
        init = self.recipe.experiment.init
        wide = self.train(hidden=matching_width(model), init=init if isinstance(init, str) else None)
        self.facts["activation"] = self.words.name_of(model.activation)
        self.cast = Cast(self, wide)

        self.show(self.cast.sheet, self.cast.right)
        yield self._line(0)
        if self.cast.sheet.folding.pieces.cuts[0].creases:
            yield self._crease()
        for layer in range(1, len(model.hidden) + 1):
            yield self._fold(layer)
            yield self._line(layer)
        yield self._unfold()
        yield self._units()
        yield self._bound()
        yield self._bend()
        yield self._layers()
        yield self._wide()
        yield self._train()
        yield self._count()
        yield self._result()

    def _line(self, layer: int) -> Beat:
        """A flat boundary is tried on the sheet as it stands, and its count is noted."""
        cast = self.cast
        sheet = cast.sheet
        return self.beat(
            f"line.{self._outcome(layer)}",
            sheet.to(1.2, turn=0, creases=0) if layer else [],
            Cue("line"),
            sheet.to(0.8, **JUDGED),
            Cue("count"),
            [*self.fly((sheet.number(), cast.right.number(layer))), cast.right.to(1.2, grown=cast.right.up_to(layer))],
            hold=1.6 if layer == sheet.folding.last else 0.6,
            right=cast.probes[layer].right,
        )

    def _outcome(self, layer: int) -> str:
        probes = self.cast.probes
        if probes[layer].is_tied:
            return "tied"
        if probes[layer].is_one_sided:
            return "one-sided"
        where = "input" if layer == 0 else "last" if layer == len(probes) - 1 else "layer"
        is_enough = [probe.right == self.facts["points"] for probe in probes]
        if not is_enough[layer]:
            return f"{where}.short"
        return "still" if layer and is_enough[layer - 1] else f"{where}.enough"

    def _crease(self) -> Beat:
        """One unit folds the sheet, before a whole layer does."""
        sheet = self.cast.sheet
        return self.beat(
            "crease",
            sheet.to(0.4, **UNJUDGED),
            Cue("crease"),
            [Tween(sheet, 1.2, steady, hinged=HINGE_TRACED), sheet.to(1.2, tilt=LAID_BACK)],
            Cue("lift"),
            Tween(sheet, 1.8, steady, hinged=1),
            hold=0.6,
        )

    def _fold(self, layer: int) -> Beat:
        sheet = self.cast.sheet
        is_creased = any(cut.creases for cut in sheet.folding.pieces.of_layer(layer - 1))
        if sheet.folding.is_a_point(layer):
            kind = "point"
        elif not is_creased:
            kind = "idle"
        else:
            kind = "first" if layer == 1 else "next"
        return self.beat(
            f"fold.{kind}",
            [sheet.to(0.4, creases=lambda _: 1, **UNJUDGED), sheet.to(1.5, creased=layer, tilt=0, turn=ASKEW)],
            Cue("fold"),
            sheet.to(2.2, stage=layer, hinged=0),
            hold=0.4,
            layer=layer,
            units=self.run.model.hidden[layer - 1],
        )

    def _unfold(self) -> Beat:
        cast = self.cast
        sheet = cast.sheet
        last = cast.probes[-1]
        return self.beat(
            "unfold.plain" if last.is_tied or last.is_one_sided else "unfold",
            sheet.to(0.8, dyed=1, labelled=0, **UNJUDGED),
            Cue("unfold"),
            sheet.to(3.4, stage=0),
            Cue("plane"),
            self.swap(sheet, cast.deep, 1),
            hold=0.6,
        )

    def _units(self) -> Beat:
        cast = self.cast
        deep = cast.deep
        count = cast.counts[cast.lines]
        return self.beat(
            "units.most" if count == most_pieces(cast.lines) else "units.fewer",
            [deep.to(0.7, faded=1, numbered=1, counted=1, **TILED), *self._replace(cast.right, cast.sum)],
            *chain.from_iterable(map(self._add_line, range(1, cast.lines + 1))),
            Cue("total"),
            self.fly((deep.number(), cast.sum.total), run_time=0.8),
            hold=1,
            lines=cast.lines,
            count=count,
            most=most_pieces(cast.lines),
        )

    def _add_line(self, number: int) -> Iterator[Move | Cue]:
        cast = self.cast
        yield Cue(f"line{number}")
        yield Tween(cast.deep, 0.9, steady, cuts=number)
        flying = self.fly((cast.deep.added(number - 1), cast.sum.added_by(number)), run_time=0.8)
        yield [*flying, cast.sum.to(0.5, shown=cast.sum.up_to(number))]

    def _bound(self) -> Beat:
        cast = self.cast
        units = cast.ends[0]
        return self.beat(
            "bound",
            [cast.deep.to(0.7, numbered=0), *self._replace(cast.sum, cast.bound)],
            Cue("rest"),
            [Tween(cast.deep, 2, steady, cuts=units), cast.bound.to(1, shown=cast.bound.up_to(2))],
            Cue("count"),
            [*self.fly((cast.deep.number(), cast.bound.count), run_time=0.9), cast.bound.to(0.6, shown=1)],
            units=units,
            count=cast.counts[units],
            most=most_pieces(units),
        )

    def _bend(self) -> Beat:
        cast = self.cast
        deep = cast.deep
        return self.beat(
            "bend" if cast.has_bends else "bend.none",
            self._replace(cast.bound, cast.pieces),
            [*self._note_pieces(0), deep.to(0.3, picked=1)],
            Cue("crease"),
            Tween(deep, 1.8, steady, cuts=cast.ends[0] + 1),
            Cue("bends"),
            deep.to(1, ringed=1) if cast.has_bends else [],
            hold=0.6,
        )

    def _layers(self) -> Beat:
        cast = self.cast
        moves: list[Move | Cue] = [cast.deep.to(0.3, picked=0, ringed=0)]
        for layer, end in enumerate(cast.ends[1:], 1):
            moves += [Cue(f"layer{layer + 1}"), Tween(cast.deep, 1.6, steady, cuts=end), self._note_pieces(layer)]
        first = cast.counts[cast.ends[0]]
        count = cast.counts[-1]
        return self.beat("layers" if count > first else "layers.none", *moves, hold=1, first=first, count=count)

    def _note_pieces(self, layer: int) -> list[Animation]:
        ledger = self.cast.pieces
        flying = self.fly((self.cast.deep.number(), ledger.number(layer)), run_time=0.9)
        return [*flying, ledger.to(0.9, grown=ledger.up_to(layer))]

    def _wide(self) -> Beat:
        cast = self.cast
        [units] = cast.wide.model.hidden
        return self.beat(
            "wide",
            [*self.hide(cast.pieces), cast.deep.resize(cast.halved, 1.2), cast.deep.to(1.2, faded=0)],
            [*self.show(cast.wide, *cast.plates, run_time=0.6), self.annotate(*cast.clock.runs, clock=cast.clock)],
            Cue("lines"),
            Tween(cast.wide, 2.2, steady, cuts=units),
            hold=0.6,
            units=units,
            deep=cast.deep.model.parameters,
            wide=cast.wide.model.parameters,
        )

    def _train(self) -> Beat:
        clock = self.cast.clock
        return self.beat(
            self.training_key(*clock.runs, about_units=True),
            [*self._on_both(0.6, **PREDICTING), clock.play(1, start=clock.last, end=0)],
            Cue("train"),
            clock.play(4),
            hold=0.6,
        )

    def _count(self) -> Beat:
        cast = self.cast
        deep, wide = cast.compared
        ahead = "deep" if deep > ABOUT_EQUAL * wide else "wide" if wide > ABOUT_EQUAL * deep else "level"
        return self.beat(
            f"count.{ahead}",
            self._on_both(1, **TILED),
            Cue("counts"),
            [cast.deep.to(1.4, bar=deep / max(deep, wide)), cast.wide.to(1.4, bar=wide / max(deep, wide))],
            hold=1,
            deep=deep,
            wide=wide,
        )

    def _result(self) -> Beat:
        """A straight crease is held against a bent one. Then the deep network takes the frame again."""
        cast = self.cast
        deep, wide = cast.clock.runs
        solvers = {(True, True): "both", (True, False): "deep-only", (False, True): "wide-only"}
        ending = solvers.get((bool(deep.accuracy[-1] == 1), bool(wide.accuracy[-1] == 1)), "neither")
        return self.beat(
            f"result.{ending}",
            self._on_both(1, bar=0, **PREDICTING),
            Cue("straight"),
            [*self._on_both(0.8, **STEPPED_BACK), cast.wide.to(0.8, picked=1)],
            Cue("bent"),
            cast.deep.to(1.2, picked=1),
            Cue("deep"),
            [*self.hide(cast.wide, *cast.plates), cast.deep.to(0.5, counted=0), self.annotate(deep, clock=cast.clock)],
            [cast.deep.resize(cast.deep.whole_axes, 1.6), cast.deep.to(1.6, field=1, boundary=1, creases=1)],
            hold=FINAL_HOLD,
            wide_accuracy=percent(wide.accuracy[-1]),
            deep_step=int(deep.accuracy.argmax()),  # the first at which it is at its best
            wide_step=int(wide.accuracy.argmax()),
        )

    def _on_both(self, run_time: float, **targets: float) -> list[Animation]:
        return [plane.to(run_time, **targets) for plane in (self.cast.deep, self.cast.wide)]

    def _replace(self, old: View, new: View) -> list[Animation]:
        return [*self.hide(old, run_time=0.35), *self.show(new, run_time=0.7)]
