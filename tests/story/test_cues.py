import wave
from pathlib import Path
from unittest import mock

import av
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from manim import FadeIn, Square, Wait, linear

import xorjax
from tests.helpers import InPlace, decoded
from xorjax import Cue, words
from xorjax.export.slide import Slide, Speech
from xorjax.export.sound import RATE, read_sound
from xorjax.export.video import Mp4
from xorjax.lectures.plan import plan
from xorjax.story import voice
from xorjax.story.beat import Beat
from xorjax.story.player import Take
from xorjax.words.rewording import export, read_words
from xorjax.words.text import Line, plain

FPS = 20
BARE = {"size": "160x96", "fps": FPS, "no_title": True, "no_captions": True, "output": "cued.mp4"}
PIPER = "en_US-ljspeech-medium"
HALFWAY = "aaaa bbbb cccc dddd eeee {@here}ffff gggg hhhh iiii jjjj."  # 25 of 50 letters, and ten words to read
READING = 0.8 + 10 / 3.4


def appearing(seconds=0.4):
    return FadeIn(Square(20, color="#ffffff", fill_opacity=1), run_time=seconds, rate_func=linear)


def film(*moves, caption=HALFWAY, hold=0.5, **options):
    """The brightness of each decoded frame of one beat."""

    class Cued(xorjax.Storyboard):
        name = "cued"

        def story(self):
            yield self.beat("one", *moves, caption=caption, hold=hold)

    with mock.patch.object(Mp4, "quantisers", (1,)):  # or a frame may be a level or two off, and seem late
        clip = xorjax.render(Cued, **BARE | options)
    return np.array([frame.mean() for frame in decoded(clip.path)])


def fade(brightness):
    """The seconds at which the square starts to appear, and is all there."""
    starts = np.argmax(brightness > brightness[0] + 2)
    ends = np.argmax(brightness > brightness[-1] - 2)
    return starts / FPS, ends / FPS


def near(seconds):
    return pytest.approx(seconds, abs=1.5 / FPS)


