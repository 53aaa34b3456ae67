"""A line in data space is a point in weight space, and XOR leaves that point nowhere to be."""

import math
from collections.abc import Iterator

import numpy as np
from manim import Animation

from xorjax.model.tours import Stop
from xorjax.stage.tween import Dip, Tween, steady
from xorjax.story.beat import Beat, Cue, Move
from xorjax.story.storyboard import Storyboard
from xorjax.views.by_scene.weight_space.allowed_plane import AllowedPlane
from xorjax.views.by_scene.weight_space.cast import GATE_BIAS, Algebra, Descent, Duality, Gate
from xorjax.views.by_scene.weight_space.line_plane import LinePlane
from xorjax.views.by_scene.weight_space.proof import SCORE, SUMS, Proof
from xorjax.views.planes.input_space import BARE
from xorjax.words.text import decimal

FLIGHT = 1.1  # seconds


class WeightSpace(Storyboard):
    """Training as a path through weight space, the region that solves AND, and the proof that XOR has none."""

    name = "weight-space"

    def story(self) -> Iterator[Beat]:
        duality = Duality(self)
        self.show(duality.opening, duality.equation)
        yield self._line_to_point(duality)
        yield self._point_to_line(duality)

        descent = Descent(self, duality.scope)
        yield from self._training(duality, descent)
        solvable = Gate.of_and(self)
        yield from self._room_for_and(descent, solvable)
        xor = Gate.of_xor(self)
        yield from self._no_room_for_xor(solvable, xor)

        algebra = Algebra(self)
        yield self._demands(xor, algebra)
        yield self.beat("proof.middle", algebra.proof.to(0.8, raised=1), *self._adding(algebra, label=1))
        yield self.beat("proof.outer", *self._adding(algebra, label=0))
        yield self._contradiction(algebra)

    def _line_to_point(self, cast: Duality) -> Beat:
        plane = cast.plane
        weights = cast.weights
        names = [(term, weights.axis_name(index)) for index, term in enumerate(cast.equation.weight_terms)]
        return self.beat(
            "point",
            cast.clock.go(Stop.TURNED, 1.8),
            Cue("axes"),
            [*self.show(weights, run_time=1.3), *self.reshape(cast.opening, plane, run_time=1.3)],
            self.fly(*names, (cast.equation.bias_term, weights.bias_readout()), run_time=1.5),
            Cue("line"),
            plane.to(0.4, line_lit=1),
            plane.to(0.9, gathered=1),
            [
                *self.fly((plane.gathered_line(), weights.dot()), run_time=FLIGHT, reveals=False),
                Tween(plane, FLIGHT, math.ceil, line_lit=0),
                Tween(weights, FLIGHT, math.floor, point=1),
            ],
            weights.to(0.4, tagged=1),
            Cue("moves"),
            cast.clock.go(Stop.TURNED_BACK, 1.8),
            cast.clock.go(Stop.SLID, 1.3),
            hold=0.8,
        )

    def _point_to_line(self, cast: Duality) -> Beat:
        plane = cast.plane
        weights = cast.weights
        lighting = [Dip(plane, "lit", focus=cast.row), weights.to(0.5, tagged=0)]
        return self.beat(
            "line",
            [*lighting, *self.swap(cast.equation, cast.points_equation)],
            Cue("point"),
            self._carry(plane, weights, cast.row),
            weights.to(0.9, drawn=1),
            Cue("through"),
            cast.clock.go(Stop.ON_THE_POINT, 1),
            cast.clock.go(Stop.PIVOTED, 2),
            Cue("side"),
            [weights.to(1.1, spread=1, tinted=lambda _: 1), cast.clock.go(Stop.WRONG_SIDE, 1.1)],
            cast.clock.go(Stop.RIGHT_SIDE, 1.3),
        )

    def _carry(self, plane: LinePlane, weights: AllowedPlane, row: int) -> list[Animation]:
        """A point of the data flies over to weight space."""
        flight = self.fly((plane.mark(row), weights.pin(row)), run_time=FLIGHT, reveals=False)
        return [*flight, weights.catch(row, FLIGHT)]

    def _training(self, duality: Duality, cast: Descent) -> Iterator[Beat]:
        clearing = [duality.plane.unfocus(), duality.weights.to(pinned=0), duality.clock.go(Stop.START_OF_TRAINING)]
        growing = [*self.reshape(duality.weights, cast.map), *self.reshape(duality.plane, cast.inset)]
        yield self.beat(
            "contours",
            [*clearing, *self.hide(duality.points_equation)],
            [*growing, self.follow(cast.clock)],
            Cue("map"),
            cast.map.to(2.4, contours=1),
            Cue("bias"),
            self.point_at(cast.map.bias_readout()),
        )
        if self.run.steps:
            yield self.beat(self.training_key(self.run), [cast.clock.play(8), *self.release()], hold=0.6)
        yield self._result(cast)

    def _result(self, cast: Descent) -> Beat:
        """The two spaces are equals again, and the loss is pointed at if a voice names it."""
        verdict = self.verdict()
        evening_out = [*self.reshape(cast.map, cast.weights, 1.6), *self.reshape(cast.inset, cast.plane, 1.6)]
        moves: list[Move | Cue] = [[*evening_out, *self.release()]]
        if self.is_spoken(verdict, "loss") and self.run.model.loss_function.measures_fit:
            moves += [Cue("loss"), self.point_at(cast.weights.loss_readout())]
        return verdict.with_moves(*moves)

    def _room_for_and(self, descent: Descent, gate: Gate) -> Iterator[Beat]:
        plane = gate.plane
        weights = gate.weights
        clearing = [descent.weights.to(contours=0, path=0, point=0), descent.plane.to(**BARE)]
        data = self.run.data
        is_the_gate = np.array_equal(data.x, gate.data.x) and np.array_equal(data.y, gate.data.y)
        yield self.beat(
            "allowed.setting" if is_the_gate else self.words.variant("allowed.setting", "elsewhere"),
            [*clearing, *self.release()],
            Cue("and"),
            [*self.reshape(descent.weights, weights), *self.reshape(descent.plane, plane), self.annotate()],
            Cue("bias"),
            self.point_at(weights.bias_readout()),
            bias=decimal(GATE_BIAS, 0),
        )
        for row, (x1, x2) in enumerate(gate.data.x.astype(int).tolist()):
            yield self.beat(
                "allowed.half" if x1 or x2 else "allowed.origin",
                [plane.to(0.5, focus=row), weights.to(0.5, tinted=0), *self.release()],
                self._carry(plane, weights, row),
                weights.to(0.6, drawn=weights.up_to(row)) if x1 or x2 else [],
                Cue("allows"),
                self._spreading(weights, row, run_time=1),
                hold=0.7,
                point=f"({x1}, {x2})",
            )
        yield self.beat(
            "feasible",
            [plane.unfocus(), weights.to(0.8, tinted=0, counted=1)],
            weights.to(0.8, region=1),
            Cue("pick"),
            [weights.to(0.6, point=1), plane.to(0.6, field=1, boundary=1, misses=1)],
            *(gate.clock.go(stop, 1.3) for stop in range(1, gate.clock.last + 1)),
        )

    def _spreading(self, weights: AllowedPlane, row: int, run_time: float) -> Animation:
        """A point's colour spreads over the side that it allows."""
        return weights.to(run_time, spread=weights.up_to(row), tinted=lambda _: weights.only(row))

    def _no_room_for_xor(self, solvable: Gate, xor: Gate) -> Iterator[Beat]:
        weights = xor.weights
        emptying = solvable.weights.to(0.8, spread=weights.spread, counted=0, region=0, point=0)
        turning_round = []
        for row in xor.rows[1:]:
            turning_round.append([Dip(xor.plane, "lit", 0.3, focus=row), self._spreading(weights, row, run_time=0.9)])
            turning_round.append([weights.to(0.5, tinted=0)])
        yield self.ask(
            "question",
            [emptying, solvable.plane.to(0.8, **BARE)],
            [*self.swap(solvable.plane, xor.plane, 0.9), *self.swap(solvable.weights, weights, 0.9)],
            Cue("flip"),
            *turning_round,
            xor.plane.unfocus(),
        )
        sliding = [xor.clock.go(stop, 2.8) for stop in range(1, xor.clock.last + 1)]
        yield self.beat("sweep", weights.to(0.8, counted=1), Cue("slide"), *sliding)

    def _demands(self, xor: Gate, cast: Algebra) -> Beat:
        plane = cast.plane
        proof = cast.proof
        arriving = [*self.hide(xor.weights), *self.show(proof), *self.reshape(xor.plane, plane)]
        writing: list[Move] = []
        for row in xor.rows:
            numbers = [(plane.coordinate(row, which), proof.cell(row, f"x{which + 1}")) for which in (0, 1)]
            flights = self.fly((plane.mark(row), proof.marker(row, row)), *numbers, run_time=1.4)
            writing.append([*flights, proof.to(0.8, shown=proof.showing([SCORE, *range(row + 1)]))])
        return self.beat(
            "proof.demands",
            arriving,
            [plane.to(0.6, tagged=1), proof.to(0.6, shown=proof.showing([SCORE]))],
            Cue("each"),
            *writing,
            Cue("tidy"),
            [proof.to(0.4, shown=proof.showing(xor.rows)), Tween(proof, 1.8, steady, tidied=1)],
        )

    def _adding(self, cast: Algebra, label: int) -> list[Move | Cue]:
        """The terms of a class's two demands slide down into their sum."""
        proof = cast.proof
        rows = proof.rows_of(label)
        total = SUMS[label]
        earlier = [] if label else [SUMS[1]]
        lighting = proof.to(0.6, shown=proof.showing([*rows, total], dim=[*range(len(proof.data.y)), *earlier]))

        def sliding(*columns: str) -> list[Animation]:
            return [flight for row in rows for flight in self._copies(proof, row, total, columns)]

        markers = [(proof.marker(row, row), proof.marker(total, row)) for row in rows]
        return [
            [lighting, *self.release(), *self.point_at(*map(cast.plane.mark, rows))],
            [*self.fly(*markers), *sliding("w1", "w2")],
            sliding("b"),
            Cue("sign"),
            sliding("sign", "zero"),
        ]

    def _copies(self, proof: Proof, row: int, total: str, columns: tuple[str, ...]) -> list[Animation]:
        kept = [column for column in columns if not proof.is_dropped(row, column)]
        return [flight for column in kept for flight in self.fly((proof.cell(row, column), proof.cell(total, column)))]

    def _contradiction(self, cast: Algebra) -> Beat:
        proof = cast.proof
        clash = cast.clash
        clearing = [proof.to(0.6, shown=proof.showing(SUMS.values())), *self.release(), *self.show(clash)]
        merging = []
        demanding = []
        for label, line in SUMS.items():
            merging += self.fly((proof.span(line, "w1", "b"), clash.sum()), run_time=1.3)
            demanding += self.fly((proof.span(line, "sign", "zero"), clash.demand(label)), run_time=1.1)
        return self.beat(
            "proof.contradiction",
            clearing,
            merging,
            demanding,
            Cue("both"),
            self.hide(proof, run_time=0.4),
            clash.to(0.4, ruled=1),
            clash.to(1.1, rays=1),
            Cue("weights"),
            [clash.to(0.6, tried=1), cast.plane.to(0.6, field=1, boundary=1, misses=1, tagged=0)],
            cast.clock.go(cast.clock.last, 4.5),
            clash.to(0.6, tried=0),
            hold=1.5,
        )
