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
IDX_OF_BYTES = 0x800  # an IDX file of bytes opens with this plus its number of dimensions
WHITE = np.float32(255)


def is_source(data: str) -> bool:
    """Whether `data`, the value of `--data`, names images: Fashion-MNIST, or a folder."""
    return data == FASHION or os.path.isdir(os.path.expanduser(data))


def load(source: str) -> Dataset:
    """The training images of `source`, which is FASHION or a folder: one row each, with pixels from 0 to 1."""
    folder = _folder(source)
    pictures_file, labels_file = files_in(folder)
    pictures = _read(pictures_file, dimensions=3)
    labels = _read(labels_file, dimensions=1)
    if len(pictures) != len(labels) or not 1 <= labels.max(initial=0) < limits.CLASSES:
        raise InputError(f"{folder}: needs one label for each image, in 2 to {limits.CLASSES} classes")
    is_fashion = hashlib.sha256(labels.data).hexdigest().startswith(FASHION_LABELS)
    classes = GARMENTS if is_fashion else tuple(map(str, range(labels.max() + 1)))
    # Column by column, since that is how features read them.
    pixels = np.ascontiguousarray(pictures.reshape(len(labels), -1).T) / WHITE
    return Dataset(pixels.T, labels.astype(int), classes)


def shifted(image: np.ndarray, by: int) -> np.ndarray:
    """`image`, moved to the right `by` some pixels."""
    return np.pad(image, ((0, 0), (by, 0)))[:, : image.shape[1]]


def files_in(folder: Path) -> list[Path]:
    """The IDX file of training images in `folder`, and then that of their labels."""
    found = []
    for kind in ("images", "labels"):
        matches = sorted(file for file in folder.glob(f"train-{kind}*ubyte*") if file.is_file())
        if not matches:
            raise InputError(f"{folder} is a folder, but holds no IDX file named train-{kind}-idx?-ubyte")
        found.append(matches[0])
    return found


def _folder(source: str) -> Path:
    if source != FASHION:
        return Path(source).expanduser()
    return DEBIAN if DEBIAN.is_dir() else _download()


def _read(path: Path, dimensions: int) -> np.ndarray:
    header = struct.Struct(f">{1 + dimensions}I")
    try:
        with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file:
            kind, *shape = header.unpack(file.read(header.size))
            if kind != IDX_OF_BYTES + dimensions or not 0 < math.prod(shape) <= limits.FEATURE_CELLS:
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
