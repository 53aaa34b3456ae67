"""A GIF's colours, and the nearest of them to any pixel. Pixels are RGBA packed into uint32."""

import numpy as np
from PIL import Image
from scipy.spatial import KDTree

CLEAR = 255  # the index that leaves a pixel as it was
EXACT = 8  # the most common colours are the flat ones: they get an entry each
RGB = 0xFFFFFF


def channels(packed: np.ndarray) -> np.ndarray:
    return packed.view(np.uint8).reshape(*packed.shape, 4)


class Palette:
    def __init__(self, frame: np.ndarray) -> None:
        colours, counts = np.unique(frame, return_counts=True)
        # Weighing by the root of the count keeps entries for small things, such as marks and text.
        sample = channels(np.repeat(colours, np.sqrt(np.minimum(counts, 2500)).astype(int)))[None, :, :3]
        fitted = Image.fromarray(sample).quantize(CLEAR - EXACT, Image.Quantize.MEDIANCUT).getpalette("RGBA")
        common = colours[np.argsort(counts)[-EXACT:]]
        self.entries = np.concatenate([common, np.array(fitted, np.uint8).view("<u4")])[:CLEAR]
        self.table = channels(np.resize(self.entries, 256))[:, :3].tobytes()
        self.tree = KDTree(channels(self.entries)[:, :3])
        self.known = np.zeros(RGB + 1, np.uint8)  # each colour's index plus 1, filled in as colours turn up

    def nearest(self, pixels: np.ndarray) -> np.ndarray:
        colours = pixels & RGB
        new = np.unique(colours[self.known[colours] == 0])
        self.known[new] = self.tree.query(channels(new)[:, :3])[1] + 1
        return self.known[colours] - 1
