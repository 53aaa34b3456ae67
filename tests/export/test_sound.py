"""The sound in finished files, against ITU-R BS.1770 worked out with SciPy."""

import base64
import os
import re
import wave
from pathlib import Path

import av
import numpy as np
import pytest
from scipy import signal
from scipy.io import wavfile

import xorjax
from xorjax.export.film import join
from xorjax.export.slide import Slide, Speech
from xorjax.export.sound import RATE, levelled, read_sound
from xorjax.story import voice
from xorjax.words import Words

SHELF = [1.53512485958697, -2.69169618940638, 1.19839281085285], [1, -1.69065929318241, 0.73248077421585]
HIGH_PASS = [1, -2, 1], [1, -1.99004745483398, 0.99007225036621]


def lufs(samples):
    weighted = signal.lfilter(*HIGH_PASS, signal.lfilter(*SHELF, samples))
    powers = np.lib.stride_tricks.sliding_window_view(weighted**2, 4 * RATE // 10)[:: RATE // 10].mean(1)
    powers = powers[powers > 10 ** ((-70 + 0.691) / 10)]
    return -0.691 + 10 * np.log10(powers[powers > powers.mean() / 10].mean())


def true_peak(samples):
    return 20 * np.log10(abs(signal.resample_poly(samples, 4, 1)).max())


def heard(path):
    with av.open(str(path)) as file:
        return np.concatenate([frame.to_ndarray()[0] for frame in file.decode(audio=0)])


def speech(seconds=3):
    """Syllables of a buzzing vowel, and now and then a sharp hiss. It peaks at full scale."""
    time = np.arange(round(seconds * RATE)) / RATE
    vowel = signal.lfilter([0.1], [1, -1.8, 0.82], signal.sawtooth(2 * np.pi * 130 * time)) * np.sin(9 * time) ** 2
    noise = np.random.default_rng(0).normal(size=len(time))
    hiss = signal.lfilter(*signal.butter(4, [5000, 12_000], "band", fs=RATE), noise) * (time % 0.9 < 0.01)
    sound = vowel + 6 * hiss
    return np.float32(sound / abs(sound).max())


@pytest.fixture(scope="module")
def clip(tmp_path_factory):
    path = tmp_path_factory.mktemp("clip") / "clip.mp4"
    return xorjax.render("boundary", steps=5, beats="train", duration=4, size="160x96", fps=5, output=path).path


@pytest.mark.parametrize(
    "channels", [[1], [0.01], [1, 1], [0, 0.3], [1, -1], [1] * 4, [0, 0, 0, 1, 0, 0], [1] * 8], ids=str
)
def test_any_recording_comes_out_at_one_level(clip, channels):
    wavfile.write("said.wav", RATE, np.float32(np.outer(speech(), channels)))
    assert abs(read_sound("said.wav")).max() <= 1.001
    join([Slide("a", speech=[Speech("", "said.wav", 0.3, 3.3)], frames=20, clip=str(clip))], Path("out.mp4"), 5)
    assert lufs(heard("out.mp4")) == pytest.approx(-16, abs=1)
    assert true_peak(heard("out.mp4")) < -1


@pytest.mark.parametrize("seconds", [0.001, 0.2, 1, 2.345])
def test_levelling_moves_nothing_in_time(seconds):
    before = speech(seconds)
    after = levelled(before)
    assert len(after) == len(before)
    assert signal.correlate(after, before).argmax() == len(before) - 1


@pytest.mark.parametrize("level", [0, 3e-4])
def test_an_empty_room_is_not_turned_up(level):
    room = np.float32(level * np.random.default_rng(0).normal(size=RATE))
    assert levelled(room).std() == pytest.approx(room.std(), rel=0.1)


def test_split_clips_and_decks_are_levelled_too():
    options = {"steps": 5, "beats": "data", "size": "160x96"}
    script = xorjax.render("boundary", output="script.txt", **options).path.read_text()
    Path("voice").mkdir()
    for name in re.findall(r"^\S+\.wav$", script, re.MULTILINE):
        wavfile.write(f"voice/{name}", RATE, np.column_stack([speech(), speech()]))
    split = xorjax.render("boundary", voice="voice", fps=5, split=True, output="part.mp4", **options).files[0]
    deck = xorjax.render("boundary", voice="voice", fps=5, output="deck.html", **options).path.read_text()
    Path("slide.mp4").write_bytes(base64.b64decode(re.search(r'base64,([^"]+)', deck)[1]))
    for sound in map(heard, (split, "slide.mp4")):
        assert lufs(sound) == pytest.approx(-16, abs=1)
        assert true_peak(sound) < -1


@pytest.mark.parametrize("damage", [lambda _: b"", lambda good: good[:5000], lambda good: good[:-900] + bytes(900)])
def test_damaged_speech_in_the_cache_is_made_again(monkeypatch, damage):
    asked = []

    class Speaker:
        def synthesize_wav(self, text, file: wave.Wave_write, include_alignments):
            asked.append(text)
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(np.int16(30_000 * speech(1)).tobytes())
            return []

    def said():
        (slide,) = voice.narrate([Slide("a", narration="Hello.")], "en_US-ljspeech-medium", Words())
        return Path(slide.speech[0].file).read_bytes()

    monkeypatch.setattr(voice, "_speaker", lambda _: Speaker())
    monkeypatch.setattr(voice, "_model_file", str)
    good = said()
    assert (said(), len(asked)) == (good, 1)
    (entry,) = Path(os.environ["XORJAX_CACHE"]).rglob("*.wav")
    entry.write_bytes(damage(good))
    assert (said(), len(asked)) == (good, 2)
