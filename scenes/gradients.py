"""What keeps the gradient from doing its work: a start with no differences, small slopes, and dead units."""

from collections.abc import Iterator, Sequence
from functools import partial

from manim import Animation, Wait

from xorjax.model.flow import SATURATED, dead_count, flow_of
from xorjax.stage.tween import Tween, steady, window
from xorjax.story.beat import Beat, Cue
from xorjax.story.direction import MERGING
from xorjax.story.panels import AT_ONCE
from xorjax.story.storyboard import Storyboard
from xorjax.views import Clock, GradientFlow, InputSpace, LiveView, View
from xorjax.views.by_scene.gradients import findings
from xorjax.views.by_scene.gradients.cast import Cast, squared
from xorjax.views.by_scene.gradients.trials import ENLARGEMENT, Trials
from xorjax.views.charts.activation_curve import REACH
from xorjax.views.planes.input_space import BARE
from xorjax.views.text.columns import columns_to_explain
from xorjax.words.text import Text, decimal, percent, short

COLOURED = dict.fromkeys(BARE, 1)
LOOKING = 0.8  # seconds, at a new picture
FLYING = 3.2  # seconds, for the tiles on their way to the plane
MOVING = 1.5  # seconds, for a plane on its way to or from the deep network's output
SWITCHED_ON = 1.5  # a sum at which a ReLU unit is on
SWITCHED_OFF = -1
FLAT_END = 5  # a sum at which the sigmoid is saturated


