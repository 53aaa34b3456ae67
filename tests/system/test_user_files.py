"""An input is never written over, and nothing else of the user's is lost."""

import os
import shlex
import shutil
import tempfile
import wave
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import xorjax
from tests.helpers import InPlace, cli_json
from xorjax.cli import main
from xorjax.system import ledger
from xorjax.system.user_files import replacing

STILL = {"size": "160x96", "steps": 5}
CLIP = STILL | {"fps": 4, "duration": 1}
TABLE = "a,b,y\n0,0,no\n0,1,no\n1,0,no\n1,1,yes\n"


def everything():
    return {str(path): path.read_bytes() for path in Path().rglob("*") if path.is_file() and path.suffix != ".pyc"}


def write(path, text):
    with replacing(Path(path)) as scratch:
        scratch.write_text(text)


def edit(path):
    """Adds to its end, which leaves a render's recipe readable."""
    edited = Path(path).read_bytes() + b"mine"
    Path(path).write_bytes(edited)
    return edited


@pytest.fixture
def inputs():
    for name in ("t.txt", "t.csv", "a-seed1.txt"):
        Path(name).write_text(TABLE)
    Path("theme.txt").write_text('base = "light"')
    Path("words.txt").write_text('[boundary]\ntitle = "Mine"')
    Path("mine.py").write_text("import xorjax\nclass Mine(xorjax.Stage):\n    def construct(self): self.wait()")
    Image.new("RGB", (8, 8)).save("logo.png")
    Path("talk.txt").write_text(
        'title = "T"\nlogo = "logo.png"\ntheme = "theme.txt"\n[[chapter]]\ntitle = "One"\n'
        '[[chapter]]\ntitle = "Two"\nscene = "boundary"\ndata = "t.txt"'
    )
    Path("voice").mkdir()
    with wave.open("voice/boundary-data.wav", "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
    xorjax.train(steps=2).save("run.npz")
    links = {"run.npz": "run.csv", "mine.py": "mine.txt", "logo.png": "logo.pdf", "t.txt": "part-01-data.png"}
    for target, link in (links | {"voice/boundary-data.wav": "voice.mp4"}).items():
        os.symlink(target, link)
    os.link("t.txt", "hard.txt")
    os.link("t.txt", "talk.srt")


@pytest.mark.parametrize(
    "arguments",
    [
        "render boundary --data t.txt -o t.txt",
        "render boundary --data t.txt -o voice/../hard.txt",
        "render boundary --data t.txt --split -o part.png",
        "render boundary --data a-seed1.txt --seeds 2 -o a.txt",
        "render compare --vary data xor t.txt -o t.txt",
        "render boundary --theme theme.txt -o theme.txt",
        "render boundary --captions words.txt -o words.txt",
        "render boundary --voice voice -o voice.mp4",
        "render mine.py -o mine.txt",
        "lecture talk.txt -o talk.txt",
        "lecture talk.txt -o theme.txt",
        "lecture talk.txt -o logo.pdf",
        "lecture talk.txt -o talk.mp4",
        "lecture talk.txt --chapters 1 -o t.txt",
        "lecture talk.txt --captions words.txt -o words.txt",
        "train --data t.csv -o t.csv",
        "seeds --data t.csv -o t.csv",
        "seeds --vary data xor t.csv -o t.csv",
        "export run.npz -o run.csv",
    ],
)
def test_an_input_is_never_written_over(inputs, capsys, arguments):
    before = everything()
    assert main(shlex.split(arguments)) == 2
    assert "which this command reads" in capsys.readouterr().err
    assert everything() == before


@given(st.lists(st.tuples(st.sampled_from(["ours", "theirs", "forget"]), st.integers(0, 3)), max_size=12))
def test_whatever_the_order_nothing_of_the_users_is_lost(steps):
    folder = Path(tempfile.mkdtemp(dir="."))
    path = folder / "a.txt"
    must_survive = set()
    for who, version in steps:
        if who == "forget":
            shutil.rmtree(os.environ["XORJAX_CACHE"], ignore_errors=True)
        elif who == "theirs":
            path.write_text(f"theirs {version}")
        else:
            if path.exists() and path.read_text().startswith("theirs"):
                must_survive.add(path.read_text())
            write(path, f"ours {version}")
            assert path.read_text() == f"ours {version}"
    assert must_survive <= {file.read_text() for file in folder.iterdir()}
    if all(who != "forget" for who, _ in steps):
        assert not [file for file in folder.glob("*kept*") if file.read_text().startswith("ours")]


def test_our_own_output_is_replaced_even_after_its_folder_moves():
    xorjax.render("boundary", output="old/a.gif", **CLIP)
    os.rename("old", "new")
    assert xorjax.rerun("new/a.gif", seed=2, output="new/a.gif").seeds == [2]
    assert os.listdir("new") == ["a.gif"]


def test_a_copy_under_another_name_is_the_users():
    write("a.txt", "one")
    shutil.copy("a.txt", "best.txt")
    write("best.txt", "two")
    assert Path("best.kept-1.txt").read_text() == "one"


def test_an_edit_during_the_work_survives_and_a_failure_moves_nothing():
    write("a.txt", "one")
    with replacing(Path("a.txt")) as scratch:
        scratch.write_text("two")
        edit("a.txt")
    edit("a.txt")
    with pytest.raises(KeyboardInterrupt), replacing(Path("a.txt")):
        raise KeyboardInterrupt
    assert everything() == {"a.txt": b"twomine", "a.kept-1.txt": b"onemine"}


def test_without_a_ledger_only_a_different_file_is_kept(monkeypatch):
    Path("cache").write_text("")
    monkeypatch.setenv("XORJAX_CACHE", "cache")
    for text in ("one", "one", "two"):
        write("a.txt", text)
    assert everything() == {"cache": b"", "a.txt": b"two", "a.kept-1.txt": b"one"}


def test_the_longest_name_can_be_kept():
    path = Path("é" * 125 + ".txt")
    path.write_text("mine")
    write(path, "ours")
    assert sorted(everything().values()) == [b"mine", b"ours"]


def test_the_ledger_is_bounded(monkeypatch):
    monkeypatch.setattr(ledger, "MOST_IN_FOLDER", 1)
    for number in range(600):
        ledger.remember(str(number))
    assert 200 < sum(path.is_file() for path in Path(os.environ["XORJAX_CACHE"]).rglob("*")) <= 256


@pytest.mark.parametrize("name", ["a.png", "a.txt", "a.pptx"])
def test_a_render_keeps_the_users_file_and_says_so(capsys, caplog, name):
    Path(name).write_text("mine")
    (kept,) = cli_json(capsys, "render", "boundary", "--size", "160x96", "--beats", "data", "-o", name)["kept"]
    assert Path(kept).read_text() == "mine"
    assert caplog.text.count(kept) == 1


def test_a_lecture_keeps_corrected_subtitles(caplog):
    Path("talk.toml").write_text('[[chapter]]\ntitle = "One"\nsay = "Hello."')
    options = {"output": "talk.mp4", "size": "160x96", "fps": 2, "executor": InPlace()}
    xorjax.lecture("talk.toml", **options)
    corrected = edit("talk.srt")
    (kept,) = xorjax.lecture("talk.toml", **options).kept
    assert (kept.name, kept.read_bytes()) == ("talk.kept-1.srt", corrected)
    assert kept.name in caplog.text


def test_a_batch_redoes_an_edited_file_and_reports_what_its_worker_kept(caplog):
    first, second = xorjax.render("boundary", seeds=2, output="a.png", executor=InPlace(), **STILL).files
    edited = edit(second)
    assert xorjax.render("boundary", seeds=2, output="a.png", **STILL).skipped == [first]
    assert Path("a-seed1.kept-1.png").read_bytes() == edited
    assert "a-seed1.kept-1.png" in caplog.text


def test_other_peoples_frames_are_kept():
    Path("out").mkdir()
    Path("out/frame-00099.png").write_text("mine")
    for seed in (0, 1):
        xorjax.render("boundary", format="frames", output="out", seed=seed, **CLIP)
    assert sorted(os.listdir()) == ["out", "out.kept-1"]
    assert Path("out.kept-1/frame-00099.png").read_text() == "mine"


def test_a_new_split_clears_away_the_last_one_and_nothing_else():
    def split(output, **options):
        return {file.name for file in xorjax.render("boundary", split=True, output=output, **options).files}

    split("old/part.mp4", beats="data,start,train", **CLIP)
    longer = split("old/part-01.png", beats="data", **STILL)
    Path("old/part-09-notes.png").write_text("mine")
    edited = edit("old/part-02-start.mp4")
    os.rename("old", "new")
    latest = split("new/part.png", beats="train", **STILL)
    assert set(os.listdir("new")) == {*latest, *longer, "part-09-notes.png", "part-02-start.kept-1.mp4"}
    assert Path("new/part-02-start.kept-1.mp4").read_bytes() == edited


def test_a_split_that_was_edited_throughout_is_kept_aside():
    edit(xorjax.render("boundary", split=True, output="part.png", beats="data", **STILL).path)
    xorjax.render("boundary", split=True, output="part.png", beats="train", **STILL)
    assert sorted(os.listdir()) == ["part-01-data.kept-1.png", "part-01-train.png"]
