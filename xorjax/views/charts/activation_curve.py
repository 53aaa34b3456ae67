"""An activation's curve and its slope, with a network's own weighted sums on them."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from xorjax.errors import InputError
from xorjax.geometry.box import Box
from xorjax.geometry.layout import Slot
from xorjax.model.activations import Activation
from xorjax.model.flow import flow_of
from xorjax.model.needs import SOME_HIDDEN, require
from xorjax.model.snapshot import Snapshot
from xorjax.paint.marks import CIRCLE, Mark
from xorjax.paint.pen import LABEL, Pen
from xorjax.paint.typeset import SMALLEST
from xorjax.stage.attributes import Number, Share
from xorjax.stage.clock import Clock
from xorjax.stage.tween import ease, fade_in
from xorjax.views.parts.axes import TICKS_BELOW, Axes, spaced_ticks
from xorjax.views.parts.easing import in_turn
from xorjax.views.parts.font_weights import MEDIUM
from xorjax.views.parts.indices import checked_index
from xorjax.views.parts.key import MARK, MARK_MIDDLE, draw_line_entry
from xorjax.views.parts.magnitudes import magnitude, superscript
from xorjax.views.parts.plate import draw_backing
from xorjax.views.planes.plane import FlatPlane
from xorjax.words.text import Text, decimal, short

# The largest sum in view, to either side, and the step between ticks upwards.
REACH = 7
BOUNDED_TICKS = 0.25
UNBOUNDED_REACH = 2.2
LEAST_REACH = 1.5  # to either side, around one unit's sums

MARGIN = 0.06  # over and under the curve, as a share of its height
SEGMENTS = 280  # in a curve
CORNER = 1e-9  # a sum just past 0, where a slope may jump
MOST_SUMS = 200
EACH_DOT = 0.8  # how long one takes to move, against the wait from the first's start to the last's
APPEARING = 4  # a dot fades in so many times as fast as it rises
KEY_ARRIVING = 0.2  # of the tracing, in which the slope's name comes
SETTLING = 0.3  # how far from halfway between two networks their names start to show
TAG_CROSSING = (-1, 0)  # the sums between which the slope's tag goes from the left of its stem to the right
SLOPE_PLACES = 3
MEAN_PLACES = 2
STEM_OPACITY = 0.22
RULE_OPACITY = 0.5

# In design pixels.
TICKS_BESIDE = 80
KEY_HEIGHT = 44
KEY_MIDDLE = 14
NAME_ROOM = 40
CURVE_WIDTH = 5
DOT_RADIUS = 8
TANGENT_REACH = 150
TANGENT_WIDTH = 5
PROBE_RADIUS = 11
TAG_SIZE = 36
TAG_RISE = 44
TAG_INDENT = 20
STEM_DASH = (6, 8)
MEAN_INDENT = 28
MEAN_SIZE = 64
MEAN_NAME_DROP = 84  # from the top of the plot
MEAN_DROP = 142
PRODUCT_NAME_DROP = 220
PRODUCT_DROP = 268
PRODUCT_SIZE = 44


class ActivationCurve(FlatPlane):
    """The hidden units' sums at a few training points stand on the activation, and again on the curve of its slope.

    The mean slope is that of all those units at every point.

    Args:
        clock: Holds the training step to show, of a network.
        box: Its size and its place from the frame's centre, in design pixels.
        before: A network of the same shape with another activation, which `turned` turns into this one.
        unit: One unit to show alone, at many points, counted from 0. By default, they all show.
        layer: The hidden layer of that unit, from 0.
        **attributes: First values of its declared attributes, and `run` to pick one of the clock's runs.

    Example:
        curve = ActivationCurve(Clock(xorjax.train(hidden=8, activation="sigmoid")), risen=0, sloped=0)
        self.play(curve.to(2, risen=1))
        self.play(curve.to(2, sloped=1))
    """

    SIZE = (1200, 720)
    SLOT = Slot("graph", *SIZE)

    traced = Share(1, "how much of the slope's curve has been drawn, from the left")
    tangent = Share(0, "how strongly the tangent shows, with its slope")
    probe = Number(0, "the sum at which the tangent touches", low=-REACH, high=REACH)
    risen = Share(1, "how far the sums have come from the level axis to the activation")
    sloped = Share(1, "how far copies of them have gone on to the slope's curve")
    turned = Share(1, "how far it has turned from the network `before`")
    multiplied = Share(0, "over how many of the hidden layers the mean slope has been multiplied up")
    product = Share(1, "how strongly that product shows")

    def __init__(
        self,
        clock: Clock,
        box: Box | None = None,
        *,
        before: Snapshot | None = None,
        unit: int | None = None,
        layer: int = -1,
        **attributes: Any,
    ) -> None:
        super().__init__(clock, box, **attributes)
        require((SOME_HIDDEN,), self.model, "ActivationCurve")
        if before and before.model.hidden != self.model.hidden:
            raise InputError("ActivationCurve can turn only out of a network with the same layers")
        self.before = before
        self.layer = checked_index(self, "hidden layer", layer, len(self.model.hidden))
        self.unit = None if unit is None else checked_index(self, "unit", unit, self.model.hidden[self.layer])
        plot = self.box.inset(left=TICKS_BESIDE, top=KEY_HEIGHT, bottom=TICKS_BELOW + NAME_ROOM)
        ends = None if unit is None else np.append(self._sample(self.run.at(0)), self._sample(self.run.final))
        self._own_axes = _axes_for(self.model.activation_function, plot, ends)
        self._axes_before = _axes_for(before.model.activation_function, plot) if before else None
        dot = Mark(CIRCLE, DOT_RADIUS, self.theme.unit(0), self.theme.background, 1.5)
        self._sum_mark = dot
        self._slope_mark = dot._replace(fill=self.theme.gradient)

    @property
    def axes(self) -> Axes:  # type: ignore[override]
        """The axes that suit the activation."""
        return self._axes_before.towards(self._own_axes, self.turned) if self._axes_before else self._own_axes

    def _chosen(self, layers: list[np.ndarray]) -> np.ndarray:
        """From each hidden layer's (units, points), the rows of the units that it is about."""
        return np.concatenate(layers) if self.unit is None else layers[self.layer][[self.unit]]

    def _sample(self, snapshot: Snapshot) -> np.ndarray:
        """The sums of those units, or of some from each layer, at the first few points: (units, points)."""
        sums = self._chosen(flow_of(snapshot).sums)
        units = sums[:: math.ceil(len(sums) / MOST_SUMS)]
        return units[:, : MOST_SUMS // len(units)]

    def _mixed(self, read: Callable[[Snapshot], Any]) -> Any:
        """What is `read` from the network, on the way from that read from the one `before`."""
        now = read(self.clock.snapshot(self.run))
        return now if self.before is None else self.turned * now + (1 - self.turned) * read(self.before)

    def _outputs(self, sums: np.ndarray) -> np.ndarray:
        return self._mixed(lambda snapshot: snapshot.model.activation_function(sums))

    def _slopes(self, sums: np.ndarray) -> np.ndarray:
        return self._mixed(lambda snapshot: snapshot.model.activation_function.slope(sums))

    def _places(self, sums: np.ndarray, heights: Any) -> np.ndarray:
        return self.axes(np.stack(np.broadcast_arrays(sums, heights), axis=-1))

    @property
    def _named(self) -> Snapshot:
        """The network that the words and numbers are about."""
        return self.before if self.before and self.turned < 0.5 else self.clock.snapshot(self.run)

    @property
    def _settled(self) -> float:
        """How strongly those show. Halfway from one network to another, they are true of neither."""
        return fade_in(SETTLING, 0.5, abs(self.turned - 0.5)) if self.before else 1

    def draw_still(self, pen: Pen) -> None:
        self._draw_axes(pen)
        self._draw_key(pen.faded(self._settled))
        inside = pen.within(self.axes.box)
        low, high = self.axes.extent[0]
        sums = np.sort(np.append(np.linspace(low, high, SEGMENTS), (-CORNER, CORNER)))
        inside.line(self._places(sums, self._outputs(sums)), self.theme.text, CURVE_WIDTH)
        traced = sums[sums <= low + self.traced * (high - low)]
        inside.line(self._places(traced, self._slopes(traced)), self.theme.gradient, CURVE_WIDTH)

    def _draw_axes(self, pen: Pen) -> None:
        axes = self.axes
        plot = axes.box
        theme = self.theme
        pen.fill(plot.corners, theme.panel)
        x_span, (bottom, top) = axes.extent
        across = spaced_ticks(pen, x_span, plot.width, across=True, least_spacing=1, most=2 * REACH)
        if self._named.model.activation_function.bounds:
            steps = np.arange(math.ceil(bottom / BOUNDED_TICKS), top / BOUNDED_TICKS)
            up = [(value, short(value)) for value in BOUNDED_TICKS * steps]
        else:
            up = spaced_ticks(pen, (bottom, top), plot.height, across=False)
        ink = pen.faded(self._settled)
        ink.faded(RULE_OPACITY).lines(axes.rules(across, up), theme.rule, width=1)
        axes.draw_ticks(ink, across, up)
        pen.lines(axes.rules([(0, "")], [(0, "")]), theme.rule)
        name = self.words.label("unit_sum")
        pen.text(name, plot.x, plot.bottom + TICKS_BELOW + NAME_ROOM / 2, LABEL, theme.muted, align=0.5, fit=plot.width)

    def _draw_key(self, pen: Pen) -> None:
        theme = self.theme
        label = self.words.label
        name = self.words.name_of(self._named.model.activation)
        left = draw_line_entry(pen, self.axes.box.left, KEY_MIDDLE, name, theme.text, CURVE_WIDTH)
        ink = pen.faded(fade_in(0, KEY_ARRIVING, self.traced))
        left = draw_line_entry(ink, left, KEY_MIDDLE, label("its_slope"), theme.gradient, CURVE_WIDTH)
        ink = pen.faded(self.risen)
        ink.marks([(left + MARK_MIDDLE, KEY_MIDDLE)], [self._sum_mark])
        ink.text(self._sums_name(), left + MARK, KEY_MIDDLE, SMALLEST, theme.muted, fit=self.box.right - left - MARK)

    def _sums_name(self) -> Text:
        points = self._sample(self._named).shape[1]
        if self.unit is None:
            return self.words.label("sampled_sums", points=points)
        return self.words.label("one_units_sums", unit=self.unit + 1, layer=self.layer + 1, points=points)

    def draw(self, pen: Pen) -> None:
        inside = pen.within(self.axes.box)
        self._draw_sums(inside)
        self._draw_mean(pen.faded(self.sloped * self._settled))
        self._draw_tangent(inside.faded(self.tangent))

    def _draw_sums(self, pen: Pen) -> None:
        sums = self._mixed(self._sample).ravel()
        risen = in_turn(self.risen, len(sums), EACH_DOT)
        sloped = in_turn(self.sloped, len(sums), EACH_DOT)
        outputs = risen * self._outputs(sums)
        on_curve = self._places(sums, outputs)
        on_slope = self._places(sums, outputs + sloped * (self._slopes(sums) - outputs))
        (low, high), (_, top) = self.axes.extent
        seen = (low < sums) & (sums < high)
        stems = np.stack([on_curve, on_slope], axis=1)[seen & (sloped > 0)]
        pen.faded(STEM_OPACITY).lines(list(stems), self.theme.muted, width=1)
        pen.marks(on_slope[seen], [self._slope_mark], alphas=sloped[seen] > 0)
        seen &= outputs < top
        pen.marks(on_curve[seen], [self._sum_mark], alphas=ease(APPEARING * risen[seen]))

    def _draw_mean(self, pen: Pen) -> None:
        plot = self.axes.box
        left = plot.left + MEAN_INDENT
        name = self.words.label("mean_slope")
        pen.text(name, left, plot.top + MEAN_NAME_DROP, LABEL, self.theme.muted, fit=plot.width / 2 - MEAN_INDENT)
        mean = round(float(self._chosen(flow_of(self._named).slopes).mean()), MEAN_PLACES)
        pen.text([*decimal(mean)], left, plot.top + MEAN_DROP, MEAN_SIZE, self.theme.gradient, weight=MEDIUM)

        progress = self.multiplied * len(self.model.hidden)
        layers = max(math.ceil(progress), 1)
        ink = pen.faded(self.product * min(progress, 1))
        name = self.words.label("over_layers", layers=layers)
        ink.text(name, left, plot.top + PRODUCT_NAME_DROP, LABEL, self.theme.muted, fit=plot.width / 2 - MEAN_INDENT)
        power = [f"{decimal(mean)}{superscript(layers)} = ", *magnitude(mean**layers)]
        ink.text(power, left, plot.top + PRODUCT_DROP, PRODUCT_SIZE, self.theme.gradient)

    def _draw_tangent(self, pen: Pen) -> None:
        if not pen.visible:
            return
        theme = self.theme
        at = np.array(self.probe)
        slope = self._slopes(at)
        touch = self._places(at, self._outputs(at))
        foot = self._places(at, slope)
        along = self.axes.scale * (1, slope)
        along *= TANGENT_REACH / np.hypot(*along)
        pen.line([touch, foot], theme.accent, width=2, dash=STEM_DASH)
        pen.line([touch - along, touch + along], theme.accent, TANGENT_WIDTH)
        pen.dot(touch, PROBE_RADIUS, theme.accent, theme.background)
        pen.dot(foot, PROBE_RADIUS, theme.gradient, theme.accent, edge_width=3)

        tag = [(*self.words.label("slope"), " "), *decimal(float(slope), SLOPE_PLACES)]
        box = self._tag_box(foot, pen.measure(tag, TAG_SIZE))
        draw_backing(pen, box)
        pen.text(tag, box.left, box.y, TAG_SIZE, theme.accent)

    def _tag_box(self, foot: np.ndarray, width: float) -> Box:
        """By the `foot` of the tangent's stem, on the side where the curves are not."""
        plot = self.axes.box
        x, y = foot
        left = x + np.interp(self.probe, TAG_CROSSING, (-TAG_INDENT - width, TAG_INDENT))
        left = np.clip(left, plot.left + TAG_INDENT, plot.right - TAG_INDENT - width)
        climbs_past = self.probe > 0 and not self.model.activation_function.bounds
        is_under = climbs_past or y < plot.top + 2 * TAG_RISE
        return Box.centred(left + width / 2, y + (TAG_RISE if is_under else -TAG_RISE), width, TAG_SIZE)


def _axes_for(activation: Activation, plot: Box, sums: np.ndarray | None = None) -> Axes:
    """Axes that hold any `sums`. A curve that rises for ever is seen from closer, or its slope would be lost."""
    reach = REACH if activation.bounds else UNBOUNDED_REACH
    span = (-reach, reach)
    if sums is not None:
        spare = MARGIN * np.ptp(sums)
        span = (min(sums.min() - spare, -LEAST_REACH), max(sums.max() + spare, LEAST_REACH))
    outputs = activation(np.linspace(*span, SEGMENTS))
    margin = MARGIN * np.ptp(outputs)
    return Axes(plot, [span, (outputs.min() - margin, outputs.max() + margin)])
