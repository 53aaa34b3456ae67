"""Narration as sound: spoken offline by Piper, or read from the lecturer's recordings."""

import hashlib
import io
import json
import os
import re
import wave
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from xorjax.errors import InputError, quoted
from xorjax.export.slide import Slide, Speech
from xorjax.export.sound import RATE, read_sound
from xorjax.recipe.inputs import recordings
from xorjax.recipe.output import PIPER_NAME
from xorjax.story.alignment import as_written, word_starts
from xorjax.system.files import atomic_write, cache_folder, digest
from xorjax.words import Words
from xorjax.words.speech import sentences, spoken

LEAD = 0.3  # seconds before a beat's first sentence
PAUSE = 0.22  # and between two
DIGEST_LENGTH = 32  # hexadecimal digits in a file's name
VOICES = "rhasspy/piper-voices"  # on Hugging Face


def is_recorded(voice: str) -> bool:
    """Whether `voice` is a folder of recordings, and not one of Piper's."""
    return os.path.isdir(voice)


def check_voice(voice: str, slides: Sequence[Slide] = ()) -> None:
    """Refuse now if `voice` could not speak all of `slides`."""
    if not is_recorded(voice):
        _model_file(voice)
        return
    found = recordings(voice)
    if missing := [slide.key for slide in slides if slide.narration and slide.key.lower() not in found]:
        others = f" and {len(missing) - 1} more" if len(missing) > 1 else ""
        raise InputError(f"--voice: {voice} lacks {missing[0]}.wav{others}. --format script lists them all.")


def narrate(slides: Sequence[Slide], voice: str, words: Words) -> list[Slide]:
    """The slides with their speech.

    Args:
        slides: Each with its narration and the name of its recording.
        voice: One of Piper's, or a folder of recordings.
        words: They say how signs are spoken.
    """
    check_voice(voice, slides)
    return [replace(slide, speech=_in_turn(_pieces(slide, voice, words))) for slide in slides]


def _pieces(slide: Slide, voice: str, words: Words) -> Iterator[Speech]:
    """Each piece of the narration, timed as if it came first."""
    if not is_recorded(voice):
        for sentence in sentences(slide.narration):
            file, starts = _synthesise(spoken(sentence, words), voice)
            yield _speech(sentence, file)._replace(word_starts=as_written(sentence, starts, words))
    elif slide.narration:
        yield _speech(slide.narration, recordings(voice)[slide.key.lower()])


def _speech(text: str, file: Path) -> Speech:
    return Speech(text, str(file), 0, len(read_sound(file)) / RATE)


def _in_turn(pieces: Iterable[Speech]) -> list[Speech]:
    speech: list[Speech] = []
    for piece in pieces:
        start = speech[-1].end + PAUSE if speech else LEAD
        speech.append(piece._replace(start=start, end=start + piece.end))
    return speech


def _synthesise(text: str, voice: str) -> tuple[Path, list[float]]:
    """A sound file in the cache, and the second at which each word starts in it."""
    can_align = find_spec("onnx") is not None  # speech that Piper could not align must not outlive that lack
    key = hashlib.sha256(f"{voice}\n{text}\n{can_align}".encode()).hexdigest()[:DIGEST_LENGTH]
    for path in _kept(key, ".wav"):
        for timing in _kept(path.stem, ".json"):  # named after the sound, since Piper never says a text the same twice
            return path, json.loads(timing.read_bytes())
    speaker = _speaker(voice)
    sound = io.BytesIO()
    with wave.open(sound, "wb") as file:
        alignments = speaker.synthesize_wav(text, file, include_alignments=True)
    starts = word_starts(speaker, text, alignments)
    path = _keep(key, ".wav", sound.getvalue())
    _keep(path.stem, ".json", json.dumps(starts).encode())
    return path, starts


def _keep(name: str, suffix: str, content: bytes) -> Path:
    """A new file in the cache. Its name ends in its own digest, since a damaged sound may still play."""
    path = cache_folder("speech") / f"{name}-{hashlib.sha256(content).hexdigest()[:DIGEST_LENGTH]}{suffix}"
    with atomic_write(path) as scratch:
        scratch.write_bytes(content)
    return path


def _kept(name: str, suffix: str) -> list[Path]:
    """The files that `_keep` has written under `name`. Those that are damaged are deleted."""
    whole = []
    for path in sorted(cache_folder("speech").glob(f"{name}-*{suffix}")):
        with suppress(OSError):
            if path.stem.endswith(digest(path)[:DIGEST_LENGTH]):
                whole.append(path)
            else:
                path.unlink()
    return whole


@cache
def _speaker(voice: str) -> Any:
    from piper import PiperVoice

    return PiperVoice.load(_model_file(voice), include_alignments=True)


@cache
def _model_file(voice: str) -> str:
    if not (find_spec("piper") and find_spec("huggingface_hub")):
        raise InputError("--voice needs Piper: install xorjax with its extra, as in pip install '.[voice]'")
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    match = re.fullmatch(PIPER_NAME, voice)
    if not match:
        raise InputError(f"--voice: there is no folder {voice}")
    locale, speaker, quality = match.groups()
    model = f"{locale.split('_')[0]}/{locale}/{speaker}/{quality}/{voice}.onnx"
    try:
        for name in (f"{model}.json", model):  # once they are here, no network is needed
            cached = try_to_load_from_cache(VOICES, name)
            path = cached if isinstance(cached, str) else hf_hub_download(VOICES, name)
    except Exception as error:  # the hub's client has no one base for a missing file and a missing network
        raise InputError(f"--voice: could not get {quoted(voice)} from {VOICES} ({type(error).__name__})") from None
    return path
