"""Slides as a deck: one beat to a slide, so that the lecturer talks and clicks."""

import base64
import html
import io
import re
from collections.abc import Callable, Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

from xorjax.export.figure import Figure
from xorjax.export.film import join
from xorjax.export.pdf import to_pdf
from xorjax.export.screen import Screen
from xorjax.export.slide import Slide
from xorjax.export.subtitles import milliseconds, subcaption_cues, to_script
from xorjax.system.stopping import temporary_folder
from xorjax.words.direction import is_right_to_left

SLIDE_INCHES = 7.5  # high
POWERPOINT_INCH = 914_400  # in its own units
TITLE_ONLY = 5  # among python-pptx's layouts
LONGEST_TITLE = 255  # characters that a PowerPoint file's properties take
POINTS_PER_INCH = 72
TEMPLATE_BACKGROUND = "#0e1117"  # as deck.html has it


class Deck(NamedTuple):
    """What a deck writer is given."""

    title: str
    slides: Sequence[Slide]  # each with its poster and, for a moving format, its clip; for a PDF, its figure
    screen: Screen
    background: str  # as #rrggbb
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


def write_html(deck: Deck, path: Path) -> None:
    """Write `deck` to `path` as one web page that holds its clips."""
    page = _template("deck.html").replace(TEMPLATE_BACKGROUND, deck.background)
    before, after = page.split("<!-- slides -->")
    with path.open("w", encoding="utf-8") as file:
        file.write(before.replace("<title></title>", f"<title>{html.escape(deck.title)}</title>"))
        for slide in deck.slides:
            source = "data:video/mp4;base64," + base64.b64encode(deck.clip_of(slide)).decode()
            video = f'<video aria-label="{html.escape(slide.caption)}" src="{source}" playsinline></video>'
            file.write(f"<template>{video}<p>{html.escape(slide.narration)}</p></template>\n")
        file.write(after)


def write_pptx(deck: Deck, path: Path) -> None:
    """Write `deck` to `path` for PowerPoint, with clips that play by themselves and the narration as notes."""
    import pptx

    talk: Any = pptx.Presentation()
    height = round(SLIDE_INCHES * POWERPOINT_INCH)
    talk.slide_width = round(height * deck.screen.width / deck.screen.height)
    talk.slide_height = height
    about = talk.core_properties
    about.title = _xml_safe(deck.title)[:LONGEST_TITLE]
    # python-pptx's template names its own maker.
    about.author = ""
    about.last_modified_by = ""
    about.comments = ""
    for slide in deck.slides:
        _add_page(talk, deck, slide)
    talk.save(str(path))


def _add_page(talk: Any, deck: Deck, slide: Slide) -> None:
    from pptx.dml.color import RGBColor
    from pptx.oxml import parse_xml

    page = talk.slides.add_slide(talk.slide_layouts[TITLE_ONLY])
    page.background.fill.solid()
    page.background.fill.fore_color.rgb = RGBColor.from_string(deck.background.removeprefix("#"))

    # The title lies under the clip. It names the slide in outlines and for screen readers.
    _set_text(page.shapes.title.text_frame, slide.caption)
    page.shapes.title.element.nvSpPr.cNvPr.set("hidden", "1")

    clip = io.BytesIO(deck.clip_of(slide))
    movie = page.shapes.add_movie(clip, 0, 0, talk.slide_width, talk.slide_height, slide.poster, "video/mp4")
    movie.element.nvPicPr.cNvPr.set("descr", _xml_safe(slide.caption))
    (on_click,) = page.element.xpath("./p:timing")
    length = milliseconds(slide.frames / deck.screen.fps)
    autoplay = _template("autoplay.xml").format(shape=movie.shape_id, length=length)
    page.element.replace(on_click, parse_xml(autoplay))

    _set_text(page.notes_slide.notes_text_frame, slide.narration)


def _template(name: str) -> str:
    return (files(__package__) / name).read_text("utf-8")


def _set_text(frame: Any, text: str) -> None:
    frame.text = _xml_safe(text)
    if is_right_to_left((text,)):  # PowerPoint does not tell by itself
        for paragraph in frame.paragraphs:
            paragraph._p.get_or_add_pPr().attrib.update({"rtl": "1", "algn": "r"})


def _xml_safe(text: str) -> str:
    """Without the control characters that XML cannot hold."""
    return re.sub(r"[\x00-\x08\x0b-\x1f]", " ", text)
