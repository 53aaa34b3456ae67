"""One point goes forward through a network, its gradient comes back, and the weights take a step."""

from collections.abc import Iterator

from xorjax.model.worked_step import is_flawless
from xorjax.stage.tween import Tween, late, steady
from xorjax.story.beat import Beat, Cue, Move
from xorjax.story.facts import class_name
from xorjax.story.storyboard import FINAL_HOLD, Storyboard
from xorjax.views.by_scene.backprop import backward_lines, forward_lines
from xorjax.views.by_scene.backprop.cast import Cast, landing
from xorjax.views.parts.worked_columns import Kind, followed_symbol
from xorjax.views.text.columns import columns_to_explain
from xorjax.words.text import Text, decimal, loss_text, short

FIRST_LAYER = 1  # the column of its sums
QUICKENING = (1.3, 0.8, 0.5, 0.3)  # the seconds that the steps after the first take, until training plays
HOLD = 0.6  # seconds


class Backprop(Storyboard):
    """The forward pass, the backward pass, the chain rule and its check, the mean, the step, and training."""

    name = "backprop"

    def symbols_to_explain(self) -> list[Text]:
        return columns_to_explain(self.recipe.model.data)

    def story(self) -> Iterator[Beat]:
        run = self.run
        self.cast = Cast(self)
        self.network = self.cast.network
        self.example = self.cast.example
        self.facts |= {
            "activation": self.words.name_of(run.model.activation),
            "w": followed_symbol(self.example),
            "gradient": self.network.written(self.example.gradient),
            "outputs": len(self.example.misses),
        }

        self.show(self.cast.opening)
        yield from self._forward()
        if self.example.gradient:
            yield from self._backward()
            yield self._average()
        else:
            yield self._nothing_comes_back()
        if not run.steps:
            yield self._result([*self.hide(), *self.show(self.cast.plane())])
            return
        if self.example.gradient:
            yield self._update()
        yield from self._training()

    # Forward

    def _forward(self) -> Iterator[Beat]:
        model = self.run.model
        yield self._point()
        yield self._network()
        yield self.beat("sum" if model.hidden else "sum.score", *self.cast.add_up(FIRST_LAYER), hold=HOLD)
        if model.hidden:
            yield self._activation()
            yield self.beat("score", *self.cast.add_up(self.network.column_of(Kind.SCORE)), hold=HOLD)
        if model.loss_function.gives_probability:
            yield self._probability()
        yield self._loss()

    def _point(self) -> Beat:
        cast = self.cast
        row = self.example.row
        numbers = forward_lines.the_point(self.network, cast.opening.mark(row))
        return self.beat(
            "point" if self.run.at(0).credit[row] < 1 else "point.right",
            cast.opening.to(1.6, field=1, boundary=1, misses=1),
            Cue("one"),
            cast.opening.to(0.7, focus=lambda _: row, lit=steady),
            cast.make_room_for(numbers, 1),
            Cue("numbers"),
            cast.go_on(1.3),
            cast.go_on(1),
            hold=HOLD,
            scaled=int(self.run.model.scaled and not self.example.earlier_layers),
        )

    def _network(self) -> Beat:
        cast = self.cast
        model = self.run.model
        biases = sum(model.sizes[1:])
        return self.beat(
            "network.deep" if self.example.earlier_layers else "network",
            cast.plane_into_network(1),
            Tween(self.network, 1.9, steady, grown=1),
            Cue("in"),
            cast.enter_the_point(1.3),
            hold=HOLD,
            weights=model.parameters - biases,
            biases=biases,
        )

    def _activation(self) -> Beat:
        cast = self.cast
        column = self.network.column_of(Kind.ACTIVATION)
        has_others = len(self.network.columns[column].nodes) > 1
        return self.beat(
            "activation",
            cast.close_up(0.9),
            cast.forward_to(column, 1.4, ahead=True),
            self.pull_back(0.8),
            cast.begin(forward_lines.activation(self.network), 1.2),
            Cue("others"),
            cast.forward_to(column, 1.6 if has_others else 0.1),
            hold=HOLD,
            units=self.run.model.hidden[-1],
        )

    def _probability(self) -> Beat:
        cast = self.cast
        column = self.network.column_of(Kind.PROBABILITY)
        classes = self.run.data.classes
        return self.beat(
            "probability" if len(classes) == 2 else "probability.softmax",
            cast.begin(forward_lines.probability(self.network), 1.3),
            Cue("chance"),
            cast.go_on(0.7),
            cast.put_in(column),
            hold=HOLD,
            name=class_name(classes[1], self.words),
            chance=self.network.columns[column].nodes[0].value,
        )

    def _loss(self) -> Beat:
        cast = self.cast
        return self.beat(
            f"loss.{self.run.model.loss}",
            cast.begin(forward_lines.loss(self.network), 1.4),
            Cue("loss"),
            cast.go_on(0.7),
            cast.put_in(-1),
            hold=HOLD,
            own_loss=self.network.written(self.example.loss),
        )

    # And back

    def _backward(self) -> Iterator[Beat]:
        cast = self.cast
        lighting = self.network.to(1.2, lit=1, products=0)
        yield self.ask("question", lighting, Cue("much"), cast.begin(backward_lines.question(self.network), 1.2))
        naming = cast.go_on(0.4)
        missing = cast.send_back(backward_lines.miss, Kind.SCORE)
        yield self.beat(f"miss.{self.run.model.loss}", naming, Cue("miss"), *missing, hold=HOLD)
        if self.run.model.hidden:
            yield self.beat(
                "back",
                *cast.send_back(backward_lines.through_weights, Kind.ACTIVATION),
                Cue("slope"),
                cast.close_up(0.9),
                self.network.to(1.3, sloped=1),
                self.pull_back(0.9),
                *cast.send_back(backward_lines.through_activation, Kind.SUM),
                hold=HOLD,
            )
        yield self._chain()
        yield self._nudge()
        yield self._gradients()

    def _chain(self) -> Beat:
        cast = self.cast
        network = self.network
        opening = cast.begin_chain(0.7)
        assert cast.line
        return self.beat(
            "chain",
            opening,
            Tween(cast.line, 2, steady, symbols=1),
            Cue("factors"),
            *[cast.go_on(1) for _ in self.example.factors],
            Cue("product"),
            cast.go_on(0.8),
            [*cast.hand_over(network.weight_gradient(network.followed)), network.to(1.1, found=landing)],
            hold=1.2,
            rises=int(self.example.gradient > 0),
        )

    def _nudge(self) -> Beat:
        cast = self.cast
        network = self.network
        nudge = network.nudge
        assert nudge
        return self.beat(
            "nudge" if nudge.is_close else "nudge.corner",
            cast.begin(backward_lines.check(network, nudge, cast.result), 1.6),
            Cue("try"),
            network.to(0.7, nudging=1),
            Tween(network, 2.6, steady, rippled=1),
            Cue("measured"),
            cast.go_on(1.3),
            hold=1.2,
            size=short(nudge.size),
            predicted=decimal(nudge.predicted, nudge.places),
            measured=decimal(nudge.measured, nudge.places),
            same=int(nudge.predicted == nudge.measured),
        )

    def _gradients(self) -> Beat:
        cast = self.cast
        network = self.network
        edge = network.another_edge()
        return self.beat(
            "gradients",
            network.to(0.8, nudging=0, lit=0),
            cast.begin(backward_lines.any_weight(network, edge), 1.3),
            cast.go_on(0.7),
            Cue("all"),
            [*cast.hand_over(network.weight_gradient(edge), 1), Tween(network, 2.4, steady, blamed=1)],
            hold=HOLD,
            earlier=self.example.earlier_layers,
        )

    def _nothing_comes_back(self) -> Beat:
        cast = self.cast
        network = self.network
        return self.beat(
            "miss.none" if self.example.exact.at_sums[-1].any() else "miss.zero",
            network.to(0.5, products=0),
            *cast.send_back(backward_lines.miss, Kind.SCORE),
            Cue("back"),
            cast.back_to(FIRST_LAYER, 1.6),
            Tween(network, 1.6, steady, blamed=1),
        )

    # The step

    def _average(self) -> Beat:
        cast = self.cast
        network = self.network
        step = cast.step
        curves = cast.curves
        opening = [*self.grow(network.weight(network.followed), curves), *self.hide(network), *cast.clear()]
        is_batch = len(step.rows) < self.facts["points"]
        has_others = len(step.rows) > 1
        return self.beat(
            "average.alone" if not has_others else "average.batch" if is_batch else "average",
            [*opening, curves.to(1.7, traced=late)],
            curves.to(0.6, sloped=1),
            cast.begin(backward_lines.mean(network, step, curves), 1),
            Cue("others"),
            Tween(curves, 1.8, steady, others=1) if has_others else [],
            cast.go_on(1.6 if has_others else 0.1),
            Cue("mean"),
            curves.to(1.5, merged=1),
            cast.go_on(1),
            hold=HOLD,
            count=len(step.rows),
            drawn=len(step.listed) if len(step.listed) < len(step.rows) else 0,
        )

    def _update(self) -> Beat:
        cast = self.cast
        network = self.network
        step = cast.step
        returning = self.show(network, run_time=1.2)
        returning += self.shrink(cast.curves, network.weight(network.followed))
        return self.beat(
            f"update.{cast.kind_of_update}",
            [*returning, network.to(0.1, averaged=1, lit=1)],
            cast.begin(backward_lines.update(network, step, cast.result), 1.6),
            cast.go_on(0.8),
            [*cast.hand_over(network.weight(network.followed)), network.to(1.1, own_step=landing)],
            Cue("all"),
            [network.to(0.6, lit=0), Tween(network, 2.4, late, stepped=1)],
            hold=HOLD,
            optimizer=self.words.name_of(self.run.settings.get("optimizer", "")),
        )

    def _training(self) -> Iterator[Beat]:
        cast = self.cast
        run = self.run
        clock = cast.clock
        plane, sketch, companions = cast.for_training()
        entering = self.show(plane, *companions, run_time=1.6)  # first, so that the sketch's place among them is known
        opening = [*cast.clear(), *self.become(self.network, sketch, 1.3), *entering]
        if is_flawless(run):
            yield self.beat("train.flawless", opening, Cue("on"), clock.go(run.steps, 2), hold=HOLD)
        else:
            yield self.beat(
                "step" if self.example.gradient else "step.still",
                opening,
                Cue("moves"),
                clock.go(1, 1.8),
                hold=HOLD,
                before=loss_text(run.at(0).metrics.loss),
                after=loss_text(run.at(1).metrics.loss),
            )
            steps = list(zip(range(2, run.steps), QUICKENING))
            yield self.beat(
                self.training_key(run),
                sketch.to(0.2, signals=1),
                *[Tween(clock, seconds, steady, step=step) for step, seconds in steps],
                Cue("on"),
                [clock.play(5, start=1 + len(steps)), sketch.to(0.6, signals=0), plane.to(1.5, trail=0)],
                hold=HOLD,
            )
        yield self._result([*self.hide(sketch, *companions), plane.resize(plane.whole_axes, 1.2)])

    def _result(self, move: Move) -> Beat:
        if is_flawless(self.run):
            return self.beat("result.flawless", move, hold=FINAL_HOLD)
        return self.verdict().with_moves(move)
