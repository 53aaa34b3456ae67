"""A lecture's title card, or a chapter's."""

from collections.abc import Iterator

from xorjax.story.beat import Beat
from xorjax.story.storyboard import Storyboard
from xorjax.views.text.card_face import CardFace
from xorjax.words.text import Line


class Card(Storyboard):
    name = "card"

    def story(self) -> Iterator[Beat]:
        card = self.recipe.card
        assert card, "only a lecture makes cards"
        face = CardFace(card, self.body)
        self.show(face)
        spoken = " ".join(filter(None, [card.title.rstrip(".") + "." * (card.title[-1:] not in "?!"), card.say]))
        yield Beat("card", Line((card.say,), (spoken,)), [[face.to(1.2, arrived=1)]], hold=2 if card.number else 4)
        for count, line in enumerate(card.lines, 1):
            reading = 1.2 + len(line.split()) / 3
            yield Beat(
                "card-line",
                Line(("",), (line,)),
                [[face.to(0.7, shown=count)]],
                hold=reading + 2 * (count == len(card.lines)),
            )
