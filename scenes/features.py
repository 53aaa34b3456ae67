"""What a hand-made feature buys, and what can take it away again."""

from collections.abc import Iterator

import numpy as np

from xorjax.model.run import Run
from xorjax.story.beat import Beat, Cue, Move
from xorjax.story.panels import AT_ONCE
from xorjax.story.storyboard import Storyboard
from xorjax.views.by_scene.features.cast import ByHand, Penalised
from xorjax.views.by_scene.features.feature_panels import HingePanel, SquaresPanel
from xorjax.views.panels.large import LargePanel, grow_panel, shrink_panel
from xorjax.views.panels.side_by_side import SideBySide, side_by_side
from xorjax.views.parts.notation import notation
from xorjax.words.text import Math, decimal, percent, short

PRODUCT = "x1,x2,x1*x2"
DECOY = "x1,x2,x1**2+x2**2"
HINGE = "x1,x2,max(0,x1+x2-1)"
CANDIDATES = (PRODUCT, DECOY, HINGE)
PRODUCT_WEIGHTS = {"before": -2, "after": -3}  # the boundary is first two lines, and then a hyperbola
BY_HAND = [(1, 1, weight, -0.5) for weight in PRODUCT_WEIGHTS.values()]
PENALTIES = (0.25, 0.025)  # scikit-learn's C = 1 and C = 10
POINTS = 4  # C is 1 / (points × penalty)
COLUMNS = ("x1", "x2", "x3")


