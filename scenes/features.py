"""What a hand-made feature buys, and what can take it away again."""

from collections.abc import Iterator

from xorjax.geometry.layout import Slot
from xorjax.model.run import Run
from xorjax.story.beat import Beat
from xorjax.story.storyboard import Storyboard
from xorjax.views import Clock, Equation, HyperbolaPlane, Table
from xorjax.views.parts.notation import notation
from xorjax.views.side_by_side import side_by_side
from xorjax.words.text import Math, decimal, percent, short

PRODUCT, DECOY, HINGE = "x1,x2,x1*x2", "x1,x2,x1**2+x2**2", "x1,x2,max(0,x1+x2-1)"
BY_HAND = [(1, 1, -2, -0.5), (1, 1, -3, -0.5)]
PENALTIES = (0.25, 0.025)  # scikit-learn's C = 1 and C = 10, on four points


class Features(Storyboard):
    name = "features"

    def story(self) -> Iterator[Beat]:
        yield from self.by_hand()

        runs = [self.train(features=features) for features in (PRODUCT, DECOY, HINGE)]
        names = [(Math("x_3 = med", "x₃ = "), notation(run.model.features[2])) for run in runs]
        three = side_by_side(self, runs, names)
        three.panels.enlarged = 1
        yield self.ask("question", *self.cut(three.panels, runs=runs, clock=three.clock))
        yield self.beat(self.training_key(*runs), three.make_room(self), three.reveal(), three.clock.play(7), hold=0.8)
        as_expected = [run.solved for run in runs] == [True, False, True]
        yield self.beat("result.two" if as_expected else "result.short", three.judge(), hold=3)
        if as_expected:
            yield self.beat("hinge", three.panels.to(0.8, emphasis=three.panels.only(2)), hold=3)

        strong, weak = runs = [self.train(features=PRODUCT, l2=penalty) for penalty in PENALTIES]
        labels = [self.words.label("penalty", penalty=short(each), c=short(1 / (4 * each))) for each in PENALTIES]
        two = side_by_side(self, runs, labels)
        yield self.beat("penalty", *self.cut(*two.views, runs=runs, clock=two.clock), two.reveal(), two.clock.play(5))
        yield self.beat(
            "hidden.fix" if weak.solved and not strong.solved else "hidden.plain",
            two.judge(),
            hold=3,
            strong=percent(strong.accuracy[-1]),
            weak=percent(weak.accuracy[-1]),
        )

    def by_hand(self) -> Iterator[Beat]:
        run = Run.by_hand(self.recipe.model.data, BY_HAND, PRODUCT)
        clock = Clock(run)
        room = self.layout(HyperbolaPlane.SLOT, [Equation.slot(run.model, 800), Slot("table", 800, 480, square=True)])
        plane = HyperbolaPlane(clock, room["plane"], field=0, boundary=0, misses=0, guides=0)
        table, equation = Table(clock, room["table"], features=0), Equation(clock, room["equation"], align=0.5)

        self.show(plane, table)
        yield self.beat("column", table.to(1.2, features=1), hold=2.5)
        yield self.beat("weights", self.show(equation, run_time=0.6), table.to(scores=1), hold=2)
        for row, score in enumerate(run.at(0).scores(run.data.x)):
            focusing = [table.to(0.5, focus=row), plane.to(0.5, focus=row)]
            yield self.beat("rows.above" if score > 0 else "rows.below", focusing, score=decimal(score, 1, signed=True))
        resting = [table.unfocus(), plane.unfocus()]
        yield self.beat("lines", resting, plane.to(1.2, field=1, boundary=1, misses=1), hold=2)
        ends = {name: decimal(row[2], 0) for name, row in zip(("before", "after"), BY_HAND)}
        yield self.beat("hyperbola", clock.go(1, 4), hold=1.5, **ends)
        yield self.beat("asymptotes", plane.to(guides=1), hold=3)
