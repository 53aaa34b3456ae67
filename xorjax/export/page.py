"""The students' page: runs to pick from, play, scrub and compare."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from xorjax.export.screen import Screen
from xorjax.export.web_page import Chrome, write_web_page


class Choice(NamedTuple):
    """One value of a picker."""

    value: str  # as the address spells it
    label: str  # under the picker's legend, such as "3"
    name: str  # on its own, such as "seed 3"


class Picker(NamedTuple):
    """One thing that a student chooses."""

    key: str  # its name in the address
    legend: str
    options: Sequence[Choice]


class PageRun(NamedTuple):
    """One run on the page."""

    model: str  # what it is, such as "2–8–1 ReLU · seed 3"
    caption: str  # how it ends
    clip: Path | None  # none if it diverged


class Page(NamedTuple):
    """What is written."""

    title: str
    pickers: Sequence[Picker]
    runs: Sequence[PageRun]  # one for each way to choose, with the last picker changing fastest
    steps: Sequence[float]  # what each frame of every clip shows
    step_labels: Sequence[str]  # likewise
    screen: Screen
    chrome: Chrome


def write_page(page: Page, path: Path) -> None:
    """Write `page` to `path`."""
    contents = {
        "title": page.title,
        "fps": page.screen.fps,
        "size": page.screen.size,
        "steps": [round(step, 3) for step in page.steps],
        "stepLabels": page.step_labels,
        "pickers": list(map(_described, page.pickers)),
        "runs": [{"model": run.model, "caption": run.caption, "hasClip": bool(run.clip)} for run in page.runs],
    }
    clips = (run.clip.read_bytes() for run in page.runs if run.clip)
    write_web_page("page", path, page.chrome, page.screen, contents, clips)


def _described(picker: Picker) -> dict[str, Any]:
    return picker._asdict() | {"options": [choice._asdict() for choice in picker.options]}