class Features(Storyboard):
    """XOR solved by hand with a product, three features tried in training, and two penalties."""

    name = "features"

    def story(self) -> Iterator[Beat]:
        self.hand = ByHand(self, Run.by_hand(self.recipe.model.data, BY_HAND, PRODUCT))
        self.show(self.hand.plane, self.hand.table)
        yield self._column()
        yield self._weights()
        yield from map(self._row, range(POINTS))
        yield from self._hyperbola()
        yield from self._candidates()

    def _column(self) -> Beat:
        """Each row's two inputs fly into their product."""
        table = self.hand.table
        products = []
        for name in COLUMNS[:2]:
            products += self.fly(*((table.cell(row, name), table.cell(row, "x3")) for row in range(POINTS)), run_time=2)
        last = POINTS - 1
        lighting = self.point_at(table.cell(last, "x3"), self.hand.plane.mark(last), run_time=1)
        return self.beat("column", table.to(1, features=1), Cue("product"), products, Cue("last"), lighting)

    def _weights(self) -> Beat:
        """The formula is put together from the table's headings."""
        hand = self.hand
        formula = hand.formula
        headings = [(hand.heading(name), formula.factor(index)) for index, name in enumerate(COLUMNS)]
        return self.beat(
            "weights",
            [*self.release(), *self.show(formula, run_time=AT_ONCE), formula.to(0.8, shown=formula.as_far_as(0))],
            Cue("inputs"),
            [*self.fly(*headings[:2], run_time=1.4), formula.to(1.4, shown=formula.as_far_as(2))],
            Cue("product"),
            [*self.fly(headings[2]), formula.to(1.2, shown=formula.as_far_as(3))],
            Cue("half"),
            [formula.to(0.8, shown=1), hand.table.to(0.8, scores=1)],
            hold=0.8,
        )

    def _row(self, row: int) -> Beat:
        """A row's numbers meet the weights, and its score lands on its point."""
        hand = self.hand
        table = hand.table
        working = hand.workings[row]
        score = hand.clock.run.at(0).data_scores[0, row]
        numbers = [(table.cell(row, name), working.factor(index)) for index, name in enumerate(COLUMNS)]
        return self.beat(
            "rows.above" if score > 0 else "rows.below",
            [table.to(0.5, focus=row), hand.plane.to(0.5, focus=row), *hand.write(self, working)],
            self.fly(*numbers, run_time=1.1),
            working.to(0.3, shown=1),
            Cue("side"),
            [
                *self.fly((working.result(), hand.plane.tags.anchor(row)), run_time=1),
                *self.fly((working.result(), table.cell(row, "z")), run_time=1),
            ],
            hold=0.6,
            score=decimal(score, 1, signed=True),
        )

    def _hyperbola(self) -> Iterator[Beat]:
        hand = self.hand
        formula = hand.formula
        plane = hand.wide_plane
        yield self.beat(
            "lines",
            [hand.table.unfocus(), hand.plane.unfocus(), *hand.write(self, formula)],
            [*self.become(hand.plane, plane), *self.hide(hand.table)] if hand.plane in self.on_stage else [],
            plane.to(1, field=1, misses=1),
            Cue("lines"),
            plane.to(1.2, boundary=1),
        )
        yield self.beat(
            "hyperbola",
            formula.to(0.8, shown=formula.only(2)),
            Cue("from"),
            hand.clock.go(hand.clock.last, run_time=4),
            formula.to(0.6, shown=1),
            hold=0.6,
            **{name: decimal(weight, 0) for name, weight in PRODUCT_WEIGHTS.items()},
        )
        yield self.beat(
            "asymptotes",
            plane.to(1.2, guides=1),
            Cue("weight"),
            self.fly(*hand.weights_into_asymptote(0), run_time=1.5),
            self.fly(*hand.weights_into_asymptote(1), run_time=1.5),
            hold=1.5,
        )

    def _candidates(self) -> Iterator[Beat]:
        """The one picture is pulled back from, and is the first of three."""
        hand = self.hand
        runs = [self.train(features=features) for features in CANDIDATES]
        prefix = () if self.square else (Math("x_3 = med", "x₃ = "),)  # a third of a square has no room for it
        names = [(*prefix, notation(run.model.features[-1])) for run in runs]
        three = side_by_side(self, runs, names)
        three.panels.enlarged = 1
        first = LargePanel(three.panels, 0)
        clearing = hand.wide_plane.to(0.6, scores=0, guides=0, field=0, boundary=0, misses=0)
        yield self.ask(
            "question",
            [clearing, *self.hide(hand.formula, hand.table), self.annotate(*runs, clock=three.clock)],
            self.become(hand.wide_plane, first, run_time=0.8),
            Cue("three"),
            shrink_panel(self, first, three.panels),
        )
        yield self.beat(
            self.training_key(*runs), [*three.make_room(self), three.reveal()], three.clock.play(5), hold=0.5
        )

        product, decoy, hinge = runs
        as_expected = product.solved and hinge.solved and not decoy.solved
        yield self._decoy(three, "result.two" if as_expected else "result.short")
        going_back: list[Move] = []
        if as_expected:
            unit = HingePanel(three.panels, CANDIDATES.index(HINGE))
            yield self._hinge(three, unit)
            going_back.append(unit.to(0.4, summed=0, cut=0, field=1, boundary=1))
            going_back.append(shrink_panel(self, unit, three.panels, run_time=1.1))
        yield from self._penalties(three, going_back)

    def _decoy(self, three: SideBySide, key: str) -> Beat:
        squares = SquaresPanel(three.panels, CANDIDATES.index(DECOY))
        return self.beat(
            key,
            three.panels.to(1, solved=1, stuck=1),
            Cue("squares"),
            grow_panel(self, three.panels, squares, three.chart),
            squares.to(3, worked=1),
            Cue("repeat"),
            shrink_panel(self, squares, three.panels, three.chart),
        )

    def _hinge(self, three: SideBySide, unit: HingePanel) -> Beat:
        return self.beat(
            "hinge",
            grow_panel(self, three.panels, unit, three.chart),
            Cue("sum"),
            unit.to(2, summed=1, field=0, boundary=0),
            Cue("cut"),
            unit.to(1.6, cut=1),
            hold=1.3,
        )

    def _penalties(self, three: SideBySide, going_back: list[Move]) -> Iterator[Beat]:
        """Training goes on from the product's own weights, with each penalty."""
        trained = tuple(three.clock.runs[CANDIDATES.index(PRODUCT)].final.flat.tolist())
        runs = [self.train(features=PRODUCT, l2=penalty, weights=trained) for penalty in PENALTIES]
        labels = [self.words.label("penalty", penalty=short(each), c=short(1 / (POINTS * each))) for each in PENALTIES]
        cast = Penalised(self, runs, labels)
        two = cast.both
        has_plane = not self.is_left_out(cast.plane.place)
        yield self.beat(
            "penalty",
            *going_back,
            [three.panels.to(0.3, solved=0, stuck=0), self.annotate(*runs, clock=two.clock)],
            grow_panel(self, three.panels, cast.plane, three.chart) if has_plane else self.hide(three.chart),
            self.show(cast.formula, *(() if has_plane else (two.chart,)), run_time=0.5),
            Cue("penalty"),
            two.clock.play(5),
            hold=0.6,
        )
        strong, weak = runs
        yield self.beat(
            "hidden.fix" if weak.solved and not strong.solved else "hidden.plain",
            self.point_at(*map(cast.plane.mark, np.flatnonzero(strong.final.credit < 1).tolist()), run_time=1.2),
            Cue("weak"),
            [*self.release(), *(self.hide(cast.formula) if has_plane else [])],
            shrink_panel(self, cast.plane, two.panels, two.chart),
            two.judge(),
            hold=2,
            strong=percent(strong.accuracy[-1]),
            weak=percent(weak.accuracy[-1]),
        )
