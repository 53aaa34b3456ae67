"""Images in the IDX files that MNIST and Fashion-MNIST come in."""

import gzip
import hashlib
import math
import os
import struct
import zlib
from pathlib import Path

import numpy as np

from xorjax import limits
from xorjax.data.dataset import Dataset
from xorjax.errors import InputError
from xorjax.system.files import cache_folder

FASHION = "fashion-mnist"
GARMENTS = ("T-shirt", "trousers", "pullover", "dress", "coat", "sandal", "shirt", "trainer", "bag", "boot")
DEBIAN = Path("/usr/share/datasets/fashion-mnist")
SOURCE = "http://fashion-mnist.s3-website.eu-central-1.amazonaws.com/"
CHECKSUMS = {  # as its makers publish them
    "train-images-idx3-ubyte.gz": "md5:8d4fb7e6c68d591d4c3dfef9ec88bf0d",
    "train-labels-idx1-ubyte.gz": "md5:25c81989df183df01b3e8a0aad5dffbe",
}
FASHION_LABELS = "657fbd221bfc9f41"  # how its labels' digest starts, to know it in any folder


def is_source(data: str) -> bool:
    return data == FASHION or os.path.isdir(os.path.expanduser(data))


def load(source: str) -> Dataset:
    """The training images, one row each with pixels from 0 to 1."""
    folder = Path(source).expanduser() if source != FASHION else DEBIAN if DEBIAN.is_dir() else _download()
    pictures, labels = (_read(file, dimensions) for file, dimensions in zip(files_in(folder), (3, 1)))
    if len(pictures) != len(labels) or not 1 <= labels.max(initial=0) < limits.CLASSES:
        raise InputError(f"{folder}: needs one label for each image, in 2 to {limits.CLASSES} classes")
    is_fashion = hashlib.sha256(labels.data).hexdigest().startswith(FASHION_LABELS)
    # Column by column, since that is how features read them.
    pixels = np.ascontiguousarray(pictures.reshape(len(labels), -1).T) / np.float32(255)
    return Dataset(pixels.T, labels.astype(int), GARMENTS if is_fashion else tuple(map(str, range(labels.max() + 1))))


def shifted(image: np.ndarray, by: int) -> np.ndarray:
    """Moved to the right."""
    return np.pad(image, ((0, 0), (by, 0)))[:, : image.shape[1]]


def files_in(folder: Path) -> list[Path]:
    found = []
    for kind in ("images", "labels"):
        matches = sorted(file for file in folder.glob(f"train-{kind}*ubyte*") if file.is_file())
        if not matches:
            raise InputError(f"{folder} is a folder, but holds no IDX file named train-{kind}-idx?-ubyte")
        found.append(matches[0])
    return found


def _read(path: Path, dimensions: int) -> np.ndarray:
    try:
        with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file:
            kind, *shape = struct.unpack(f">{dimensions + 1}I", file.read(4 * dimensions + 4))
            if kind != 0x800 + dimensions or not 0 < math.prod(shape) <= limits.FEATURE_CELLS:
                raise ValueError
            return np.frombuffer(file.read(math.prod(shape)), np.uint8).reshape(shape)
    except (OSError, EOFError, ValueError, struct.error, zlib.error):
        raise InputError(f"{path} is not a whole IDX file of bytes, of at most {limits.FEATURE_CELLS:,}") from None


def _download() -> Path:
    import pooch

    folder = cache_folder(FASHION)
    try:
        for name, checksum in CHECKSUMS.items():
            pooch.retrieve(SOURCE + name, checksum, name, folder)
    except (OSError, ValueError) as error:
        raise InputError(
            f"could not download Fashion-MNIST ({type(error).__name__}); name a folder of its IDX files with --data"
        ) from None
    return folder
