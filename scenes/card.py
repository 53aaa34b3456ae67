"""A lecture's title card, or a chapter's."""

from collections.abc import Iterator

from xorjax.story.beat import Beat
from xorjax.story.storyboard import Storyboard
from xorjax.views.text.card_face import CardFace
from xorjax.words.text import Line

WORDS_READ_A_SECOND = 3
LAST_LINE_HOLD = 2  # seconds more, to take in the whole card


def as_sentence(title: str) -> str:
    """`title` with a full stop, unless it asks or exclaims, so that a voice pauses after it."""
    if not title or title.endswith(("?", "!")):
        return title
    return title.rstrip(".") + "."


class Card(Storyboard):
    """The title, and then the card's lines one by one."""

    name = "card"

    def story(self) -> Iterator[Beat]:
        card = self.recipe.card
        assert card, "only a lecture makes cards"
        face = CardFace(card, self.body)
        spoken = " ".join(part for part in (as_sentence(card.title), card.say) if part)
        opening = Line(caption=(card.say,), narration=(spoken,))

        self.show(face)
        yield Beat("card", opening, [[face.to(1.2, arrived=1)]], hold=2 if card.number else 4)
        for count, line in enumerate(card.lines, 1):
            hold = 1.2 + len(line.split()) / WORDS_READ_A_SECOND
            if count == len(card.lines):
                hold += LAST_LINE_HOLD
            yield Beat("card-line", Line(caption=("",), narration=(line,)), [[face.to(0.7, shown=count)]], hold=hold)
