"""Three classic models share one score, so they share its limits."""

from collections.abc import Iterator

from xorjax.geometry.layout import Slot
from xorjax.model.losses import LOSSES
from xorjax.model.marking import Marks
from xorjax.model.overlap import classes_overlap
from xorjax.model.run import Run
from xorjax.story.beat import Beat
from xorjax.story.storyboard import Storyboard
from xorjax.views import Graph, Note, Notes
from xorjax.views.charts.measures import fair_measure
from xorjax.views.side_by_side import side_by_side
from xorjax.words.text import Math, percent

SCORE = Math("z = w_1 x_1 + w_2 x_2 + b", "z = w₁x₁ + w₂x₂ + b")
FORMULAS = {
    "squared": Math("(1 - t z)^2", "(1 − tz)²"),
    "perceptron": Math("max(0, -t z)", "max(0, −tz)"),
    "cross-entropy": Math("ln(1 + e^(-t z))", "ln(1 + exp(−tz))"),
}
MARGIN_RANGE = (-3, 3)
LOSS_RANGE = (0, 4)
NOTES_SLOT = Slot("notes", 700, 700)
GRAPH_SLOT = Slot("graph", 900, NOTES_SLOT.height)


class LinearFamily(Storyboard):
    """The score, a graph of each loss, and then the three models in training."""

    name = "linear-family"

    def story(self) -> Iterator[Beat]:
        yield from self._losses()
        yield from self._training()

    def _losses(self) -> Iterator[Beat]:
        label = self.words.label
        colours = {loss: self.look.theme.unit(index) for index, loss in enumerate(FORMULAS)}
        names = [Note(label(loss), colour=colours[loss], height=0.8) for loss in FORMULAS]
        opening = Notes([Note(SCORE, height=1.3), *names], self.layout(Notes.SLOT)["notes"], shown=1, size=80)
        room = self.layout(NOTES_SLOT, GRAPH_SLOT)
        formulas = [Note(formula, label(loss), colours[loss]) for loss, formula in FORMULAS.items()]
        notes = Notes([Note(SCORE, label("score")), *formulas], room["notes"], shown=1)
        curves = [(LOSSES[loss].of_margin, colours[loss]) for loss in FORMULAS]
        graph = Graph(curves, [MARGIN_RANGE, LOSS_RANGE], (label("margin"), label("loss")), room["graph"], drawn=0)

        self.show(opening)
        yield self.beat("score", opening.to(1.5, shown=4), hold=2.5)
        for count, loss in enumerate(FORMULAS, 1):
            arriving = self.cut(notes, graph) if count == 1 else []
            drawing = [notes.to(shown=count + 1), graph.to(1.5, drawn=count)]
            yield self.beat(f"losses.{loss}", *arriving, drawing, hold=2)

    def _training(self) -> Iterator[Beat]:
        # The perceptron's rule is one example at a time. Squared loss curves more steeply, so it takes smaller steps.
        rate = self.recipe.experiment.rate(self.recipe.model)
        changes: dict[str, dict[str, float | None]] = {
            "squared": {"lr": rate / 8 or None},
            "perceptron": {"batch_size": 1, "lr": rate / 32 or None},
        }
        runs = [self.train(loss=loss, **changes.get(loss, {})) for loss in FORMULAS]
        labels = [self.words.label(loss) for loss in FORMULAS]
        family = side_by_side(self, runs, labels, measure=fair_measure(runs, "mistakes"))

        yield self.beat(
            self.training_key(*runs),
            *self.cut(*family.views, runs=runs, clock=family.clock),
            family.reveal(),
            family.clock.play(12),
        )
        separating = len([run for run in runs if self.judge(run).perfect])
        best = percent(max(run.accuracy[-1] for run in runs))
        ending = self._ending(runs, separating, family.panels.outcomes)
        yield self.beat(f"result.{ending}", family.judge(), hold=3, solved=separating, best=best)

    def _ending(self, runs: list[Run], separating: int, marks: Marks) -> str:
        if separating:
            return "all" if separating == len(runs) else "some"
        separable = self.judge(runs[0]).separable
        if separable is None:
            return "plain"
        if separable:
            return "short"
        best = max(runs, key=lambda run: run.accuracy[-1])
        if self.judge(best).only_class is not None:
            return "majority"
        if classes_overlap(runs[0].data):
            return "overlap"
        return "close" if any(marks.passed) or any(run.solved for run in runs) else "none"
