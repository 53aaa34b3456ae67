import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, tmp_path_factory, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XORJAX_CACHE", str(tmp_path_factory.mktemp("cache")))


@pytest.fixture
def iris(tmp_path):
    """Fisher's iris as a plain CSV."""
    from sklearn.datasets import load_iris

    data = load_iris(as_frame=True)
    table = data.data.rename(columns=lambda name: name.removesuffix(" (cm)"))
    table["species"] = data.target_names[data.target]
    table.to_csv(tmp_path / "iris.csv", index=False)
    return tmp_path / "iris.csv"
