"""A part of a lecture once it has been filmed, and what other parts can show of it."""

from collections.abc import Generator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from xorjax.export.figure import FIGURE_SUFFIX
from xorjax.export.slide import Slide
from xorjax.system.files import digest

Rectangle = Sequence[float]  # left, top, width and height, in the frame's pixels


class Keyframe(NamedTuple):
    """A part's first or last frame, with its subject picked out so that it can be carried across a cut.

    Args:
        frame: The file of the whole frame.
        subject: The file of its main picture alone, on nothing. It is empty if the frame has no picture.
        box: Where that picture lies. Without one, it is the whole frame.
        landmark: Where its data's points lie, if it shows any.
        has_writing: Whether there are words or numbers on that picture.
    """

    frame: str
    subject: str
    box: Rectangle
    landmark: Rectangle | None = None
    has_writing: bool = False

    @property
    def files(self) -> list[str]:
        return [file for file in (self.frame, self.subject) if file]

    def within(self, folder: Path) -> "Keyframe":
        """With the names of its files turned into paths in `folder`."""
        return self._replace(frame=str(folder / self.frame), subject=self.subject and str(folder / self.subject))


class Footage(NamedTuple):
    """A part's slides, and how it begins and ends."""

    slides: Sequence[Slide]
    opening: Keyframe
    closing: Keyframe

    @property
    def clips(self) -> list[str]:
        """Their files. There are none where only posters or figures were wanted."""
        return [slide.clip for slide in self.slides if slide.clip and not slide.clip.endswith(FIGURE_SUFFIX)]

    @property
    def frames(self) -> int:
        return sum(slide.frames for slide in self.slides)

    def decoded(self) -> Generator[np.ndarray, None, None]:
        """Each frame of its clips, as RGBA."""
        import av
        from av.video.reformatter import Interpolation, VideoReformatter

        # The quick conversion is a level too dark, which would show as an edge against the background.
        exactly = Interpolation.POINT | Interpolation.ACCURATE_RND | Interpolation.FULL_CHR_H_INT
        reformatter = VideoReformatter()
        for clip in self.clips:
            with av.open(clip) as file:
                for frame in file.decode(video=0):
                    yield reformatter.reformat(frame, format="rgba", interpolation=exactly, threads=1).to_ndarray()


class Borrowed(NamedTuple):
    """What a card, or the bridge between two parts, shows of other parts.

    Args:
        before: The picture that it starts from.
        after: The picture that it ends on.
        reels: Footage to play: a card's picture, or one for each of its lines.
    """

    before: Keyframe | None = None
    after: Keyframe | None = None
    reels: Sequence[Footage] = ()

    def contents(self) -> list[Any]:
        """All that it shows, wherever its files are, for a cache's key."""
        keyframes = [self.before, self.after, *(reel.closing for reel in self.reels)]
        stills = [each and [_digests(each.files), each.box, each.landmark] for each in keyframes]
        return [stills, [_digests(reel.clips) for reel in self.reels]]


def _digests(files: Sequence[str]) -> list[str | None]:
    return [digest(Path(file)) for file in files]
