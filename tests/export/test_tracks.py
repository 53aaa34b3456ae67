"""A scene's own sounds and subcaptions, as they decode from each kind of file."""

import base64
import itertools
import re
import zipfile
from dataclasses import replace
from pathlib import Path

import av
import numpy as np
import pytest
import srt
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.io import wavfile

import xorjax
from tests.helpers import InPlace
from xorjax.export.opening import open_sink
from xorjax.export.screen import Screen
from xorjax.export.sink import Patch
from xorjax.export.slide import Slide, Sound, Speech, Subcaption
from xorjax.export.sound import RATE
from xorjax.export.soundtrack import Soundtrack
from xorjax.export.tracks import add_tracks
from xorjax.recipe import own_scene
from xorjax.recipe.metadata import read_metadata
from xorjax.stage.stage import Stage

VIDEOS = ["mp4", "mov", "webm"]
FPS = 10
SMALL = {"size": "160x96", "fps": FPS}
SCENE = """
from manim import RIGHT, Circle, Scene

class Mine(Scene):
    def construct(self):
        for name in ("first", "second"):
            self.next_section(name)
            self.play(Circle(3, fill_opacity=0.5).animate.shift(3 * RIGHT))
"""


def tone(name, seconds, levels=(0.4, 0.1), pitch=440, rate=44_100):
    wave = np.sin(2 * np.pi * pitch * np.arange(round(seconds * rate)) / rate)
    wavfile.write(name, rate, np.float32(np.outer(wave, levels)))
    return name


def heard(path):
    """(channels, samples) from the moment of the first picture."""
    with av.open(str(path)) as file:
        picture = file.streams.video[0]
        start = picture.start_time * picture.time_base
        frames = list(file.decode(audio=0))
    assert frames[0].time == pytest.approx(start, abs=0.002)
    return np.concatenate([frame.to_ndarray() for frame in frames], axis=1)


def levels(sound, start, end):
    """Each channel's amplitude, if it is a sine."""
    return np.sqrt(2) * sound[:, round(start * RATE) : round(end * RATE)].std(axis=1)


def audible(path):
    """When the sound starts and ends."""
    loud = np.flatnonzero(abs(heard(path)[0]) > 0.08) / RATE
    return pytest.approx((loud[0], loud[-1]), abs=0.025)


def subtitled(path):
    with av.open(str(path)) as file:
        prefix = 0 if Path(path).suffix == ".webm" else 2
        return [
            (float(packet.pts * packet.time_base), float((packet.pts + packet.duration) * packet.time_base), text)
            for packet in file.demux(subtitles=0)
            if (text := bytes(packet)[prefix:].decode())
        ]


def in_srt(path):
    return [
        (cue.start.total_seconds(), cue.end.total_seconds(), cue.content) for cue in srt.parse(Path(path).read_text())
    ]


def picture(path):
    with av.open(str(path)) as file:
        stream = file.streams.video[0]
        codec = stream.codec_context
        about = [codec.codec_tag, codec.pix_fmt, codec.colorspace, stream.average_rate]
        about += [value for key, value in stream.metadata.items() if key.lower() == "alpha_mode"]
        packets = [
            (
                packet.pts * packet.time_base,
                packet.is_keyframe,
                bytes(packet),
                packet.has_sidedata("matroska_block_additional"),
            )
            for packet in file.demux(stream)
            if packet.size
        ]
    return about, packets


def silent(kind, seconds=3):
    path = Path(f"a.{kind}")
    with open_sink(kind, path, Screen(96, 96, FPS, transparent=kind != "mp4"), "about it") as sink:
        for frame in range(seconds * FPS):
            sink.write([Patch(0, 0, np.full((96, 96, 4), frame % 256, np.uint8))])
    return path


@pytest.mark.parametrize("kind", VIDEOS)
def test_sounds_keep_their_time_sides_and_gain_and_the_picture_is_untouched(kind):
    path = silent(kind)
    before = picture(path)
    first = Slide("a", frames=10, sounds=[Sound(tone("stereo.wav", 1), 0.5)])
    second = Slide("b", frames=20, sounds=[Sound(tone("mono.wav", 9, [0.4]), 1, gain=-6.02)])
    add_tracks(kind, path, [first, second], FPS)
    sound = heard(path)
    assert audible(path) == (0.5, 3)
    assert levels(sound, 0.6, 1.4) == pytest.approx([0.4, 0.1], rel=0.05)
    assert levels(sound, 1.6, 1.9).max() < 0.002
    assert levels(sound, 2.1, 2.9) == pytest.approx([0.2, 0.2], rel=0.05)
    assert sound.shape[1] / RATE == pytest.approx(3, abs=0.025)
    assert picture(path) == before
    assert read_metadata(path) == "about it"


