"""Slides as a deck: one beat to a slide, so that the lecturer talks and clicks."""

import base64
import html
import io
import re
from collections.abc import Iterator, Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

from PIL import Image

from xorjax.export.film import join
from xorjax.export.screen import Screen
from xorjax.export.slide import Slide
from xorjax.export.subtitles import to_script
from xorjax.system.stopping import temporary_folder
from xorjax.words.direction import is_right_to_left

SLIDE_HEIGHT = 6_858_000  # 7.5 inches, in PowerPoint's units
TITLE_ONLY = 5  # among python-pptx's layouts


class Deck(NamedTuple):
    title: str
    slides: Sequence[Slide]
    screen: Screen
    background: str  # as #rrggbb

    def with_clips(self) -> Iterator[tuple[Slide, bytes]]:
        """Each slide with its clip, and its voice if it has one."""
        for slide in self.slides:
            if not slide.speech:
                yield slide, Path(slide.clip).read_bytes()
                continue
            with temporary_folder() as folder:
                join([slide], voiced := folder / "clip.mp4", self.screen.fps)
                yield slide, voiced.read_bytes()


def write_deck(kind: str, deck: Deck, path: Path) -> None:
    deck = deck._replace(slides=[slide for slide in deck.slides if not slide.passing])
    {"pptx": _pptx, "html": _html, "pdf": _pdf, "script": _script}[kind](deck, path)


def _script(deck: Deck, path: Path) -> None:
    path.write_text(to_script(deck.slides), "utf-8")


def _pdf(deck: Deck, path: Path) -> None:
    for index, slide in enumerate(deck.slides):
        with Image.open(slide.poster) as poster:
            poster.save(
                path,
                "PDF",
                append=index > 0,
                resolution=poster.height / 7.5,
                quality=93,
                subsampling=0,
                title=deck.title,
            )


def _html(deck: Deck, path: Path) -> None:
    page = (files(__package__) / "deck.html").read_text("utf-8").replace("#0e1117", deck.background)
    before, after = page.split("<!-- slides -->")
    with path.open("w", encoding="utf-8") as file:
        file.write(before.replace("<title></title>", f"<title>{html.escape(deck.title)}</title>"))
        for slide, clip in deck.with_clips():
            source, caption = base64.b64encode(clip).decode(), html.escape(slide.caption)
            file.write(
                f'<template><video aria-label="{caption}" src="data:video/mp4;base64,{source}" playsinline></video>'
            )
            file.write(f"<p>{html.escape(slide.narration)}</p></template>\n")
        file.write(after)


def _pptx(deck: Deck, path: Path) -> None:
    import pptx
    from pptx.dml.color import RGBColor
    from pptx.oxml import parse_xml

    talk: Any = pptx.Presentation()
    size = round(SLIDE_HEIGHT * deck.screen.width / deck.screen.height), SLIDE_HEIGHT
    talk.slide_width, talk.slide_height = size
    about = talk.core_properties
    about.title, about.author, about.last_modified_by, about.comments = _xml_safe(deck.title)[:255], "", "", ""
    timing = (files(__package__) / "autoplay.xml").read_text("utf-8")
    for slide, clip in deck.with_clips():
        page = talk.slides.add_slide(talk.slide_layouts[TITLE_ONLY])
        page.background.fill.solid()
        page.background.fill.fore_color.rgb = RGBColor.from_string(deck.background[1:])
        # The title lies under the clip. It names the slide in outlines and for screen readers.
        _fill(page.shapes.title.text_frame, slide.caption)
        page.shapes.title.element.nvSpPr.cNvPr.set("hidden", "1")
        movie = page.shapes.add_movie(io.BytesIO(clip), 0, 0, *size, slide.poster, "video/mp4")
        movie.element.nvPicPr.cNvPr.set("descr", _xml_safe(slide.caption))
        own = page.element.xpath("./p:timing")[0]  # which waits for a click
        page.element.replace(
            own, parse_xml(timing.format(shape=movie.shape_id, length=round(1000 * slide.frames / deck.screen.fps)))
        )
        _fill(page.notes_slide.notes_text_frame, slide.narration)
    talk.save(str(path))


def _fill(frame: Any, text: str) -> None:
    frame.text = _xml_safe(text)
    if is_right_to_left((text,)):  # PowerPoint does not tell by itself
        for paragraph in frame.paragraphs:
            paragraph._p.get_or_add_pPr().attrib.update({"rtl": "1", "algn": "r"})


def _xml_safe(text: str) -> str:
    return re.sub(r"[\x00-\x08\x0b-\x1f]", " ", text)
