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
from xorjax.views.charts.loss_chart import fair_measure
from xorjax.views.side_by_side import side_by_side
from xorjax.words.text import Math, percent

FORMULAS = {
    "squared": Math("(1 - t z)^2", "(1 − tz)²"),
    "perceptron": Math("max(0, -t z)", "max(0, −tz)"),
    "cross-entropy": Math("ln(1 + e^(-t z))", "ln(1 + exp(−tz))"),
}


class LinearFamily(Storyboard):
    name = "linear-family"

    def story(self) -> Iterator[Beat]:
        label, colours = self.words.label, list(map(self.look.theme.unit, range(3)))
        room = self.layout(Slot("notes", 700, 700), Slot("graph", 900, 700))
        score = Note(Math("z = w_1 x_1 + w_2 x_2 + b", "z = w₁x₁ + w₂x₂ + b"), label("score"))
        losses = [Note(formula, label(loss), colour) for (loss, formula), colour in zip(FORMULAS.items(), colours)]
        notes = Notes([score, *losses], room["notes"], shown=1)
        curves = [(LOSSES[loss].of_margin, colour) for loss, colour in zip(FORMULAS, colours)]
        graph = Graph(curves, [(-3, 3), (0, 4)], (label("margin"), label("loss")), room["graph"])
        graph.drawn = 0

        names = [Note(label(loss), colour=colour, height=0.8) for loss, colour in zip(FORMULAS, colours)]
        opening = Notes(
            [score._replace(remark="", height=1.3), *names], self.layout(Notes.SLOT)["notes"], shown=1, size=80
        )
        self.show(opening)
        yield self.beat("score", opening.to(1.5, shown=4), hold=2.5)
        for count, loss in enumerate(FORMULAS, 1):
            yield self.beat(
                f"losses.{loss}",
                *(self.cut(notes, graph) if count == 1 else []),
                [notes.to(shown=count + 1), graph.to(1.5, drawn=count)],
                hold=2,
            )

        # The perceptron's rule is one example at a time. Squared loss curves more steeply, so it takes smaller steps.
        rate = self.recipe.experiment.rate(self.recipe.model)
        changes: dict[str, dict[str, float | None]] = {
            "squared": {"lr": rate / 8 or None},
            "perceptron": {"batch_size": 1, "lr": rate / 32 or None},
        }
        runs = [self.train(loss=loss, **changes.get(loss, {})) for loss in FORMULAS]
        family = side_by_side(self, runs, list(map(label, FORMULAS)), measure=fair_measure(runs, "mistakes"))
        yield self.beat(
            self.training_key(*runs),
            *self.cut(*family.views, runs=runs, clock=family.clock),
            family.reveal(),
            family.clock.play(12),
        )
        separating = sum(self.judge(run).perfect for run in runs)
        best = percent(max(run.accuracy[-1] for run in runs))
        ending = self.ending(runs, separating, family.panels.marks)
        yield self.beat(f"result.{ending}", family.judge(), hold=3, solved=separating, best=best)

    def ending(self, runs: list[Run], separating: int, marks: Marks) -> str:
        if separating:
            return "all" if separating == len(runs) else "some"
        separable = self.judge(runs[0]).separable
        if separable is None:
            return "plain"
        if separable:
            return "short"
        if self.judge(max(runs, key=lambda run: run.accuracy[-1])).only_class is not None:
            return "majority"
        if classes_overlap(runs[0].data):
            return "overlap"
        return "close" if any(marks.passed) or any(run.solved for run in runs) else "none"
