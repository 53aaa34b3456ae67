"""One panel of small multiples as a large plane, and the moves between the two.

    plane = LargePanel(panels, 2)          # in the panels' own box, or in one that is given
    yield self.beat("look", grow_panel(self, panels, plane, chart))
    yield self.beat("back", shrink_panel(self, plane, panels, chart))

To open on the plane, call `self.show(plane)` in place of `self.show(panels)`: `shrink_panel` then pulls back to panels
that were never on stage. Any `InputSpace(clock, box, fills=True, run=2)` will do as the plane, but only a `LargePanel`
keeps the label, the scores and the tick.

The points stay lined up all the way. The view that arrives takes over `field`, `boundary` and `misses` from the one
that leaves. Panels whose `emphasis` is 0 stay unseen, so they can be brought in one at a time:

    moves = [*shrink_panel(self, plane, panels), panels.to(emphasis=[1, 1, 0, 0])]
"""

from functools import partial
from typing import Any

from manim import Animation

from xorjax.errors import InputError
from xorjax.geometry.box import Box
from xorjax.paint.pen import Pen
from xorjax.stage.attributes import Share
from xorjax.stage.tween import Later, Tween, steady, window
from xorjax.stage.view import View
from xorjax.story.panels import PanelStage
from xorjax.views.panels.arrangement import Opening
from xorjax.views.panels.lettering import LARGE_LABEL_SIZE, Place
from xorjax.views.panels.multiples import Multiples
from xorjax.views.parts.axes import Axes
from xorjax.views.parts.indices import checked_index, run_index
from xorjax.views.planes.input_space import NAME_ABOVE, InputSpace

HANDED_OVER = ("field", "boundary", "misses", "solved", "stuck")
COVERING = 0.5  # in z_index: the plane lies over the panels, and under all overlays

# Stretches of a panel's growth, as shares of its time. Shrinking plays them backwards.
COMPANIONS_GOING = (0, 0.15)
GROWING = (0.06, 0.8)
PLANE_COMING = (0.8, 0.92)
PLANE_STEPPING_IN = (0.8, 0.801)  # where the two are the same picture, a fade would only dim the points
AXES_COMING = (0.8, 0.98)
PANEL_GOING = (0.96, 1)  # once the plane covers it, so that the picture does not dip


class LargePanel(InputSpace):
    """The plane of one run among small multiples, with its panel's label, scores and tick.

    Args:
        panels: The multiples.
        index: Which of their panels.
        box: Its size and its place from the frame's centre, in design pixels. By default, that of `panels`.
        **attributes: First values for its declared attributes. Those that `panels` have too start as theirs.
    """

    solved = Share(0, "how much a tick shows")
    stuck = Share(0, "how much a cross shows")

    def __init__(self, panels: Multiples, index: int, box: Box | None = None, **attributes: Any) -> None:
        self.panels = panels
        self.index = checked_index(panels, "panel", index, len(panels.runs))
        shared = {name: getattr(panels, name) for name in HANDED_OVER}
        super().__init__(panels.clock, box or panels.place, fills=True, run=panels.runs[index], **shared | attributes)
        self.key_top -= self.trim.above
        plot = self.axes.box
        top = plot.top - NAME_ABOVE if self.named else plot.top
        with_axes = Box(plot.left, top, plot.width, self.box.bottom - self.trim.below - top)
        self.panel_place = panels.lettering.place(index, plot, self.trim, clear_of=with_axes)

    def _axes_in(self, room: Box) -> Axes:
        self.trim = self.panels.lettering.trim(room.width, LARGE_LABEL_SIZE)
        return super()._axes_in(room.inset(top=self.trim.above, bottom=self.trim.below))

    def draw_still(self, pen: Pen) -> None:
        super().draw_still(pen)
        self.panels.draw_label(pen, self.index, self.panel_place)

    def draw(self, pen: Pen) -> None:
        panel = self.panels.panels[self.index]
        if panel.has_diverged:
            panel.draw_divergence(pen, self.axes.box, self.words)
        else:
            super().draw(pen)
            self.panels.lettering.draw_scores(pen.faded(self.field), self.panel_place, panel.accuracies())
        panel.draw_outcome(pen, self.axes.box, self.solved, self.stuck, scored=self.panels.scored)


