"""A lecturer's own formula."""

from xorjax.recipe.inserts import leaving_a_hold
from xorjax.story.insert_stage import InsertStage
from xorjax.views.by_scene.insert.written_formula import WrittenFormula

# In seconds.
BETWEEN_LINES = 0.7
LONGEST_BETWEEN_LINES = 4.0
TAKING_IN = 3.5
WRITING_SHARE = 0.6  # of a long narration, by the end of which the last line is there


class Formula(InsertStage):
    """Its lines are written one after another, as on a board."""

    name = "formula"

    def construct(self) -> None:
        formula = WrittenFormula(self.brought.formula, self.room)
        self.add(formula)
        moves = [formula.write(index) for index in range(len(formula.lines))]
        writing = sum(move.run_time for move in moves)
        gaps = len(moves) - 1
        seconds = self.length(writing + gaps * BETWEEN_LINES + TAKING_IN)
        spare = (WRITING_SHARE * seconds - writing) / max(gaps, 1)
        pause = min(max(spare, BETWEEN_LINES), LONGEST_BETWEEN_LINES)
        hurry = min(leaving_a_hold(seconds) / (writing + gaps * pause), 1)

        self.begin(seconds)
        for move in moves:
            if move is not moves[0]:
                self.wait(hurry * pause)
            move.run_time *= hurry
            self.play(move)
        self.hold_until(seconds)
