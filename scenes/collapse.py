"""Without an activation, two layers are one."""

from collections.abc import Iterator

from manim import Animation, Wait

from xorjax.model.marking import mark
from xorjax.model.network import unflatten
from xorjax.model.picture import bending_units
from xorjax.model.run import Run
from xorjax.stage.tween import Tween, late, steady, window
from xorjax.story.beat import Beat, Cue, Move
from xorjax.story.facts import facts
from xorjax.story.storyboard import Storyboard
from xorjax.views import View
from xorjax.views.by_scene.collapse.cast import Cast
from xorjax.views.by_scene.collapse.chain import APART, GATED, MERGED, TOGETHER

BOLD = 2.2  # times the usual first weights, so that they reach where an activation bends
GAIN = 0.03  # in accuracy
FULL_READING = 1.6  # seconds, for the line with the brackets, and for the result
READING = 0.5  # and for the line between
LOOKING = 1.8  # seconds, at the trained hidden layer
BEHIND = 0.3  # the picture's opacity behind the algebra
DIMMING = (0, 0.2)  # the stretch of a move in which the matrices dim, and from its end, brighten

# The grid's stages.
INPUT = 0
SUMS = 1
HIDDEN = 2


def gains(bent: Run, linear: Run) -> bool:
    """Whether `bent` is clearly better than `linear`, on the held-out points if there are any."""
    after, before = mark([bent, linear]).accuracy
    return after >= before + GAIN and bent.loss[-1] < linear.loss[-1]


