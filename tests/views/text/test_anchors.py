import manim
import numpy as np
import pytest

import xorjax
from tests.helpers import marker_colour
from tests.views.planes.drawing import fits_snugly, frame_of, is_colour, line_run, pixel_of, places_of
from tests.words.test_language import speaking
from xorjax.errors import InputError
from xorjax.recipe.theme import DARK
from xorjax.views import Box, Clock, Equation, Mixer, Note, Notes, Readouts, Table, UnitSum
from xorjax.views.text.unit_sum import written_numbers
from xorjax.words.text import Math

SIZE = (1280, 720)
LIFTED = line_run((1, 1, -3, -0.5), name="xor", features="x1,x2,x1*x2")


def drawn(view):
    """The frame of the view, once it is moved and scaled."""
    return frame_of(view.scale(1.3).shift(0.7 * manim.LEFT + 0.4 * manim.UP), size=SIZE)


def ink_of(frame):
    return ~is_colour(frame, DARK.background, 20)


def inside(anchor):
    outline = pixel_of(anchor.points, SIZE)
    left, top = outline.min(0).round().astype(int)
    right, bottom = outline.max(0).round().astype(int)
    mask = np.zeros(SIZE[::-1], bool)
    mask[top:bottom, left:right] = True
    return mask


@pytest.mark.parametrize("align", [0, 0.5])
def test_the_terms_hold_all_the_ink_after_the_equals_sign(align):
    equation = Equation(Clock(line_run((1, -2, 3, -4), features="x1,x2,x1**2")), align=align)
    ink = ink_of(drawn(equation))
    terms = [equation.term(index) for index in range(4)]
    left_over = places_of(ink & ~np.any([inside(term) for term in terms], axis=0))
    assert 0 < np.ptp(left_over[:, 0]) < 60  # "z ="
    assert left_over[:, 0].max() < pixel_of(terms[0].get_left(), SIZE)[0]
    assert np.array_equal(equation.term(-1).points, terms[3].points)


@pytest.mark.parametrize("index", range(4))
def test_a_weight_changes_only_the_ink_of_its_term(index):
    weights = np.array([-1.11, 1.11, 1.11, 1.11])  # a leading minus that came or went would move the rest
    changed = weights.copy()
    changed[index] = -8.88
    clock = Clock(line_run(weights, changed, features="x1,x2,x1*x2"))
    before = drawn(Equation(clock))
    clock.step = 1
    equation = Equation(clock)
    difference = abs(drawn(equation) - before).max(-1) > 40
    assert difference.any()
    assert not (difference & ~inside(equation.term(index))).any()


def test_an_equation_keeps_no_gap_for_digits_or_a_sign_to_come():
    small = np.full(3, 1.11)
    steady = Equation(Clock(line_run(small, small)))
    growing = Equation(Clock(line_run(small, -10 * small)))
    assert np.array_equal(drawn(steady), drawn(growing))


def test_each_class_has_its_terms_and_an_ellipsis_stands_for_the_rest():
    run = xorjax.train(data="blobs", hidden=0, features="poly(4)", steps=1)
    equation = Equation(Clock(run), Box(-430, -80, 860, 160))
    ink = ink_of(drawn(equation))
    biases = [equation.term(-1, output=output) for output in range(3)]
    heights = [bias.get_y() for bias in biases]
    assert heights == sorted(set(heights), reverse=True)
    assert all(fits_snugly(ink & inside(bias), bias, slack=16) for bias in biases)
    assert np.array_equal(equation.term(12).points, equation.term(13).points)
    assert equation.term(13).get_x() < biases[0].get_x()


def test_a_line_of_notes_lies_in_its_anchor():
    notes = Notes([Note("one"), Note(Math("y_j^2 / g"), colour=DARK.accent), Note("three", classes=[1])])
    frame = drawn(notes)
    assert fits_snugly(is_colour(frame, DARK.accent, 30), notes.line(1), slack=10)
    assert not (ink_of(frame) & ~np.any([inside(notes.line(index)) for index in range(3)], axis=0)).any()


