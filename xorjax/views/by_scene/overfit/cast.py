"""The views of the overfit scene, laid out for each of its shots."""

from collections.abc import Sequence

from xorjax.data.sampling import MOST_SHOWN, sampled_rows
from xorjax.geometry.box import Box
from xorjax.geometry.layout import Slot
from xorjax.model.overfitting import held_out_loss
from xorjax.paint.pen import Writing
from xorjax.stage.anchor import Anchor
from xorjax.stage.clock import Clock
from xorjax.story.storyboard import Storyboard
from xorjax.views.by_scene.overfit.notes import CountNote, LossNote, PenaltyNote
from xorjax.views.by_scene.overfit.trials import Trials
from xorjax.views.charts.bars import Bars
from xorjax.views.charts.held_out_chart import HeldOutChart
from xorjax.views.charts.setting_chart import SettingChart
from xorjax.views.panels.multiples import Multiples
from xorjax.views.parts.key import Key
from xorjax.views.parts.notation import PENALTY
from xorjax.views.parts.plane_words import plane_note
from xorjax.views.planes.held_out_plane import HeldOutPlane
from xorjax.views.planes.input_space import BARE, InputSpace
from xorjax.words.text import decimal, short, whole

COLUMN_SHARE = 0.29  # of the picture's width
NOTES = Slot("notes", 500, 130, strip=True)
CHART = Slot("loss", 500, 500)
BARS = Slot("bars", 600, 430)
RUNS = Slot("runs", *Multiples.SIZE)
LEAST_BAR_SCALE = 0.1
CHOOSERS = 14  # held-out points that stand for them all


class Cast:
    """One plane for all the runs, beside a chart and a note for each part of the story.

    Args:
        board: The scene that they are for.
        trials: The runs.
    """

    def __init__(self, board: Storyboard, trials: Trials) -> None:
        self.clock = Clock(trials.plain)
        self.penalised = [self.clock, *map(Clock, trials.penalised[1:])]
        self.grown = [self.clock, *map(Clock, trials.grown[1:])]
        room = _beside_a_chart(board)
        self.comparison = Comparison(board, trials, room["plane"])

        last = self.comparison.plane
        is_full_width = room["plane"].width == board.body.width  # more height would only be empty
        widest = room["plane"] if is_full_width else board.layout_around(InputSpace.SLOT)["plane"]
        followed = trials.example or ()
        self.plane = HeldOutPlane(self.grown[-1], widest, followed=followed, key_width=last.key.width, **BARE)
        self.beside_chart = self.plane.axes_of(last)

        words = board.words
        self.chart = HeldOutChart(self.clock, room["loss"])
        penalties = list(map(short, trials.penalties))
        penalty_axis = words.label("penalty_axis", symbol=PENALTY)
        self.by_penalty = SettingChart(self.penalised, penalties, penalty_axis, room["loss"], reached=0, focus=0)
        counts = [whole(count) for count in trials.counts]
        self.by_count = SettingChart(self.grown, counts, words.label("count_axis"), room["loss"], reached=0, focus=0)

        self.losses = LossNote(self.clock, room["notes"], board.look)
        self.penalty = PenaltyNote(self.plane, trials.penalised[1], room["notes"], board.look)
        self.count = CountNote(self.plane, room["notes"], board.look)

    def into_the_stop(self) -> list[tuple[Anchor, Anchor]]:
        """The journeys of some held-out points to the end of their curve."""
        data = self.clock.run.data
        rows = [row for row in sampled_rows(data).tolist() if not data.in_training[row]]
        return [(self.plane.mark(row), self.chart.held_out_tip()) for row in rows[:CHOOSERS]]

    def into_the_penalty(self) -> list[tuple[Anchor, Anchor]]:
        """The journeys of the curves' ends to the first column, and of the training loss into the formula."""
        return [
            (self.chart.held_out_tip(), self.by_penalty.dot(0, held_out=True)),
            (self.chart.tip(), self.by_penalty.dot(0)),
            (self.losses.training(), self.penalty.loss()),
        ]


def _beside_a_chart(board: Storyboard) -> dict[str, Box]:
    """The chart stays tall in any frame, or its dip would be lost."""
    if not (board.landscape or board.square):
        return board.layout_around(InputSpace.SLOT, under=[NOTES, CHART])
    chart = CHART._replace(width=max(CHART.width, COLUMN_SHARE * board.body.width))
    return board.layout_around(InputSpace.SLOT, beside=[NOTES, chart], is_slim=True)


class Comparison:
    """A panel for the plain run and for each remedy, beside a bar for the held-out loss of each.

    Args:
        board: The scene that they are for.
        trials: The runs.
        plane_box: Where the last of them is seen large, before it takes its place.
    """

    def __init__(self, board: Storyboard, trials: Trials, plane_box: Box) -> None:
        runs = [trials.plain, *trials.remedies]
        clock = Clock(*runs)
        clock.step = clock.last
        self.plane = InputSpace(clock, plane_box, fills=True, run=runs[-1], misses=0)

        words = board.words
        headings = [
            words.label("plain_panel"),
            words.label("stopped_panel", step=trials.stopped.steps),
            words.label("penalised_panel", symbol=PENALTY, penalty=short(trials.penalties[trials.best_penalty])),
            words.label("grown_panel", points=trials.counts[-1]),
        ]
        room = board.layout_around(RUNS, beside=[BARS])
        self.panels = FullPanels(clock, headings, room["runs"], scored=True, fills=True, misses=0)
        self.bars = _bars(board, list(map(held_out_loss, runs)), room["bars"])


def _bars(board: Storyboard, losses: Sequence[float], box: Box) -> Bars:
    names: list[Writing] = [board.words.label(name) for name in ("plain", "stopped", "penalised", "grown")]
    written = [round(loss, 2) for loss in losses]  # so that equal numbers have equal bars
    heights = [loss / max(*written, LEAST_BAR_SCALE) for loss in written]
    texts = list(map(decimal, losses))
    colour = board.look.theme.text
    return Bars(names, heights, board.words.label("test_loss"), box, texts=texts, grown=0, colour=colour)


class FullPanels(Multiples):
    """Multiples that show as many points as a large plane, since their number is what differs."""

    def _most_points(self) -> int:
        return MOST_SHOWN

    def _key(self, most_points: int) -> Key:
        note = plane_note([self.data], self.words)
        return Key.of(self.runs[-1:], self.pen, self.words, self.box.width, note, misses=False)
