"""Narration as sound: spoken offline by Piper, or read from the lecturer's recordings."""

import hashlib
import io
import os
import re
import wave
from collections.abc import Sequence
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
from xorjax.system.files import atomic_write, cache_folder, digest
from xorjax.words import Words
from xorjax.words.speech import sentences, spoken

LEAD = 0.3  # seconds before a beat's first sentence
PAUSE = 0.22  # and between two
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
    return [replace(slide, speech=_timed(_sounds(slide, voice, words))) for slide in slides]


def _sounds(slide: Slide, voice: str, words: Words) -> list[tuple[str, Path]]:
    """Each piece of the narration, with the file that holds it."""
    if not is_recorded(voice):
        return [(sentence, _synthesise(spoken(sentence, words), voice)) for sentence in sentences(slide.narration)]
    return [(slide.narration, recordings(voice)[slide.key.lower()])] if slide.narration else []


def _timed(sounds: list[tuple[str, Path]]) -> list[Speech]:
    speech: list[Speech] = []
    for text, file in sounds:
        start = speech[-1].end + PAUSE if speech else LEAD
        speech.append(Speech(text, str(file), start, start + len(read_sound(file)) / RATE))
    return speech


def _synthesise(text: str, voice: str) -> Path:
    """A file in the cache. Its name ends in its own digest, since a damaged sound may still play."""
    folder = cache_folder("speech")
    key = hashlib.sha256(f"{voice}\n{text}".encode()).hexdigest()[:32]
    for path in sorted(folder.glob(f"{key}-*.wav")):
        with suppress(OSError):
            if path.stem.endswith(digest(path)):
                return path
            path.unlink()
    sound = io.BytesIO()
    with wave.open(sound, "wb") as file:
        _speaker(voice).synthesize_wav(text, file)
    path = folder / f"{key}-{hashlib.sha256(sound.getvalue()).hexdigest()}.wav"
    with atomic_write(path) as scratch:
        scratch.write_bytes(sound.getvalue())
    return path


@cache
def _speaker(voice: str) -> Any:
    from piper import PiperVoice

    return PiperVoice.load(_model_file(voice))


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
