import gzip
import shutil
import struct

import numpy as np
import pytest
from hypothesis import settings

from tests import browsing
from xorjax.recipe import catalogue

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, tmp_path_factory, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XORJAX_CACHE", str(tmp_path_factory.mktemp("cache")))


def write_idx(path, array):
    unsigned_bytes = 0x800
    header = struct.pack(f">{1 + array.ndim}I", unsigned_bytes + array.ndim, *array.shape)
    path.write_bytes(gzip.compress(header + array.tobytes()))


@pytest.fixture(scope="session")
def idx_folder(tmp_path_factory):
    """300 noisy pictures of ten bars, in IDX files."""
    folder = tmp_path_factory.mktemp("idx")
    labels = np.arange(300, dtype=np.uint8) % 10
    pictures = np.random.default_rng(0).integers(0, 90, (300, 28, 28), np.uint8)
    pictures[np.arange(300), 2 * labels + 4] = 255
    write_idx(folder / "train-images-idx3-ubyte.gz", pictures)
    write_idx(folder / "train-labels-idx1-ubyte.gz", labels)
    return folder


@pytest.fixture(params=catalogue.SCENES)
def each_scene(request, idx_folder):
    """The name of each built-in scene in turn, with options that make it quick to train."""
    quick = {"images": {"data": idx_folder, "steps": 20, "hidden": 24}, "seeds": {"steps": 200}}
    return request.param, quick.get(request.param, {})


@pytest.fixture
def iris(tmp_path):
    """Fisher's iris as a plain CSV."""
    from sklearn.datasets import load_iris

    data = load_iris(as_frame=True)
    table = data.data.rename(columns=lambda name: name.removesuffix(" (cm)"))
    table["species"] = data.target_names[data.target]
    table.to_csv(tmp_path / "iris.csv", index=False)
    return tmp_path / "iris.csv"


@pytest.fixture(scope="module")
def browser():
    if not shutil.which("chromium"):
        pytest.skip("needs chromium on the PATH")
    with browsing.chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    if not browsing.firefox_program():
        pytest.skip("needs firefox on the PATH")
    pytest.importorskip("marionette_driver.marionette")  # which needs telnetlib, gone in Python 3.13
    with browsing.firefox(tmp_path_factory.mktemp("firefox")) as driver:
        yield driver


@pytest.fixture(scope="session")
def piper():
    """Skips unless Piper and its usual voice are to be had. It asks nothing of xorjax, whose errors must fail."""
    pytest.importorskip("piper")
    hub = pytest.importorskip("huggingface_hub")
    model = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"
    try:
        for name in (f"{model}.json", model):
            hub.hf_hub_download("rhasspy/piper-voices", name)
    except Exception as error:  # the hub's client has no one base for a missing file and a missing network
        pytest.skip(f"could not download Piper's voice ({type(error).__name__})")
