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

PRODUCT = "x1,x2,x1*x2"
DECOY = "x1,x2,x1**2+x2**2"
HINGE = "x1,x2,max(0,x1+x2-1)"
CANDIDATES = (PRODUCT, DECOY, HINGE)
PRODUCT_WEIGHTS = {"before": -2, "after": -3}  # the boundary is first two lines, and then a hyperbola
BY_HAND = [(1, 1, weight, -0.5) for weight in PRODUCT_WEIGHTS.values()]
PENALTIES = (0.25, 0.025)  # scikit-learn's C = 1 and C = 10
POINTS = 4  # C is 1 / (points × penalty)
TABLE_SLOT = Slot("table", 800, 480, square=True)


class Features(Storyboard):
    """XOR solved by hand with a product, three features tried in training, and two penalties."""

    name = "features"

    def story(self) -> Iterator[Beat]:
        yield from self._by_hand()
        yield from self._candidates()
        yield from self._penalties()

    def _by_hand(self) -> Iterator[Beat]:
        run = Run.by_hand(self.recipe.model.data, BY_HAND, PRODUCT)
        clock = Clock(run)
        room = self.layout(HyperbolaPlane.SLOT, [Equation.slot(run.model, TABLE_SLOT.width), TABLE_SLOT])
        plane = HyperbolaPlane(clock, room["plane"], field=0, boundary=0, misses=0, guides=0)
        table = Table(clock, room["table"], features=0)
        equation = Equation(clock, room["equation"], align=0.5)

        self.show(plane, table)
        yield self.beat("column", table.to(1.2, features=1), hold=2.5)
        yield self.beat("weights", self.show(equation, run_time=0.6), table.to(scores=1), hold=2)
        for row, score in enumerate(run.at(0).scores(run.data.x)):
            focusing = [table.to(0.5, focus=row), plane.to(0.5, focus=row)]
            yield self.beat("rows.above" if score > 0 else "rows.below", focusing, score=decimal(score, 1, signed=True))
        resting = [table.unfocus(), plane.unfocus()]
        yield self.beat("lines", resting, plane.to(1.2, field=1, boundary=1, misses=1), hold=2)
        weights = {name: decimal(weight, 0) for name, weight in PRODUCT_WEIGHTS.items()}
        yield self.beat("hyperbola", clock.go(clock.last, run_time=4), hold=1.5, **weights)
        yield self.beat("asymptotes", plane.to(guides=1), hold=3)

    def _candidates(self) -> Iterator[Beat]:
        runs = [self.train(features=features) for features in CANDIDATES]
        names = [(Math("x_3 = med", "x₃ = "), notation(run.model.features[-1])) for run in runs]
        three = side_by_side(self, runs, names)
        three.panels.enlarged = 1

        yield self.ask("question", *self.cut(three.panels, runs=runs, clock=three.clock))
        yield self.beat(self.training_key(*runs), three.make_room(self), three.reveal(), three.clock.play(7), hold=0.8)
        product, decoy, hinge = runs
        as_expected = product.solved and hinge.solved and not decoy.solved
        yield self.beat("result.two" if as_expected else "result.short", three.judge(), hold=3)
        if as_expected:
            only_hinge = three.panels.only(CANDIDATES.index(HINGE))
            yield self.beat("hinge", three.panels.to(0.8, emphasis=only_hinge), hold=3)

    def _penalties(self) -> Iterator[Beat]:
        runs = [self.train(features=PRODUCT, l2=penalty) for penalty in PENALTIES]
        labels = [self.words.label("penalty", penalty=short(each), c=short(1 / (POINTS * each))) for each in PENALTIES]
        two = side_by_side(self, runs, labels)

        yield self.beat("penalty", *self.cut(*two.views, runs=runs, clock=two.clock), two.reveal(), two.clock.play(5))
        strong, weak = runs
        yield self.beat(
            "hidden.fix" if weak.solved and not strong.solved else "hidden.plain",
            two.judge(),
            hold=3,
            strong=percent(strong.accuracy[-1]),
            weak=percent(weak.accuracy[-1]),
        )