def test_a_readout_lies_in_its_anchor():
    readouts = Readouts(Clock(LIFTED))
    assert fits_snugly(is_colour(drawn(readouts), DARK.accent, 30), readouts.value("loss"), slack=10)


def test_a_units_term_lies_in_its_anchor(monkeypatch):
    monkeypatch.setattr("xorjax.views.text.unit_sum.percent", lambda _: "50%")  # so that only the term changes
    mixer = Mixer(xorjax.train(data="ring", hidden=4, steps=1))
    total = UnitSum(mixer, [3, 1])
    frame = drawn(total)
    for unit in (3, 1):
        mixer.shares = mixer.only([other for other in range(4) if other != unit])
        dimmed = abs(frame_of(total, size=SIZE) - frame).max(-1) > 20
        assert fits_snugly(dimmed, total.unit(unit), slack=10)
    assert np.array_equal(total.unit(0).points, total.unit(2).points)
    assert total.unit(0).get_y() < total.unit(1).get_y()


def test_cells_hold_their_own_ink():
    table = Table(Clock(LIFTED), Box(-250, -200, 500, 400), scores=1)
    frame = drawn(table)
    for row, label in enumerate(LIFTED.data.y):
        assert is_colour(frame, marker_colour(label))[inside(table.cell(row, "y"))].any()
    accented = places_of(is_colour(frame, DARK.accent))
    left, _ = pixel_of(table.cell(0, "x3").get_left(), SIZE)
    right, _ = pixel_of(table.cell(0, 2).get_right(), SIZE)
    assert left < accented[:, 0].min() < accented[:, 0].max() < right

    shorter = Table(Clock(LIFTED), Box(-250, -200, 500, 400), scores=1, rows=3)
    last_row = abs(drawn(shorter) - frame).max(-1) > 20
    cells = [inside(table.cell(3, column)) for column in range(5)]
    assert all((last_row & cell).any() for cell in cells)
    assert not (last_row & ~np.any(cells, axis=0)).any()


def test_an_index_counts_the_columns_that_show():
    table = Table(Clock(LIFTED), features=0)
    assert np.array_equal(table.cell(0, 2).points, table.cell(0, "y").points)
    assert table.cell(0, "z").width == 0
    assert table.cell(0, "x3").width == 0


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: Equation(Clock(LIFTED)).term(4), "Equation has no term '4'; choose from 0 to 3"),
        (lambda: Equation(Clock(LIFTED)).term(0, output=1), "no row for output '1'"),
        (lambda: Notes([Note("one")]).line(1), "no line '1'"),
        (lambda: Readouts(Clock(LIFTED)).value("los"), "Did you mean 'loss'"),
        (lambda: Table(Clock(LIFTED)).cell(4, 0), "no row '4'"),
        (lambda: Table(Clock(LIFTED)).cell(0, 4), "no column '4'"),
        (lambda: Table(Clock(LIFTED)).cell(0, "w"), "unknown column 'w'"),
        (lambda: Table(Clock(LIFTED)).number(0, "w"), "unknown column 'w'"),
        (lambda: Table(Clock(LIFTED)).mark(4), "no row '4'"),
    ],
)
def test_a_part_that_is_not_there_is_refused(ask, message):
    with pytest.raises(InputError, match=message):
        ask()


def test_a_network_has_no_equation():
    with pytest.raises(InputError, match="Equation needs a linear model"):
        Equation(Clock(xorjax.train(data="xor", hidden=2, steps=1)))


def test_a_decimal_comma_does_not_also_part_a_units_weights():
    with speaking("de"):
        [written] = written_numbers(np.array([0.5, 1.5, 2]))
    assert written.plain == "(0,5; 1,5; 2,0)"