class Gradients(Storyboard):
    """A small network from two starts. Then a deep one: with sigmoids, with ReLU, and at too large a rate."""

    name = "gradients"

    def symbols_to_explain(self) -> list[Text]:
        return columns_to_explain(self.recipe.model.data)

    def story(self) -> Iterator[Beat]:
        self.trials = Trials(self)
        self.cast = Cast(self, self.trials)
        self.facts["layers"] = len(self.run.model.hidden)
        self.facts["optimizer"] = self.words.name_of(self.run.settings["optimizer"])

        self.show(*self.cast.alike.views)
        yield self._alike()
        yield self._together()
        yield self._apart()

        yield self._deep()
        yield self._fade()
        yield self._stall()
        yield self._slope()
        yield self._saturate()

        yield self._relu()
        yield self._through()
        yield self._he()
        yield self._train()

        yield self._kill()
        yield self._dead()
        yield self._recover()
        yield self.verdict().with_moves(self._out_of_the_output(self.cast.relu, self.cast.plane))

    def _alike(self) -> Beat:
        small = self.cast.alike
        copies = [(small.network.unit(unit), small.plane.under(unit)) for unit in small.network.units[0]]
        return self.beat(
            "alike",
            self.annotate(self.trials.alike, clock=small.clock),
            Wait(LOOKING),
            Cue("lines"),
            [*self.fly(*copies, run_time=FLYING, reveals=False), small.plane.land(FLYING)],
            Cue("gradient"),
            small.network.to(1.8, returned=1),
            hold=0.8,
        )

    def _together(self) -> Beat:
        small = self.cast.alike
        key, values = findings.together(self.trials.alike)
        return self.beat(key, small.plane.to(0.7, **COLOURED), Cue("train"), small.clock.play(3.8), hold=0.8, **values)

    def _apart(self) -> Beat:
        cast = self.cast
        key, values = findings.apart(self.trials.apart, self.trials.alike, self.words)
        return self.beat(
            key,
            [_rewind(cast.alike.clock), self.annotate()],
            Cue("random"),
            self._hand_over(cast.alike.views, cast.parting.views),
            [cast.parting.clock.go(1, 1.8), cast.parting.plane.to(0.6, braided=0), self._describe(cast.apart.plane)],
            self._hand_over(cast.parting.views, cast.apart.views),
            Cue("train"),
            cast.apart.clock.play(4),
            hold=0.8,
            **values,
        )

    def _deep(self) -> Beat:
        """The plane becomes the output of a network that is built towards it."""
        small = self.cast.apart
        layers = self.cast.sigmoid
        making_way = [*self.hide(small.network), *self._into_the_output(small.plane, layers)]
        building = Tween(layers, 3, steady, built=1)
        return self.beat("deep", [*making_way, self._describe(layers), building], hold=0.6)

    def _fade(self) -> Beat:
        layers = self.cast.sigmoid
        key, values = findings.fade(layers.run.at(0))
        return self.beat(
            key,
            layers.to(1.2, scale_shown=1),
            Cue("back"),
            Tween(layers, 4.2, steady, returned=1),
            Cue("first"),
            self.point_at(layers.size(0), layers.size(-1), run_time=1),
            **values,
        )

    def _stall(self) -> Beat:
        layers = self.cast.sigmoid
        key, values = findings.stall(layers.run)
        return self.beat(key, [*self.release(), layers.to(0.5, factors=0)], layers.clock.play(3.8), hold=0.8, **values)

    def _slope(self) -> Beat:
        """The curve comes out of a unit. A tangent runs along it and draws its slope."""
        layers = self.cast.sigmoid
        curve = self.cast.sigmoid_curve
        return self.beat(
            "slope",
            [*self.grow(layers.unit(0, 0), curve), *self.hide(layers, run_time=1), self.annotate(layers.run)],
            Cue("slope"),
            [curve.to(0.3, tangent=1), curve.to(2.4, probe=REACH, traced=1)],
            Cue("quarter"),
            curve.to(1.2, probe=0),
            Cue("sums"),
            [curve.to(0.5, tangent=0), curve.to(1, risen=1)],
            curve.to(1.2, sloped=1),
            Cue("layers"),
            Tween(curve, 2.4, steady, multiplied=1),
            slope=decimal(flow_of(layers.run.at(0)).mean_slope),
        )

    def _saturate(self) -> Beat:
        curve = self.cast.sigmoid_curve
        return self.beat(
            "saturate",
            curve.to(0.4, product=0),
            Cue("larger"),
            curve.clock.go(1, 2.6),
            Cue("flat"),
            [curve.to(0.4, tangent=1), curve.to(2, probe=FLAT_END)],
            factor=ENLARGEMENT,
            flat=short(SATURATED),
            saturated=percent(flow_of(curve.run.final).saturated),
        )

    def _relu(self) -> Beat:
        before = self.cast.sigmoid_curve
        curve = self.cast.relu_curve
        return self.beat(
            "relu",
            [before.clock.go(0, 1.2), before.to(0.4, tangent=0)],
            Cue("turn"),
            self._hand_over([before], [curve]),
            [curve.to(1.8, turned=1), self.annotate(self.run)],
            Cue("on"),
            [curve.to(0.3, tangent=1), curve.to(1.4, probe=SWITCHED_ON)],
            hold=0.9,
        )

    def _through(self) -> Beat:
        layers = self.cast.restarting
        key, values = findings.through(layers.run.at(0), self.trials.sigmoid.at(0))
        returning = [*self.show(layers), *self.shrink(self.cast.relu_curve, layers.unit(0, 0))]
        return self.beat(key, returning, Cue("back"), Tween(layers, 3, steady, returned=1), **values)

    def _he(self) -> Beat:
        layers = self.cast.restarting
        key, values = findings.he(self.run.at(0))
        pointing = self.point_at(layers.size(0), layers.size(-1), run_time=1)
        return self.beat(key, Cue("start"), layers.clock.go(1, 3), Cue("first"), pointing, **values)

    def _train(self) -> Beat:
        before = self.cast.restarting
        layers = self.cast.relu
        return self.beat(
            self.training_key(self.run, usual=findings.train(self.run)),
            [*self.release(), before.to(0.5, factors=0, compared=0), self._describe(layers)],
            self._hand_over([before], [layers]),
            layers.clock.play(4.5),
            hold=0.8,
        )

    def _kill(self) -> Beat:
        before = self.cast.relu
        layers = self.cast.wild
        key, values = findings.kill(layers.run)
        return self.beat(
            key,
            _rewind(before.clock),
            [before.to(0.6, counted=1), self._describe(layers)],
            self._hand_over([before], [layers]),
            Cue("steps"),
            layers.clock.play(4.2),
            Cue("count"),
            self.point_at(layers.count(), run_time=1),
            **values,
        )

    def _dead(self) -> Beat:
        """One of the dark tiles opens, and the same steps are seen from inside it."""
        layers = self.cast.wild
        curve = self.cast.dying
        victim = self.cast.victim
        tile = layers.unit(victim.unit, victim.layer)
        pointing = [*self.release(), *self.point_at(tile)]
        opening = [*self.release(), *self.grow(tile, curve), *self.hide(layers, run_time=1)]
        return self.beat(
            findings.dead(victim),
            pointing,
            [*opening, self.annotate(layers.run, clock=curve.clock)],
            Wait(LOOKING),
            Cue("off"),
            curve.clock.go(curve.clock.last, 3.8),
            Cue("dead"),
            [curve.to(0.3, tangent=1), curve.to(1.2, probe=SWITCHED_OFF)],
            steps=curve.clock.last,
        )

    def _recover(self) -> Beat:
        """The dead do not come back: the run is wound back, and the one at the smaller rate is played again."""
        before = self.cast.wild
        layers = self.cast.relu
        victim = self.cast.victim
        returning = [*self.show(before), *self.shrink(self.cast.dying, before.unit(victim.unit, victim.layer))]
        return self.beat(
            "recover",
            [*returning, self._describe(before)],
            _rewind(before.clock),
            Cue("smaller"),
            self._hand_over([before], [layers]),
            [layers.clock.play(2.4, start=0), self._describe(layers)],
            hold=0.8,
            rate=short(self.run.settings["lr"]),
            dead=dead_count(self.run.final),
        )

    def _describe(self, view: LiveView) -> Animation:
        return self.annotate(view.run, clock=view.clock)

    def _hand_over(self, old: Sequence[View], new: Sequence[View]) -> list[Animation]:
        """Views of the next run take over from ones that look just the same."""
        return [move for pair in zip(old, new) for move in self.swap(*pair, run_time=AT_ONCE)]

    def _into_the_output(self, plane: InputSpace, layers: GradientFlow) -> list[Animation]:
        showing = self.show(layers, run_time=MOVING / 2)
        shrinking = [*self.shrink(plane, layers.output(), MOVING), squared(plane, MOVING)]
        return [*showing, *shrinking, Tween(layers, MOVING, partial(window, *MERGING), output_shown=1)]

    def _out_of_the_output(self, layers: GradientFlow, plane: InputSpace) -> list[Animation]:
        if self.is_left_out(plane.place):
            return []
        growing = self.grow(layers.output(), plane, MOVING)
        return [*growing, squared(plane, MOVING, undone=True), *self.hide(layers, run_time=MOVING / 2)]


def _rewind(clock: Clock) -> Animation:
    return clock.play(1.2, start=clock.last, end=0)
