"""A lecturer's own paragraph over a whole slide or scene: spoken, and shown a page at a time."""

import bisect
import itertools
from dataclasses import replace

from xorjax.export.slide import Slide, Subcaption, numbered
from xorjax.story.beat import reading_time
from xorjax.story.panels import PanelStage
from xorjax.story.titles import FADE
from xorjax.story.voice import narrate
from xorjax.words.latex import as_plain, with_maths
from xorjax.words.paging import paged
from xorjax.words.text import plain

NAME = "say"  # of its slide, and so the end of its recording's name
HOLD = 1.0  # seconds at the end of a slide
SLOWEST_PAGES = 2  # times their reading time. Over a long video, the last one stays


class Narration:
    """The `say` of the recipe that plays on `stage`, which may be empty. It makes one slide."""

    def __init__(self, stage: PanelStage) -> None:
        self.stage = stage
        recipe = stage.recipe
        said = as_plain(recipe.say)
        (key,) = numbered([NAME], f"{recipe.part}-")
        self.slide = Slide(NAME, key, said, said)
        if recipe.output.voice and stage.renderer.moving:
            (self.slide,) = narrate([self.slide], recipe.output.voice, stage.words)
        is_paged = said and stage.renderer.moving  # a still shows it whole
        typed = paged(recipe.say, lambda page: stage.caption.fits(with_maths(page))) if is_paged else [recipe.say]
        self.pages = list(map(with_maths, typed))
        self._starts = [0.0]

    @property
    def is_spoken(self) -> bool:
        return bool(self.slide.speech)

    @property
    def seconds(self) -> float:
        """How long it takes to hear, or else to read."""
        if self.is_spoken:
            return self.slide.speech[-1].end
        return sum(reading_time(page) for page in self.pages if page)

    def slide_length(self, natural: float, duration: float | None, wait: float = 0) -> float:
        """The seconds for a slide that needs `natural` ones after a `wait`. A `duration` never cuts a voice short."""
        narrated = self.seconds + HOLD
        if duration:
            return max(wait + duration, narrated if self.is_spoken else 0)
        return max(wait + natural, narrated)

    def begin(self, seconds: float) -> None:
        """From now on the pages turn by themselves, whatever else plays, on a slide of so many `seconds`."""
        self._starts = self._page_starts(seconds)
        caption = self.stage.caption
        caption.say(self.pages[0], at_once=True)
        if self.stage.renderer.moving:
            self.stage.add_updater(lambda _: caption.say(self.pages[self._page_due()]))

    def _page_due(self) -> int:
        return bisect.bisect(self._starts, self.stage.renderer.time) - 1

    def _page_starts(self, seconds: float) -> list[float]:
        earlier = self.pages[:-1]
        if self.is_spoken:
            letters = itertools.accumulate(len(plain(page)) + 1 for page in earlier)
            return [0, *(self.slide.time_at(count / len(self.slide.narration)) - FADE for count in letters)]
        pace = min(seconds / self.seconds, SLOWEST_PAGES) if earlier else 1
        return list(itertools.accumulate((pace * reading_time(page) for page in earlier), initial=0))

    def end(self) -> None:
        """Close the slide. Without a voice to follow, the subtitles follow the pages."""
        slide = self.slide
        if len(self.pages) > 1 and not self.is_spoken:
            ends = [*self._starts[1:], self.stage.renderer.time]
            slide = replace(slide, subcaptions=list(map(Subcaption, map(plain, self.pages), self._starts, ends)))
        self.stage.end_slide(slide)
