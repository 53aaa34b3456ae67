"""A deck for PowerPoint and Keynote."""

import io
import re
import uuid
from pathlib import Path
from typing import Any

import av
import pptx
from lxml import etree
from pptx.dml.color import RGBColor
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml import parse_xml
from pptx.oxml.ns import qn

from xorjax.export.decks import SLIDE_INCHES, Deck
from xorjax.export.slide import Slide
from xorjax.export.subtitles import milliseconds
from xorjax.export.web_page import template
from xorjax.words.direction import is_right_to_left

POWERPOINT_INCH = 914_400  # in its own units
TITLE_ONLY = 5  # among python-pptx's layouts
LONGEST_TITLE = 255  # characters that a PowerPoint file's properties take
POSTER_QUALITY = 90
NEXT_SLIDE = "ppaction://hlinkshowjump?jump=nextslide"
# Sections are an extension of PowerPoint 2010's.
SECTIONS = "{521415D9-36F7-43E2-AB2F-B90AF26B5E84}"
P14 = "http://schemas.microsoft.com/office/powerpoint/2010/main"


def write_pptx(deck: Deck, path: Path) -> None:
    """Write `deck` to `path`, with clips that play by themselves and the narration as notes."""
    talk: Any = pptx.Presentation()
    height = round(SLIDE_INCHES * POWERPOINT_INCH)
    talk.slide_width = round(height * deck.screen.width / deck.screen.height)
    talk.slide_height = height
    talk.element.sldSz.attrib.pop("type", None)  # the template's says 4:3
    about = talk.core_properties
    about.title = _xml_safe(deck.title)[:LONGEST_TITLE]
    # python-pptx's template names its own maker.
    about.author = ""
    about.last_modified_by = ""
    about.comments = ""
    for slide in deck.slides:
        _add_page(talk, deck, slide)
    _list_notes_master(talk)
    if any(slide.chapter for slide in deck.slides):
        _add_sections(talk, deck)
    talk.save(str(path))


def _add_page(talk: Any, deck: Deck, slide: Slide) -> None:
    page = talk.slides.add_slide(talk.slide_layouts[TITLE_ONLY])
    page.background.fill.solid()
    page.background.fill.fore_color.rgb = RGBColor.from_string(deck.chrome.background.removeprefix("#"))

    # The title lies under the clip. It names the slide in outlines and for screen readers.
    _set_text(page.shapes.title.text_frame, slide.title)

    clip = io.BytesIO(deck.clip_of(slide))
    movie = page.shapes.add_movie(clip, 0, 0, talk.slide_width, talk.slide_height, _first_frame(slide), "video/mp4")
    properties = movie.element.nvPicPr.cNvPr
    properties.set("descr", _xml_safe(slide.caption or slide.narration or slide.title))
    properties.find(qn("a:hlinkClick")).set("action", NEXT_SLIDE)  # a click would otherwise start the clip again
    (on_click,) = page.element.xpath("./p:timing")
    length = milliseconds(slide.frames / deck.screen.fps)
    autoplay = template("autoplay.xml").format(shape=movie.shape_id, length=length)
    page.element.replace(on_click, parse_xml(autoplay))

    _set_text(page.notes_slide.notes_text_frame, slide.narration)


def _first_frame(slide: Slide) -> io.BytesIO:
    """What shows until the clip plays. Its last frame would give the answer away."""
    with av.open(slide.clip) as clip:
        picture = next(clip.decode(video=0)).to_image()
    poster = io.BytesIO()
    picture.save(poster, "JPEG", quality=POSTER_QUALITY)
    return io.BytesIO(poster.getvalue())


def _list_notes_master(talk: Any) -> None:
    """python-pptx makes one and does not list it, for which Keynote is said to refuse the file."""
    relation = talk.part.relate_to(talk.part.notes_master_part, RELATIONSHIP_TYPE.NOTES_MASTER)
    masters = etree.Element(qn("p:notesMasterIdLst"))
    etree.SubElement(masters, qn("p:notesMasterId"), {qn("r:id"): relation})
    talk.element.sldIdLst.addprevious(masters)


def _add_sections(talk: Any, deck: Deck) -> None:
    """One for each chapter. Slides before the first go under the deck's title."""
    extensions = talk.element.find(qn("p:extLst"))
    if extensions is None:
        extensions = etree.SubElement(talk.element, qn("p:extLst"))
    extension = etree.SubElement(extensions, qn("p:ext"), uri=SECTIONS)
    sections = etree.SubElement(extension, f"{{{P14}}}sectionLst", nsmap={"p14": P14})
    for index, (slide, page) in enumerate(zip(deck.slides, talk.slides)):
        if slide.chapter or not index:
            name = _xml_safe(slide.chapter or deck.title or slide.title)
            identifier = f"{{{uuid.UUID(int=index + 1)}}}".upper()
            section = etree.SubElement(sections, f"{{{P14}}}section", name=name, id=identifier)
            members = etree.SubElement(section, f"{{{P14}}}sldIdLst")
        etree.SubElement(members, f"{{{P14}}}sldId", id=str(page.slide_id))


def _set_text(frame: Any, text: str) -> None:
    frame.text = _xml_safe(text)
    if is_right_to_left((text,)):  # PowerPoint does not tell by itself
        for paragraph in frame.paragraphs:
            paragraph._p.get_or_add_pPr().attrib.update({"rtl": "1", "algn": "r"})


def _xml_safe(text: str) -> str:
    """Without the control characters that XML cannot hold."""
    return re.sub(r"[\x00-\x08\x0b-\x1f]", " ", text)
