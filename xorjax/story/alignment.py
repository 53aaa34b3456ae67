"""When each word starts in a sentence that Piper has spoken."""

import re
from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from xorjax.words import Words
from xorjax.words.speech import spoken

WORD = re.compile(r"\S+")
ENDS = ("^", "$")  # Piper puts these silent phonemes round each sentence


def word_starts(speaker: Any, text: str, alignments: Sequence[Any]) -> list[float]:
    """The second at which each word of `text` starts. There are none if the voice gave no alignments.

    A voice runs some words together and reads a number as several, so its gaps cannot be counted. A word is
    found by the number of phonemes from there to the end, which hardly depends on what came before.

    Args:
        speaker: The `PiperVoice`.
        text: What it was given to say.
        alignments: Each phoneme that it said, with its length in samples.
    """
    samples = accumulate((int(each.num_samples) for each in alignments), initial=0)
    starts = [start for start, each in zip(samples, alignments) if each.phoneme not in ENDS]
    if not starts:
        return []
    seconds = []
    index = 0
    for word in WORD.finditer(text):
        left = sum(map(len, speaker.phonemize(text[word.start() :])))
        index = max(len(starts) - max(left, 1), index)  # inside the sentence, and never backwards
        seconds.append(starts[index] / speaker.config.sample_rate)
    return seconds


def as_written(sentence: str, starts: Sequence[float], words: Words) -> list[tuple[int, float]]:
    """The index of the first letter of each word in `sentence`, and the second at which that word starts.

    Args:
        sentence: As it is written, where one word, such as x₁x₂, may be spoken as several.
        starts: From `word_starts`, for its spoken form.
        words: They say how signs are spoken.
    """
    found = []
    for word in WORD.finditer(sentence):
        said_before = len(spoken(sentence[: word.start()], words).split())
        if said_before < len(starts):
            found.append((word.start(), starts[said_before]))
    return found