@pytest.mark.parametrize("kind", VIDEOS)
def test_loud_sounds_over_speech_do_not_clip(kind):
    path = silent(kind)
    sounds = [Sound(tone(f"{pitch}.wav", 1, [1, 1], pitch), 1, gain=6) for pitch in (300, 700)]
    speech = [Speech("", tone("said.wav", 3, [0.01], 1500), 0, 3)]
    add_tracks(kind, path, [Slide("a", frames=30, sounds=sounds, speech=speech)], FPS)
    sound = heard(path)
    assert 0.6 < abs(sound).max() < 1
    spectrum = abs(np.fft.rfft(sound[0, round(1.25 * RATE) : round(1.75 * RATE)])) ** 2  # in steps of 2 Hz
    assert spectrum[[150, 350, 750]].sum() > 0.99 * spectrum.sum()  # clipping would add other pitches
    assert levels(sound, 0.2, 0.8).min() > 0.1  # the speech is levelled, and on both sides


def test_surround_is_mixed_down_to_its_sides():
    path = silent("mp4")
    add_tracks("mp4", path, [Slide("a", sounds=[Sound(tone("six.wav", 1, [0, 0.4, 0, 0, 0, 0]), 0)])], FPS)
    assert levels(heard(path), 0.1, 0.9) == pytest.approx([0, 0.4], abs=0.02)


