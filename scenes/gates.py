"""AND and OR have a line, XOR has none, and neither has its mirror image."""

import itertools
from collections.abc import Iterator

import numpy as np
from manim import Animation

from xorjax.data.builtin import GATES, gate
from xorjax.model.verdict import Verdict
from xorjax.stage.tween import Tween, late, steady
from xorjax.story.beat import Beat, Cue, Move
from xorjax.story.storyboard import Storyboard
from xorjax.views import Clock, LossChart
from xorjax.views.by_scene.gates.gate_panels import GatePanels
from xorjax.views.panels.large import LargePanel, grow_panel, shrink_panel
from xorjax.views.panels.side_by_side import SideBySide, charted_panels
from xorjax.views.planes.input_space import BARE

NAMES = ("and", "or", "xor")
AND, OR, XOR = range(len(NAMES))
DIM = 0.3  # how strongly the solved panels show, so that the others stand out

# The second half has the first with its labels swapped, so that two rows put each under its opposite.
FIRST_HALF = [(0, *others) for others in itertools.product((0, 1), repeat=3)]
LABELLINGS = FIRST_HALF + [tuple(1 - label for label in labels) for labels in FIRST_HALF]


class Gates(Storyboard):
    """XOR's picture is relabelled into three gates that train side by side, and then into all 16 labellings."""

    name = "gates"

    def story(self) -> Iterator[Beat]:
        runs = [self.train(data=name) for name in NAMES]
        names = [name.upper() for name in NAMES]
        colours = [self.look.theme.unit(index) for index in range(len(runs))]
        clock = Clock(*runs)
        panels, chart_box = charted_panels(self, clock, names, GatePanels, origin=XOR, colours=colours, scored=True)
        self.panels = panels.set(**BARE, enlarged=1, dealt=0, relabelled=0)
        self.chart = LossChart(clock, chart_box, colours=colours, tags=names, span=clock.last)
        self.gates = SideBySide(clock, self.panels, self.chart)
        self.plane = LargePanel(self.panels, XOR)

        self.show(self.plane)
        yield self._three_gates()
        yield self._loss()
        yield self.beat(self.training_key(*runs), clock.play(5, start=min(1, clock.last)), hold=0.6)
        yield self.beat(
            "result.both" if runs[AND].solved and runs[OR].solved else "result.short",
            self.panels.to(0.7, solved=1),
            Cue("xor"),
            [self.panels.to(0.7, stuck=1), self.chart.to(0.7, emphasis=self.panels.only(XOR))],
            grow_panel(self, self.panels, self.plane, self.chart, run_time=1.8),
            hold=1,
        )
        yield from self._every_labelling()

    def _three_gates(self) -> Beat:
        panels = self.panels
        clock = self.gates.clock
        splitting = [*shrink_panel(self, self.plane, panels, run_time=1.7), Tween(panels, 2.4, late, dealt=1)]
        return self.beat(
            "gates",
            [self.annotate(*clock.runs, clock=clock), Tween(self.plane, 1.2, steady, focus=panels.rows[-1])],
            self.plane.unfocus(),
            Cue("copies"),
            splitting,
            Cue("and"),
            Tween(panels, 1.2, steady, relabelled=panels.up_to(AND)),
            panels.to(0.4, trues=panels.up_to(AND)),
            Cue("or"),
            Tween(panels, 0.8, steady, relabelled=1),
            panels.to(0.4, trues=panels.up_to(OR)),
            Cue("xor"),
            panels.to(0.8, trues=1),
            hold=1,
        )

    def _loss(self) -> Beat:
        """Each point's loss swells around it. A panel's four fly into the start of its curve, which takes one step."""
        gates = self.gates
        swelling: list[Move | Cue] = [
            [self.panels.to(0.5, trues=0), gates.reveal()],
            Cue("wrong"),
            [self.panels.to(1.2, losses=1)],
        ]
        has_discs = self.panels in self.on_stage
        return self.beat(
            self.words.variant("loss", "discs") if has_discs else "loss",
            *(swelling if has_discs else []),
            Cue("all"),
            gates.make_room(self),
            self._gather_losses(),
            Cue("step"),
            gates.clock.go(min(1, gates.clock.last), run_time=1.2),
            hold=0.8,
        )

    def _gather_losses(self) -> list[Animation]:
        panels = self.panels
        if panels not in self.on_stage or self.chart not in self.on_stage:
            return [panels.to(0.6, losses=0)]
        self.chart.emphasis = 0
        moves: list[Animation] = [panels.to(0.6, losses=0), Tween(self.chart, 1.6, late, emphasis=1)]
        for index, row in itertools.product(range(len(NAMES)), panels.rows):
            moves += self.fly((panels.disc(index, row), self.chart.tip(index)), run_time=1.6, reveals=False)
        return moves

    def _every_labelling(self) -> Iterator[Beat]:
        runs = [self.train(data=gate(labels)) for labels in LABELLINGS]
        clock = Clock(*runs)
        xor = LABELLINGS.index(GATES["xor"])
        wall = GatePanels(clock, (), self.panels.place, origin=xor, fills=True, relabelled=0, **BARE)
        plane = LargePanel(wall, xor)
        found = len([run for run in runs if run.solved])
        separable = [bool(Verdict(run).separable) for run in runs]
        self.facts |= {"count": len(runs), "found": found, "separable": sum(separable)}

        wiping = [self.plane.to(0.3, stuck=0, misses=0), *self.hide(self.chart)]
        yield self.beat(
            "labellings",
            [*wiping, *self.become(self.plane, plane, run_time=0.8), self.annotate(*runs, clock=clock)],
            shrink_panel(self, plane, wall, run_time=2.2),
            Cue("ways"),
            Tween(wall, 2.6, steady, relabelled=wall.in_a_wave()),
            hold=0.6,
        )
        yield self.ask("question")
        yield self.beat("search", wall.to(0.8, field=1, boundary=1, misses=1, solved=1), clock.play(5.5), hold=0.6)
        yield self.beat(
            "answer.all" if found == sum(separable) else "answer.short",
            wall.to(0.8, stuck=1),
            Cue("failures"),
            wall.to(1.2, emphasis=np.where(separable, DIM, 1)),
            self.point_at(*(wall.panel(index) for index, has_line in enumerate(separable) if not has_line), run_time=1),
            hold=2,
        )