def grow_panel(
    board: PanelStage, panels: Multiples, plane: InputSpace, *companions: View, run_time: float = 1.6
) -> list[Animation]:
    """A move in which one panel grows into a large plane, and pushes the others out of the picture.

    Args:
        board: The scene.
        panels: They leave the stage.
        plane: It shows one of their runs, and fills its box.
        *companions: Views that leave with the panels, such as their chart.
        run_time: In seconds.
    """
    if board.is_left_out(plane.place):
        return []
    if panels not in board.on_stage:
        return board.show(plane, run_time=run_time)
    leaving = [view for view in companions if view in board.on_stage]
    start = board.home_of(panels)
    making_way = board.restage([plane], [panels, *leaving], run_time)
    opening = _opening(panels, start, plane, board.home_of(plane))
    return [*making_way, _hand_over(panels, plane), *_zoom(panels, plane, opening, leaving, run_time, inwards=True)]


def shrink_panel(
    board: PanelStage, plane: InputSpace, panels: Multiples, *companions: View, run_time: float = 1.6
) -> list[Animation]:
    """A move in which a large plane shrinks into its place among panels, which come into the picture around it.

    Args:
        board: The scene.
        plane: It leaves the stage.
        panels: One of them shows the plane's run.
        *companions: Views that come with the panels, such as their chart.
        run_time: In seconds.
    """
    coming = [view for view in (panels, *companions) if view not in board.on_stage]
    if plane not in board.on_stage or board.is_left_out(panels.place):
        leaving = board.hide(plane)
        return [*leaving, *board.show(*coming, run_time=run_time)] if coming else leaving
    coming = [view for view in coming if not board.is_left_out(view.place)]
    start = board.home_of(plane)
    making_way = board.restage(coming, [plane], run_time)
    opening = _opening(panels, board.home_of(panels), plane, start)
    others = [view for view in coming if view is not panels]
    return [*making_way, _hand_over(plane, panels), *_zoom(panels, plane, opening, others, run_time, inwards=False)]


def _opening(panels: Multiples, panels_home: Box, plane: InputSpace, plane_home: Box) -> Opening:
    """Where the plane's plot is, in the design pixels of `panels`."""
    if not plane.fills:
        raise InputError("a panel grows into a plane that fills its box: give it fills=True")
    index = plane.index if isinstance(plane, LargePanel) else run_index(panels, plane.run, panels.runs)
    place = plane.panel_place if isinstance(plane, LargePanel) else _unlabelled(panels, index, plane.axes.box)
    across = plane_home.left - panels_home.left - place.plot.left
    down = plane_home.top - panels_home.top - place.plot.top
    plane_box = plane.box._replace(left=across, top=down)
    return Opening(index, place.moved(across, down), plane_box)


def _unlabelled(panels: Multiples, index: int, plot: Box) -> Place:
    return panels.lettering.place(index, plot, panels.grid.trim)._replace(label_size=0)


def _hand_over(old: View, new: View) -> Tween:
    shared = [name for name in HANDED_OVER if name in old.declared and name in new.declared]
    targets: dict[str, Any] = {name: Later(partial(getattr, old, name)) for name in shared}
    return Tween(new, 0.01, lambda _: 1, **targets)


def _zoom(
    panels: Multiples, plane: InputSpace, opening: Opening, companions: list[View], run_time: float, *, inwards: bool
) -> list[Tween]:
    def progress(share: float) -> float:
        return share if inwards else 1 - share

    def rising(stretch: tuple[float, float]) -> Any:
        return lambda share: window(*stretch, progress(share))

    def falling(stretch: tuple[float, float]) -> Any:
        return lambda share: 1 - window(*stretch, progress(share))

    def opened(share: float) -> float:
        return 0 if share == 1 else rising(GROWING)(share)  # off stage, the panels are whole again

    def trimmings(share: float) -> float:
        return 1 if share == 1 else rising(AXES_COMING)(share)

    arriving = PLANE_STEPPING_IN if isinstance(plane, LargePanel) else PLANE_COMING
    plane.z_index = panels.z_index + COVERING
    return [
        Tween(panels, run_time, steady, opening=lambda _: opening, opened=opened, opacity=falling(PANEL_GOING)),
        Tween(plane, run_time, steady, opacity=rising(arriving), trimmings=trimmings),
        *(Tween(view, run_time, steady, opacity=falling(COMPANIONS_GOING)) for view in companions),
    ]