@settings(max_examples=15)
@given(st.lists(st.tuples(st.integers(0, 15), st.lists(st.integers(-15, 30), max_size=2)), min_size=1, max_size=3))
def test_the_mix_is_the_sum_of_the_sounds_wherever_they_fall(layout):
    swell = np.float32(0.1 * np.hanning(RATE) * np.sin(0.05 * np.arange(RATE)))
    wavfile.write("swell.wav", RATE, swell)
    margin = 2 * RATE
    wanted = np.zeros(12 * RATE)
    slides = []
    position = margin
    for frames, starts in layout:
        slides.append(Slide("a", frames=frames, sounds=[Sound("swell.wav", start / FPS) for start in starts]))
        for start in starts:
            wanted[position + start * RATE // FPS :][:RATE] += swell
        position += frames * RATE // FPS
    mixed = [sample for block in Soundtrack(slides, FPS).blocks() for sample in block[-1]]
    assert len(mixed) == position - margin
    assert np.allclose(mixed[50:-50], wanted[margin:position][50:-50], atol=0.002)  # a cut rings a little


@pytest.mark.parametrize("kind", VIDEOS)
def test_subcaptions_overlap_stay_text_and_end_with_the_film(kind):
    path = silent(kind)
    first = Slide("a", frames=10, subcaptions=[Subcaption("one", 0.5, 2), Subcaption("early", -1, 0.2)])
    second = Slide("b", frames=20, subcaptions=[Subcaption("<b>\n\né", 0.5, 9), Subcaption("late", 5, 6)])
    add_tracks(kind, path, [first, second], FPS)
    tag = "&lt;b&gt;\né" if kind == "webm" else "<b>\né"
    assert subtitled(path) == [(0, 0.2, "early"), (0.5, 1.5, "one"), (1.5, 2, f"one\n{tag}"), (2, 3, tag)]


@pytest.mark.parametrize("kind", ["mp4", "webm"])
def test_a_long_film_has_its_sound_beside_its_picture(kind):
    path = silent(kind, seconds=25)
    add_tracks(
        kind, path, [Slide("a", sounds=[Sound(tone("a.wav", 1), 0)], subcaptions=[Subcaption("a", 24, 25)])], FPS
    )
    with av.open(str(path)) as file:
        placed = sorted((p.pos, p.pts * p.time_base) for p in file.demux(video=0, audio=0) if p.size)
    assert max(earlier - later for (_, earlier), (_, later) in itertools.pairwise(placed)) < 1


def test_a_sound_that_cannot_be_read_spares_the_video():
    path = silent("mp4")
    before = path.read_bytes()
    Path("a.wav").write_text("no sound")
    with pytest.raises(xorjax.InputError, match=r"a\.wav holds no sound"):
        add_tracks("mp4", path, [Slide("a", sounds=[Sound("a.wav", 1)])], FPS)
    assert path.read_bytes() == before
    assert not list(Path().glob(".*"))


def test_a_finished_gif_stays_as_it_is_with_a_warning(caplog):
    Path("a.gif").write_text("frames")
    add_tracks("gif", Path("a.gif"), [Slide("a", sounds=[Sound("a.wav", 1)])], FPS)
    assert Path("a.gif").read_text() == "frames"
    assert caplog.messages == ["The gif format leaves out the scene's sound."]


@pytest.fixture
def added(monkeypatch):
    """What the slides of mine.py get, by their names. Each lasts a second."""
    extras = {"first": {"sounds": [Sound(tone("tone.wav", 1), 0.5)], "subcaptions": [Subcaption("Hello", 0.2, 0.8)]}}

    def end_slide(stage, *arguments, end_slide=Stage.end_slide, **keywords):
        end_slide(stage, *arguments, **keywords)
        stage.slides[:] = [replace(slide, **extras.get(slide.name, {})) for slide in stage.slides]

    monkeypatch.setattr(Stage, "end_slide", end_slide)
    Path("mine.py").write_text(SCENE)
    yield extras
    own_scene.forget()


@pytest.mark.parametrize("kind", VIDEOS)
def test_a_render_has_its_tracks_and_a_srt_that_spares_the_users(added, kind):
    Path("a.srt").write_text("corrected")
    clip = xorjax.render("mine.py", output=f"a.{kind}", **SMALL)
    assert clip.files == [Path(f"a.{kind}"), Path("a.srt")]
    assert audible(clip.path) == (0.5, 1.5)
    assert subtitled(clip.path) == in_srt("a.srt") == [(0.2, 0.8, "Hello")]
    assert [kept.read_text() for kept in clip.kept] == ["corrected"]
    assert not xorjax.render("mine.py", output=f"a.{kind}", theme="light", **SMALL).kept


def test_a_sound_is_never_written_over(added):
    path = xorjax.render("mine.py", output="a.mp4", **SMALL).path
    before = path.read_bytes()
    added["first"]["sounds"] = [Sound("a.mp4", 0)]
    with pytest.raises(xorjax.InputError, match="which this command reads"):
        xorjax.render("mine.py", output="a.mp4", **SMALL)
    assert path.read_bytes() == before


def test_frames_of_a_scene_with_sound_can_be_rendered_again(added):
    for fps in (2, 1):
        clip = xorjax.render("mine.py", format="frames", output="take.1", size="160x96", fps=fps)
    assert clip.files == [Path("take.1"), Path("take.1.srt")]
    assert len(list(clip.path.iterdir())) == 2


def test_tracks_run_on_into_the_way_back(added):
    added["second"] = {"sounds": [Sound("tone.wav", 0.8)], "subcaptions": [Subcaption("Back", 0.5, 9)]}
    path = xorjax.render("mine.py", output="a.mp4", loop="bounce", **SMALL).path
    assert audible(path) == (0.5, 2.8)
    assert subtitled(path) == in_srt("a.srt") == [(0.2, 0.8, "Hello"), (1.5, 4, "Back")]


def test_a_budget_counts_the_sound(added):
    options = {"size": "320x180", "fps": 30}
    full = xorjax.render("mine.py", output="full.mp4", **options).path.stat().st_size
    path = xorjax.render("mine.py", output="a.mp4", max_size=full - 500, **options).path
    assert path.stat().st_size <= full - 500
    assert audible(path) == (0.5, 1.5)
    with pytest.raises(xorjax.InputError, match="sound and subcaptions alone"):
        xorjax.render("mine.py", output="b.mp4", max_size="3kB", **options)
    assert not list(Path().glob("b.*"))


def clips_of(kind):
    if kind in VIDEOS:
        files = xorjax.render("mine.py", output=f"a.{kind}", split=True, **SMALL).files
        return [file for file in files if file.suffix != ".png"]
    (deck,) = xorjax.render("mine.py", output=f"a.{kind}", **SMALL).files
    if kind == "html":
        contents = map(base64.b64decode, re.findall(r'base64,([^"]+)', deck.read_text()))
    else:
        with zipfile.ZipFile(deck) as archive:
            contents = [archive.read(name) for name in sorted(archive.namelist()) if name.endswith(".mp4")]
    clips = [Path("1.mp4"), Path("2.mp4")]
    for clip, content in zip(clips, contents, strict=True):
        clip.write_bytes(content)
    return clips


@pytest.mark.parametrize("kind", [*VIDEOS, "html", "pptx"])
def test_each_clip_has_what_starts_in_it(added, kind):
    added["first"]["sounds"].append(Sound(tone("short.wav", 0.2), 1.3))
    added["second"] = {"subcaptions": [Subcaption("Again", 0, 9)]}
    first, second = clips_of(kind)
    assert (audible(first), subtitled(first)) == ((0.5, 1), [(0.2, 0.8, "Hello")])
    # The second clip starts on the first one's last frame.
    assert (audible(second), subtitled(second)) == ((0.4, 0.6), [(0.1, 1.1, "Again")])


def test_in_a_lecture_subcaptions_replace_the_caption_and_the_cache_follows_the_sound(added):
    added["data"] = added["first"]
    Path("talk.toml").write_text('[[chapter]]\nscene = "boundary"\nsteps = 5\nbeats = "data,start"')

    def parts_filmed():
        executor = InPlace()
        clip = xorjax.lecture("talk.toml", output="talk.mp4", executor=executor, **SMALL)
        own, *pieces = in_srt("talk.srt")
        start, end, text = own
        caption = " ".join(piece[-1] for piece in pieces).replace("\n", " ")
        assert (text, end - start, caption) == ("Hello", pytest.approx(0.6), clip.captions[1])
        assert subtitled("talk.mp4") == [own, *pieces]
        assert "Hello" in Path("talk.vtt").read_text()
        assert audible("talk.mp4") == (start + 0.3, start + 1.3)
        return len(executor.jobs)

    assert [parts_filmed(), parts_filmed()] == [1, 0]
    tone("tone.wav", 1, pitch=880)
    assert parts_filmed() == 1


@pytest.mark.parametrize(
    ("options", "lost"),
    [
        ({"format": "gif", "fps": 2}, "sound"),
        ({"format": "gif", "fps": 2, "seeds": 2, "executor": InPlace()}, "sound"),
        ({"format": "frames", "fps": 2}, "sound"),
        ({"format": "gif", "fps": 2, "split": True}, "sound and subcaptions"),
        ({"format": "png"}, "sound and subcaptions"),
        ({"format": "pdf"}, "sound and subcaptions"),
    ],
)
def test_a_silent_format_says_once_what_it_leaves_out(added, caplog, options, lost):
    clip = xorjax.render("mine.py", size="160x96", **options)
    warnings = [record.message for record in caplog.records if record.name == "xorjax"]
    assert warnings == [f"The {options['format']} format leaves out the scene's {lost}."]
    subtitles = [in_srt(file) for file in clip.files if file.suffix == ".srt"]
    assert subtitles == ([[(0.2, 0.8, "Hello")]] * len(clip.seeds) if lost == "sound" else [])


def test_a_voiced_render_mixes_in_its_sounds_and_subtitles_the_rest_by_the_voice(added):
    added["data"] = {"sounds": [Sound("tone.wav", 0)], "subcaptions": [Subcaption("Hello", 0.2, 0.8)]}
    Path("voice").mkdir()
    for beat in ("data", "start"):
        tone(f"voice/boundary-{beat}.wav", 1, [0.3], 1500)
    path = xorjax.render("boundary", steps=5, beats="data,start", voice="voice", output="a.mp4", **SMALL).path
    assert levels(heard(path), 0.05, 0.25) == pytest.approx([0.4, 0.1], rel=0.05)  # before the voice starts
    assert levels(heard(path), 1.05, 1.25).min() > 0.1
    own, *spoken = subtitled(path)
    assert (own, in_srt("a.srt")) == ((0.2, 0.8, "Hello"), [own, *spoken])
    assert spoken[0][0] > 1.3
