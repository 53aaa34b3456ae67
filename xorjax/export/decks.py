"""Slides as a deck: one beat to a slide, so that the lecturer talks and clicks."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from xorjax.export.figure import Figure
from xorjax.export.film import join
from xorjax.export.pdf import to_pdf
from xorjax.export.screen import Screen
from xorjax.export.slide import Slide
from xorjax.export.subtitles import subcaption_cues, to_script
from xorjax.export.web_page import Chrome
from xorjax.system.stopping import temporary_folder

SLIDE_INCHES = 7.5  # high
POINTS_PER_INCH = 72


class Deck(NamedTuple):
    """What a deck writer is given."""

    title: str
    slides: Sequence[Slide]  # each with its poster and, for a moving format, its clip; for a PDF, its figure
    screen: Screen
    chrome: Chrome
    metadata: str = ""  # text to store in a PDF

    def clip_of(self, slide: Slide) -> bytes:
        """The MP4 of one `slide`, with its sound and its subcaptions if it has any."""
        if not slide.needs_tracks:
            return Path(slide.clip).read_bytes()
        with temporary_folder() as folder:
            path = folder / "clip.mp4"
            join([slide], path, self.screen.fps, lines=subcaption_cues([slide], self.screen.fps))
            return path.read_bytes()


DeckWriter = Callable[[Deck, Path], None]


def write_script(deck: Deck, path: Path) -> None:
    """Write the narration of `deck` to `path`, to be read aloud and recorded."""
    path.write_text(to_script(deck.slides), "utf-8")


def write_pdf(deck: Deck, path: Path) -> None:
    """Write `deck` to `path`: one slide as a figure for a document, and more as a handout of whole frames."""
    figures = [Figure.load(Path(slide.clip)) for slide in deck.slides]
    if len(figures) == 1:
        points_per_pixel = figures[0].points_per_pixel
    else:
        points_per_pixel = SLIDE_INCHES * POINTS_PER_INCH / deck.screen.height
        figures = [figure._replace(area=figure.frame) for figure in figures]
    path.write_bytes(to_pdf(figures, points_per_pixel, deck.title, deck.metadata))