class Collapse(Storyboard):
    """Two linear layers train and multiply into one. Then the same weights get an activation."""

    name = "collapse"

    def story(self) -> Iterator[Beat]:
        linear = self._train_linear()
        bent = self.train(init=linear.final.weights, weights=None)
        self.cast = Cast(self, linear, bent)
        self.facts["activation"] = self.words.name_of(bent.model.activation)

        self.facts |= facts(linear)
        self.show(self.cast.linear.picture, self.cast.linear.strip)
        yield self._layers()
        yield self._straight()
        yield self._product()
        yield self._numbers()
        yield self._activation(helps=gains(bent, linear) and self.judge(bent).ending != "stuck")

        self.facts |= facts(bent)
        yield self._bend()
        network = self.cast.bent
        revealing = [*network.show_output(1), *self.show(*self.cast.insets)]
        yield self.beat(self.training_key(bent), revealing, network.clock.play(6.5), hold=0.6)
        yield self.verdict(bent).with_moves(*self._back_to_the_inputs())

    def _train_linear(self) -> Run:
        model = self.recipe.model
        experiment = self.recipe.experiment
        if experiment.has_own_start or experiment.init != "uniform":
            return self.train(activation="linear")
        # Made bolder as they are trained, on standardised columns, so that the columns' units do not matter.
        (weights, bias), last_layer = unflatten(model.random_weights(self.recipe.seeds[0]), model.sizes)
        return self.train(activation="linear", init=model.to_user_units([(BOLD * weights, bias), last_layer]))

    def _layers(self) -> Beat:
        network = self.cast.linear
        return self.beat(
            "layers",
            [self.annotate(network.run, clock=network.clock), network.picture.to(1.6, traced=1)],
            Cue("sums"),
            self._light("W1"),
            Cue("move"),
            network.move(2.6, stage=SUMS),
            [*network.move(0.5, stage=lambda _: HIDDEN), *self.release()],  # with no activation, that is no move
            hold=0.8,
        )

    def _light(self, matrix: str) -> list[Animation]:
        """The matrix that is at work stands out from the rest of the strip."""
        network = self.cast.linear
        return self.spotlight(network.picture, network.strip.part(matrix)) if network.strip in self.on_stage else []

    def _straight(self) -> Beat:
        network = self.cast.linear
        training = [*network.show_output(0.8), network.clock.play(4)]
        going_back = network.move(1.8, stage=lambda share: SUMS + share * (INPUT - SUMS))
        return self.beat("straight", training, Cue("boundary"), going_back, hold=1.2)

    def _product(self) -> Beat:
        """The grid makes two moves, the two matrices merge, and the one that is left makes both moves at once."""
        cast = self.cast
        network = cast.linear
        strip = network.strip
        algebra = (cast.matrices, cast.letters)
        return self.beat(
            "product",
            [*self._light("W1"), *network.move(1.4, stage=SUMS), *network.move(0.4, field=0, misses=0)],
            [*self._light("W2"), *network.move(1.6, flattened=1)],
            [*self.release(0.4), *network.move(0.4, landed=1, stage=INPUT)],
            Cue("brackets"),
            [*self.show(cast.letters), *self.become(strip, cast.matrices, 1), *self._dim(BEHIND)],
            Wait(FULL_READING),
            [line.change(TOGETHER, 1.6) for line in algebra],
            Wait(READING),
            Cue("merge"),
            [line.change(MERGED, 1.4) for line in (*algebra, strip)],
            Wait(FULL_READING),
            Cue("once"),
            [*self.hide(cast.letters, run_time=0.3), *self._dim(0, 0.3)],
            [*self.become(cast.matrices, strip, 1.1), *self._dim(1), *network.move(1, flattened=lambda _: 0)],
            network.move(2, flattened=1),
            self.show(cast.identity, run_time=0.6),
            hold=1,
        )

    def _numbers(self) -> Beat:
        """The line opens out to all nine numbers, and a copy of it merges to three."""
        cast = self.cast
        if not self.wants("numbers"):  # the next beat then goes on from the last one's picture
            return self.beat("numbers")
        nine = cast.nine
        return self.beat(
            "numbers",
            [*self.hide(cast.identity), *self.become(cast.linear.strip, nine, 1), *self._dim(BEHIND)],
            Cue("nine"),
            nine.change(APART, 1.6),
            Cue("three"),
            self._copy_down(0.9),
            cast.three.change(MERGED, 2.2),
            hold=1.8,
        )

    def _copy_down(self, run_time: float) -> list[Animation]:
        """A copy leaves the line of nine numbers. It shows only once it is clear of them."""
        nine = self.cast.nine
        three = self.cast.three
        moving = self.grow(nine.anchor(lambda: nine.main_area), three, run_time)
        return [*moving, Tween(three, run_time, steady, opacity=late)] if moving else []

    def _dim(self, opacity: float, run_time: float = 1) -> list[Animation]:
        """The picture makes way for the algebra, if there are both."""
        network = self.cast.linear
        if network.picture not in self.on_stage or self.is_left_out(network.strip.place):
            return []
        return [network.picture.to(run_time, opacity=opacity, trimmings=int(opacity == 1))]

    def _activation(self, *, helps: bool) -> Beat:
        """The layers part again, and the activation's graph comes out of the gap between them."""
        cast = self.cast
        linear = cast.linear
        strip = cast.bent.strip
        merged = cast.three if cast.three in self.on_stage else linear.strip
        heading = [self.retitle(self.words.label("bent_title" if helps else "bend_title")), self.annotate()]
        clearing = [*self.hide(cast.nine, cast.identity), *self._dim(1), *linear.move(0.5, landed=0, cut=0, stage=SUMS)]
        return self.beat(
            "activation",
            [*heading, *clearing, *self.become(merged, strip, 0.8)],
            [strip.change(GATED, 1.8), *linear.move(1.8, flattened=0)],
            Cue("curve"),
            *self._through_the_graph(),
            hold=1,
        )

    def _through_the_graph(self) -> Iterator[Move | Cue]:
        cast = self.cast
        if self.is_left_out(cast.graph.place):
            return
        growing = self.grow(cast.bent.strip.part("gate"), cast.graph, 1)
        yield [*self.hide(cast.linear.picture), *growing, *self._let_the_graph_pass(1)]
        yield cast.graph.to(1.2, drawn=1)
        yield Cue("each")
        yield cast.graph.to(2, risen=1)

    def _let_the_graph_pass(self, run_time: float) -> list[Animation]:
        """The matrices dim for the `run_time` in which the graph crosses them."""

        def opacity(share: float) -> float:
            return 1 - (1 - BEHIND) * window(*DIMMING, min(share, 1 - share))

        strip = self.cast.bent.strip
        has_both = strip in self.on_stage and self.cast.graph in self.on_stage
        return [Tween(strip, run_time, steady, opacity=opacity)] if has_both else []

    def _bend(self) -> Beat:
        network = self.cast.bent
        strip = network.strip
        changing = [*self.hide(self.cast.linear.picture), *self.show(network.picture, run_time=1.3)]
        passing = self._let_the_graph_pass(1.3)
        setting_in = [*changing, *passing, *self.shrink(self.cast.graph, strip.part("gate"), 1.3)]
        return self.beat(
            "bend" if bending_units(network.run.at(0)).any() else "bend.none",
            [*setting_in, Tween(strip, 1.3, late, filled=1), self.annotate(network.run, clock=network.clock)],
            Cue("bend"),
            network.move(3, stage=HIDDEN),
            hold=1,
        )

    def _back_to_the_inputs(self) -> Iterator[Move]:
        """The hidden layer's picture rests, and then the input plane takes its place, out of the inset if it can."""
        cast = self.cast
        picture = cast.bent.picture
        if picture not in self.on_stage or cast.plane is None:
            return
        yield Wait(LOOKING)
        yield self._out_of_the_inset(cast.plane, 1.5) if cast.insets else [*self.hide(picture), *self.show(cast.plane)]

    def _out_of_the_inset(self, plane: View, run_time: float) -> list[Animation]:
        """`plane` takes over before the inset has begun to widen, so that all of it is solid as it grows."""
        [inset] = self.cast.insets
        whole = plane.main_area

        def breadth(share: float) -> float:
            box = inset.main_area.towards(whole, share)
            return 1 if share == 1 else box.width / box.height * whole.height / whole.width

        growing = self.grow(inset.anchor(lambda: inset.main_area), plane, run_time)
        leaving = self.hide(inset, self.cast.bent.picture, run_time=0.3)
        return [*growing, Tween(plane, run_time, breadth=breadth), *leaving]
