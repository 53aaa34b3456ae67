"""Our MP4s against x264's `medium` at the same PSNR, on one segment from the middle of each scene."""

from fractions import Fraction
from pathlib import Path

import av
import numpy as np

from tests.benchmarks.measure import header, psnr, row
from xorjax.export.segments import SEGMENT_FRAMES
from xorjax.export.video import Mp4
from xorjax.pipeline.performing import perform
from xorjax.recipe.catalogue import SCENES
from xorjax.recipe.recipe import Recipe

RATE_FACTORS = (14, 22)  # medium's size at our PSNR is interpolated between these
JUDGED = 7  # every so many frames; a prime, so that each kind of frame is among them
GHOST = 4  # levels of luma, in a block that should be bare background
BLOCK = 8


class Sample(Mp4):
    """Encodes one segment, and keeps its frames as the encoder got them."""

    def expect(self, frames):
        self.first = frames // 2 - SEGMENT_FRAMES // 2
        self.sources = []

    def wants(self, frame):
        return self.first <= frame < self.first + SEGMENT_FRAMES

    def write(self, patches):
        super().write(patches)
        self.sources.append(self.encoder.frame.to_ndarray().copy() if patches else self.sources[-1])


def medium(sources, rate_factor, path):
    with av.open(path, "w") as file:
        stream = file.add_stream("libx264", 60, {"preset": "medium", "crf": str(rate_factor)}, width=1920, height=1080)
        for index, source in enumerate(sources):
            frame = av.VideoFrame.from_ndarray(source, "yuv420p")
            frame.pts = index
            frame.time_base = Fraction(1, 60)
            file.mux(stream.encode(frame))
        file.mux(stream.encode())


def judged(path, sources):
    """Its bytes, its PSNR, and the share of the bare background that is visibly off."""
    with av.open(path) as file:
        frames = enumerate(file.decode(video=0))
        lumas = [frame.to_ndarray()[:1080] for index, frame in frames if index % JUDGED == 0]
    truths = [source[:1080] for source in sources[::JUDGED]]
    ghosts = []
    for luma, truth in zip(lumas, truths):
        is_bare = ~by_block(truth != truth[0, 0])
        ghosts.append(by_block(abs(np.int16(luma) - truth) >= GHOST)[is_bare].mean())
    return Path(path).stat().st_size, psnr(lumas, truths), np.mean(ghosts)


def by_block(marked):
    return marked.reshape(-1, BLOCK, marked.shape[1]).any(1).reshape(len(marked) // BLOCK, -1, BLOCK).any(2)


def sizes():
    header("Scene", "dB", "Times medium", "Ghosts in 10,000 blocks", "Medium's, at 14 and 22")
    for name in SCENES:
        recipe = Recipe.build(name)
        sample = Sample(Path("ours.mp4"), recipe.output.screen, "")
        perform(recipe, sample)
        sample.finish()
        size, quality, ghosts = judged("ours.mp4", sample.sources)
        theirs = []
        for rate_factor in RATE_FACTORS:
            medium(sample.sources, rate_factor, "medium.mp4")
            theirs.append(judged("medium.mp4", sample.sources))
        their_sizes, their_qualities, their_ghosts = np.transpose(theirs)
        equal = np.exp(np.polyval(np.polyfit(their_qualities, np.log(their_sizes), 1), quality))
        row(name, float(quality), f"{size / equal:.2f}", float(1e4 * ghosts), (1e4 * their_ghosts).round(1))
