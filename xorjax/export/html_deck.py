"""A deck as one web page that holds its clips."""

import base64
import html
import json
from pathlib import Path

from xorjax.export.decks import Deck, template


def write_html(deck: Deck, path: Path) -> None:
    """Write `deck` to `path`. Its script comes before its clips, so that each slide shows as soon as it has arrived."""
    page = template("deck.html").replace("<!-- look -->", _look(deck))
    start, between, end = page.replace("<!-- script -->", "<!-- slides -->").split("<!-- slides -->")
    with path.open("w", encoding="utf-8") as file:
        file.write(start.replace("<title></title>", f"<title>{html.escape(deck.title)}</title>"))
        file.write(f"<script>\nconst deck = {_description(deck)};\n{template('deck.js')}</script>{between}")
        for slide in deck.slides:
            clip = base64.b64encode(deck.clip_of(slide)).decode()
            file.write(f'<script>arrived("data:video/mp4;base64,{clip}")</script>\n')
        file.write(end)


def _look(deck: Deck) -> str:
    shape = f"{deck.screen.width} / {deck.screen.height}"
    return f"<style>:root {{ --background: {deck.background}; --text: {deck.text}; --shape: {shape}; }}</style>"


def _description(deck: Deck) -> str:
    """As JSON, in which no text can end the script or open a comment."""
    slides = [
        {"title": slide.title, "caption": slide.caption, "narration": slide.narration, "chapter": slide.chapter}
        for slide in deck.slides
    ]
    has_sound = any(slide.speech or slide.sounds for slide in deck.slides)
    return json.dumps({"title": deck.title, "hasSound": has_sound, "slides": slides}).replace("<", "\\u003c")
