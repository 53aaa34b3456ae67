"""A format is its record and its writer, and nothing else."""

from pathlib import Path

import numpy as np
import pytest

import xorjax
from tests.helpers import InPlace, all_frames, decoded, program
from xorjax.export.formats import FORMATS, Format
from xorjax.export.gif import Gif
from xorjax.export.screen import Screen
from xorjax.export.sink import Patch, Sink

SHORT = {"steps": 5, "beats": "data"}


class Raw(Sink):
    def write(self, patches):
        super().write(patches)
        with self.path.open("ab") as file:
            file.write(self.frame[..., :3].tobytes())


@pytest.fixture
def raw(monkeypatch):
    record = Format(suffix=".rgb", sink=lambda: Raw, moving=True, options=("loop",), size=(161, 97), fps=2)
    monkeypatch.setitem(FORMATS, "raw", record)


def test_a_new_format_renders_at_its_own_size_and_rate(raw):
    xorjax.render("boundary", output="a.rgb", duration=2, loop="bounce", **SHORT)
    forwards = all_frames("boundary", size="161x97", fps=2, duration=1, format="frames", **SHORT)
    assert Path("a.rgb").read_bytes() == np.array(forwards + forwards[::-1]).tobytes()


def test_a_new_format_takes_only_its_own_options(raw):
    with pytest.raises(xorjax.InputError, match="--split does not apply to raw"):
        xorjax.render("boundary", output="a.rgb", format="raw", split=True)


def test_a_new_deck_serves_scenes_and_lectures(monkeypatch):
    def write_outline(deck, path):
        path.write_text("\n".join([deck.title, *(slide.name for slide in deck.slides)]))

    monkeypatch.setitem(FORMATS, "outline", Format(suffix=".md", deck_writer=lambda: write_outline, size=(160, 96)))
    assert xorjax.render("boundary", output="a.md", **SHORT).path.read_text() == "boundary\ndata"
    Path("talk.toml").write_text('title = "Talk"\nfps = 5\n[[chapter]]\nscene = "boundary"\nsteps = 5\nbeats = "data"')
    lines = xorjax.lecture("talk.toml", format="outline", executor=InPlace()).path.read_text().splitlines()
    assert (lines[0], lines[-1]) == ("Talk", "data")


@pytest.mark.parametrize("kind", FORMATS)
def test_each_record_is_whole(kind):
    record = FORMATS[kind]
    (load,) = filter(None, [record.sink, record.deck_writer])
    assert record.is_deck or load().moving == record.moving
    assert callable(load())
    assert record.takes("max_size") == (record.ladder is not None)


def test_the_records_import_no_writer():
    script = "import sys, xorjax.export.formats; print(*{'av', 'numba', 'numpy', 'PIL', 'pptx'} & set(sys.modules))"
    done = program("python", "-c", script)
    assert (done.returncode, done.stdout.strip()) == (0, "")


@pytest.mark.parametrize("first_seen", [0, 1])
@pytest.mark.parametrize("colour", [(255, 84, 112), (40, 200, 90), (170, 60, 220)])
def test_a_rare_colour_keeps_its_hue_in_a_gif(colour, first_seen):
    across, down = np.meshgrid(np.linspace(0, 1, 480), np.linspace(0.1, 1, 270))
    field = down[..., None] * np.where(across[..., None] < 0.5, (255, 150, 50), (60, 140, 255)) + 30 * across[..., None]
    frame = np.dstack([field.clip(0, 255), np.full(down.shape, 255)]).astype(np.uint8)
    gif = Gif(Path("a.gif"), Screen(480, 270, 5), "")
    for index in range(2):
        if index == first_seen:
            frame[20, 20:26, :3] = colour
        gif.write([Patch(0, 0, frame.copy())])
    gif.finish()
    assert abs(decoded("a.gif")[-1][20, 20:26] - np.array(colour)).max() <= 16
