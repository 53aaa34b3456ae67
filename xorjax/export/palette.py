"""A GIF's colours, and the nearest of them to any pixel. Pixels are RGBA packed into uint32."""

import numpy as np
from PIL import Image
from scipy.spatial import KDTree

TABLE_SIZE = 256
CLEAR = 255  # the index that leaves a pixel as it was
EXACT = 8  # the most common colours are the flat ones: they get an entry each
MOST_RARE = 16  # entries for colours that are too rare to count, and unlike any other
UNLIKE = 24  # levels in any channel
MOST_COUNTED = 2500  # pixels of one colour, beyond which it gains no weight
RGB_MASK = 0xFFFFFF


class Palette:
    """Up to 255 colours that fit a `frame` of packed pixels."""

    def __init__(self, frame: np.ndarray) -> None:
        colours, counts = np.unique(frame, return_counts=True)
        # Weighing by the root of the count keeps entries for small things, such as marks and text.
        weights = np.sqrt(np.minimum(counts, MOST_COUNTED)).astype(int)
        sample = Image.fromarray(_rgb(np.repeat(colours, weights))[None])
        fitted = sample.quantize(CLEAR - EXACT - MOST_RARE, Image.Quantize.MEDIANCUT).getpalette("RGBA")
        common = colours[np.argsort(counts)[-EXACT:]]
        entries = np.concatenate([common, np.array(fitted, np.uint8).view("<u4")])[: CLEAR - MOST_RARE]
        rare, self.worst_miss = _worst_served(colours, entries)
        self.entries = np.concatenate([entries, rare])
        self.table = _rgb(np.resize(self.entries, TABLE_SIZE)).tobytes()  # as the file stores it
        self.tree = KDTree(_rgb(self.entries))
        self.known = np.zeros(RGB_MASK + 1, np.uint8)  # each colour's index plus 1, filled in as colours turn up

    def nearest(self, pixels: np.ndarray) -> np.ndarray:
        """The index of the nearest entry to each of the packed `pixels`."""
        colours = pixels & RGB_MASK
        new = np.unique(colours[self.known[colours] == 0])
        _, indices = self.tree.query(_rgb(new))
        self.known[new] = indices + 1
        return self.known[colours] - 1


def _worst_served(colours: np.ndarray, entries: np.ndarray) -> tuple[np.ndarray, float]:
    """The `colours` to add to the `entries`, each the furthest from all before it, and how far off any still is.

    A fit to the whole frame would give a thin red ring the nearest orange.
    """
    misses, _ = KDTree(_rgb(entries)).query(_rgb(colours), p=np.inf)
    is_unlike = misses > UNLIKE
    colours = colours[is_unlike]
    misses = misses[is_unlike]
    channels = _rgb(colours).astype(np.int16)
    added: list[int] = []
    while len(added) < MOST_RARE and misses.any():
        worst = int(misses.argmax())
        added.append(worst)
        misses = np.minimum(misses, abs(channels - channels[worst]).max(1))
    return colours[added], float(misses.max(initial=0))


def _rgb(packed: np.ndarray) -> np.ndarray:
    """A row of red, green and blue for each pixel."""
    return packed.view(np.uint8).reshape(-1, 4)[:, :3]
