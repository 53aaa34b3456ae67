"""What the HTML deck and the students' page share: one file that holds its script, its words and its clips."""

import base64
import html
import json
from collections.abc import Iterable, Mapping
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import Any, NamedTuple

from xorjax.export.screen import Screen


class Chrome(NamedTuple):
    """The colours and the words of a web page, around its clips."""

    background: str  # as #rrggbb
    text: str
    accent: str
    language: str  # such as de or pt-BR
    labels: Mapping[str, str]  # of its controls, by the names in its template


def write_web_page(
    name: str, path: Path, chrome: Chrome, screen: Screen, contents: Mapping[str, Any], clips: Iterable[bytes]
) -> None:
    """Write one page. Its script comes before its clips, so that each shows as soon as it has arrived.

    Args:
        name: That of its template and its script, in this package.
        path: The file to write.
        chrome: Its colours and its labels.
        screen: The frames of its clips.
        contents: What its script is told, with a `title`.
        clips: MP4s. The script's `arrived` is called with each.
    """
    texts = {**chrome.labels, "title": contents["title"], "language": chrome.language}
    page = Template(template(f"{name}.html")).substitute({key: html.escape(text) for key, text in texts.items()})
    colours = f"--background: {chrome.background}; --text: {chrome.text}; --accent: {chrome.accent};"
    look = f"<style>:root {{ {colours} --shape: {screen.width} / {screen.height}; }}</style>"
    told = json.dumps({**contents, "labels": chrome.labels}).replace("<", "\\u003c")  # so no text can end the script
    with path.open("w", encoding="utf-8") as file:
        file.write(f"{page}{look}\n<script>\nconst contents = {told};\n{template(f'{name}.js')}</script>\n")
        for clip in clips:
            file.write(f'<script>arrived("data:video/mp4;base64,{base64.b64encode(clip).decode()}")</script>\n')


def template(name: str) -> str:
    """The text of the file called `name` in this package."""
    return (files(__package__) / name).read_text("utf-8")
