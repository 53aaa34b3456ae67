"""A deck as one web page that holds its clips."""

from pathlib import Path

from xorjax.export.decks import Deck
from xorjax.export.web_page import write_web_page


def write_html(deck: Deck, path: Path) -> None:
    """Write `deck` to `path`."""
    slides = [
        {"title": slide.title, "caption": slide.caption, "narration": slide.narration, "chapter": slide.chapter}
        for slide in deck.slides
    ]
    has_sound = any(slide.speech or slide.sounds for slide in deck.slides)
    contents = {"title": deck.title, "hasSound": has_sound, "slides": slides}
    write_web_page("deck", path, deck.chrome, deck.screen, contents, map(deck.clip_of, deck.slides))
