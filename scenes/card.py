"""A lecture's title card, or a chapter's."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from manim import Animation

from xorjax.geometry.box import Box
from xorjax.geometry.cards import card_room
from xorjax.recipe.recipe import Card as Wording
from xorjax.story.beat import Beat
from xorjax.story.storyboard import Storyboard
from xorjax.views.by_scene.card.card_face import CardFace
from xorjax.views.by_scene.card.excerpts import Reel, Still, turn_into
from xorjax.words.latex import as_plain, with_maths
from xorjax.words.text import Line

WORDS_READ_A_SECOND = 3
TURNING_POINT = 0.5  # the share of the narration after which the picture turns into the chapter's own

# In seconds.
ARRIVING = 1.4
TURNING = 1.6
SHRINKING = 1.1
HOLD = 1.2
AFTER_FOOTAGE = 0.3  # which ends on a hold of its own
LAST_LINE_HOLD = 2  # more, to take in the whole card


def as_sentence(title: str) -> str:
    """`title` with a full stop, unless it asks or exclaims, so that a voice pauses after it."""
    if not title or title.endswith(("?", "!")):
        return title
    return title.rstrip(".") + "."


class Card(Storyboard):
    """The title beside a picture from the lecture, and then the card's lines one by one."""

    name = "card"

    @cached_property
    def body(self) -> Box:
        return self.design_frame

    def story(self) -> Iterator[Beat]:
        card = self.recipe.card
        assert card, "only a lecture makes cards"
        self.caption.opacity = 0  # the card shows its own words
        before, after, reels = self.recipe.borrowed
        camera = self.renderer.camera
        has_picture = bool(before or after or reels)
        room = card_room(self.design_frame, self.safe_area, camera.density, card.is_list, has_picture)
        shows_say = not self.recipe.output.no_captions
        self.face = CardFace(card, self.design_frame, room.words, has_thumbnails=bool(reels), shows_say=shows_say)
        self.stills = [Still.fitted(each, room.subject, camera.density) for each in (before, after) if each]
        self.reels = [Reel(footage, room.picture, z_index=-index) for index, footage in enumerate(reels)]

        if card.is_list:
            self.show(self.face, *self.stills)
            yield from self._list(card)
        else:
            self.show(self.face, *self.reels, *self.stills[:1])
            yield self._title(card)

    def _opening(self, card: Wording, *moves: Sequence[Animation], hold: float = HOLD) -> Beat:
        spoken = " ".join(part for part in (as_sentence(card.title), card.say) if part)
        return Beat("card", Line(caption=with_maths(card.say), narration=with_maths(spoken)), moves, hold)

    def _title(self, card: Wording) -> Beat:
        """Its own picture plays. Or else the last chapter's turns into the first of this one."""
        arriving = self.face.to(ARRIVING, arrived=1)
        if self.reels:
            return self._opening(card, [arriving, self.reels[0].play(self.camera.frame_rate)], hold=AFTER_FOOTAGE)
        if len(self.stills) < 2:
            return self._opening(card, [arriving], hold=HOLD + TURNING)
        old, new = self.stills
        self.add(new.set(opacity=0))
        return replace(self._opening(card, [arriving], turn_into(old, new, TURNING)), cues={1: TURNING_POINT})

    def _list(self, card: Wording) -> Iterator[Beat]:
        """Each line's picture plays large, and shrinks to a thumbnail as the next one comes."""
        yield self._opening(card, [self.face.to(ARRIVING, arrived=1)])
        for index, line in enumerate(card.lines):
            writing: list[Animation] = [self.face.to(SHRINKING, shown=index + 1)]
            hold = HOLD + len(as_plain(line).split()) / WORDS_READ_A_SECOND
            moves = [writing]
            if self.reels:
                reel = self.reels[index]
                playing = reel.play(self.camera.frame_rate)
                moves = [[*writing, *self._put_away(index - 1), *self.show(reel, run_time=SHRINKING)], [playing]]
                hold = max(hold - playing.run_time, AFTER_FOOTAGE)
            if index == len(card.lines) - 1:
                hold += LAST_LINE_HOLD
            yield Beat("card-line", Line(caption=("",), narration=with_maths(line)), moves, hold)

    def _put_away(self, index: int) -> list[Animation]:
        """The picture of the line at `index` becomes its thumbnail. Before the first line, the last chapter's goes."""
        if index < 0:
            return self.hide(*self.stills, run_time=SHRINKING / 2) if self.stills else []
        reel = self.reels[index]
        thumbnail = Still.fitted(reel.keyframe, self.face.thumbnail_room(index), self.renderer.camera.density)
        return self.become(reel, thumbnail, SHRINKING)