def record(name, seconds):
    Path("said").mkdir(exist_ok=True)
    with wave.open(f"said/{name}.wav", "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(np.int16(9000 * np.sin(np.arange(seconds * RATE) / 10)).tobytes())
    return "said"


def after_longest_pause(sound):
    """The second at which sound resumes after its longest silence, by loudness alone."""
    hundredths = sound[: len(sound) // (RATE // 100) * (RATE // 100)].reshape(-1, RATE // 100)
    loud = np.flatnonzero(hundredths.std(1) > 0.015)
    return loud[np.diff(loud).argmax() + 1] / 100


def test_a_silent_cue_starts_its_move_at_its_share_of_the_beat():
    brightness = film(Cue("here"), appearing())
    assert fade(brightness) == (near(READING / 2), near(READING / 2 + 0.4))
    assert len(brightness) == round(READING * FPS)


def test_a_silent_beat_with_no_time_to_spare_does_not_wait():
    brightness = film(Cue("here"), appearing(4))
    assert fade(brightness)[0] < 0.2
    assert len(brightness) == 4.5 * FPS


def test_duration_stretches_the_wait_too():
    brightness = film(Cue("here"), appearing(), duration=2)
    assert fade(brightness)[0] == near(1)
    assert len(brightness) == 2 * FPS


def test_a_cue_with_no_mark_or_no_move_plays_on():
    assert fade(film(Cue("nowhere"), appearing(), Cue("here"), []))[0] == near(0)


def test_a_cue_among_animations_that_play_together_is_refused():
    with pytest.raises(xorjax.InputError, match="between a beat's moves"):
        film([Cue("here"), appearing()])


def test_a_recording_is_timed_evenly_and_its_subtitle_has_no_mark():
    brightness = film(Wait(0.2), Cue("here"), appearing(), voice=record("cued-one", 6))
    assert fade(brightness)[0] == near(0.3 + 3)
    assert len(brightness) == round((0.3 + 6 + 0.5) * FPS)
    with av.open("cued.mp4") as file:
        track = [bytes(packet)[2:].decode() for packet in file.demux(subtitles=0) if packet.size > 2]
    assert [text.replace("\n", " ") for text in track] == [HALFWAY.replace("{@here}", "")]


@pytest.mark.parametrize(("seconds", "ends"), [(1, 1.6), (3, 3.3), (4, 4)])
def test_a_move_slows_towards_the_next_cue_but_never_past_it(seconds, ends):
    brightness = film(appearing(seconds), Cue("here"), Wait(0.2), voice=record("cued-one", 6))
    assert fade(brightness)[1] == pytest.approx(ends, abs=0.12)


def test_a_late_cue_makes_room_for_its_move_and_the_hold():
    brightness = film(Cue("here"), appearing(4), voice=record("cued-one", 6))
    assert len(brightness) == round((3.3 + 4 + 0.5) * FPS)


@pytest.fixture
def steady_piper(piper, monkeypatch):
    """Piper without its random variation, which now and then moves the longest pause."""
    pytest.importorskip("onnx")
    config = voice._speaker(PIPER).config
    monkeypatch.setattr(config, "noise_scale", 0)
    monkeypatch.setattr(config, "noise_w_scale", 0)


def test_with_piper_the_move_starts_as_its_word_is_heard(steady_piper):
    # The numbers take long to say, so that even timing by the letters would be seconds early.
    brightness = film(Cue("here"), appearing(), caption="After 7,777 or 9,999, {@here}all is in line.", voice=PIPER)
    heard = after_longest_pause(read_sound("cued.mp4")[3 * RATE :]) + 3
    assert fade(brightness)[0] == pytest.approx(heard, abs=0.2)


def test_the_timing_is_cached_beside_the_speech_and_made_again_if_damaged(steady_piper):
    def said():
        (slide,) = voice.narrate([Slide("a", narration="Take x₁x₂ now.")], PIPER, words.Words())
        return slide.speech[0]

    first = said()
    letters, seconds = zip(*first.word_starts)
    assert letters == (0, 5, 10)
    assert seconds[2] - seconds[1] > 2 * (seconds[1] - seconds[0])  # "x 1 times x 2" against "Take"
    assert said() == first
    (timing,) = Path(first.file).parent.glob("*.json")
    timing.write_text("[0]")
    assert len(said().word_starts) == 3


@settings(max_examples=100, derandomize=True, deadline=None)
@given(
    st.lists(st.tuples(st.floats(0.1, 3), st.none() | st.floats(0, 1)), min_size=1, max_size=5),
    st.none() | st.floats(0.5, 20),
)
def test_moves_fit_their_take_and_start_as_soon_as_they_may(moves, speaking):
    cues = {index: share for index, (_, share) in enumerate(moves) if share is not None}
    line = Line(("word " * 20,), ("x" * 100,))
    beat = Beat("a", line, [[Wait(length)] for length, _ in moves], hold=1, cues=cues)
    speech = [Speech("x" * 100, "", 0, speaking)] if speaking else []
    take = Take(beat, Slide("a", narration="x" * 100, speech=speech))
    now = earliest = 0
    for index, ((length, share), pace) in enumerate(zip(moves, take.paces(0), strict=True)):
        now += pace.wait
        if speaking and share is not None:
            earliest = max(earliest, round(100 * share) / 100 * speaking)
            assert now == pytest.approx(earliest), index
        now += length * pace.slowing
        earliest += length
    assert now + beat.hold <= take.seconds + 1e-9
    assert speaking or take.seconds == beat.seconds


@pytest.mark.parametrize(
    "template", ["{@a}One two", "{@a} One two", "One {@a} two", "One{@a} two", "One {@a}{@b}two", "One two {@a}"]
)
def test_marks_leave_no_trace(template):
    assert plain(words.fill(template, {})) == "One two"


def test_a_mark_is_placed_after_filling_in_and_a_value_is_never_a_mark():
    line = words.line_of("", "{name} {@a}four", {"name": "{@b}!"})
    assert plain(line.narration) == "{@b}! four"
    assert line.marks == {"a": pytest.approx(0.6)}


@pytest.fixture
def marked(monkeypatch):
    """The key of one of our narrations, which has two marks for this test."""
    key = "common.result.perfect.narration"
    monkeypatch.setitem(words.templates("common"), key, "abcd {@first}fghi {@second}klmnopqrst")
    return key


@pytest.mark.parametrize(
    ("text", "places"),
    [
        ("Sin marcas.", {"first": 0.25, "second": 0.5}),
        ("", {"first": 0.25, "second": 0.5}),
        ("Uno dos {@second}mi", {"first": 0.25, "second": 0.8}),
    ],
)
def test_a_users_text_uses_its_own_marks_and_else_our_places(marked, text, places):
    line = words.Words("xor", read_words({marked: text})).line("result.perfect")
    assert line.marks == pytest.approx(places)


def test_marks_are_exported_and_checked(marked):
    assert "abcd {@first}fghi" in export([])
    with pytest.raises(xorjax.InputError, match=r"unknown mark 'frist'\. Did you mean 'first'"):
        read_words({marked: "{@frist}Uno"})
    with pytest.raises(xorjax.InputError, match=r"unknown mark 'first'\. This entry has none"):
        read_words({"xor.title": "{@first}Uno"})


@pytest.mark.parametrize(
    ("top", "changes", "left_out"),
    [
        ("", {}, False),
        ("", {"voice": True}, True),
        ("voice = true", {}, True),
        ("voice = true\nno_captions = false", {}, False),
        ("voice = true", {"no_captions": False}, False),
        ("voice = true", {"format": "pdf"}, False),
        ("voice = true", {"format": "pptx"}, False),
    ],
)
def test_a_voiced_lecture_leaves_out_captions_unless_they_are_asked_for(top, changes, left_out):
    Path("talk.toml").write_text(f'{top}\n[[chapter]]\ntitle = "One"\nscene = "xor"')
    parts = plan(Path("talk.toml"), changes).parts
    assert [part.recipe.output.no_captions for part in parts] == [left_out, left_out]


def test_a_voiced_lecture_has_its_words_in_the_subtitles_alone():
    Path("talk.toml").write_text('[[chapter]]\ntitle = "One"\nsay = "Hello there."')
    folder = record("01-card", 1)
    clip = xorjax.lecture("talk.toml", executor=InPlace(), voice=folder, size="160x96", fps=5, output="talk.mp4")
    assert clip.captions == []
    assert "Hello there." in Path("talk.srt").read_text()


def pages_shown(*moves, caption):
    """Each text that the caption has in turn, with the second at which it comes; and the clip's length."""
    shown = {}

    class Paged(xorjax.Storyboard):
        def story(self):
            self.add_updater(lambda _: shown.setdefault(plain(self.caption.text), self.renderer.time))
            yield self.beat("one", *moves, caption=caption, hold=0.5)

    clip = xorjax.render(Paged, **BARE | {"no_captions": False})
    assert clip.captions == [caption.replace("{>next}", "")]
    return shown, len(decoded(clip.path)) / FPS


@pytest.mark.parametrize(("first_move", "turn"), [(0.4, 0.8 + 5 / 3.4), (4, 4)])
@pytest.mark.parametrize("has_last_move", [True, False])
def test_a_page_of_a_caption_comes_with_its_move_once_the_last_has_been_read(first_move, turn, has_last_move):
    moves = [appearing(first_move), Cue("next"), appearing() if has_last_move else []]
    shown, seconds = pages_shown(*moves, caption="One two three four five. {>next}Six seven.")
    assert list(shown) == ["One two three four five.", "Six seven."]
    assert shown["Six seven."] == pytest.approx(turn, abs=2 / FPS)
    assert seconds == pytest.approx(turn + 0.8 + 2 / 3.4, abs=2 / FPS)


def test_a_page_with_no_cue_stays_with_the_one_before():
    shown, _ = pages_shown(appearing(), caption="One two. {>next}Three.")
    assert list(shown) == ["One two. Three."]


def still_of(caption):
    class Paged(xorjax.Storyboard):
        def story(self):
            yield self.beat("one", appearing(), Cue("next"), appearing(), caption=caption)

    clip = xorjax.render(Paged, size="320x180", no_title=True, output="still.png")
    return decoded(clip.path)[0]


def test_a_still_has_every_page_of_its_caption():
    assert np.array_equal(still_of("One two. {>next}Three."), still_of("One two. Three."))


def test_a_still_has_the_last_page_of_a_caption_that_is_too_long_for_it():
    assert np.array_equal(still_of("One two. " * 80 + "{>next}Three."), still_of("Three."))
