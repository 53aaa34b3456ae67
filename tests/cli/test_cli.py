import os
import resource
import shlex
import signal
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from tests.helpers import BIN, cli_json, program, wait_until_writing
from xorjax.cli import main


@pytest.mark.parametrize("arguments", ["--help", "list", "render --help", "render boundary --lr 0"])
def test_light_commands_import_neither_jax_nor_manim(arguments):
    imports = program("python", "-X", "importtime", "-m", "xorjax", *arguments.split()).stderr
    names = {line.rsplit("|")[-1].strip() for line in imports.splitlines()}
    assert "xorjax.cli" in names
    assert not names & {"jax", "manim"}


def test_list(capsys):
    assert all(entry["summary"] for entry in cli_json(capsys, "list"))
    assert "boundary" in [entry["name"] for entry in cli_json(capsys, "list")]


def test_train_then_render_the_saved_run(capsys):
    options = ["--data", "and", "--weights", "-1,2,-0.5", "--steps", 300]
    report = cli_json(capsys, "train", *options, "-o", "and.npz")
    assert [report[key] for key in ("points", "steps", "accuracy", "solved")] == [4, 300, 1, True]
    small = ["render", "boundary", "--size", "320x180", "--step", 5]
    saved, fresh = cli_json(capsys, *small, "--run", "and.npz"), cli_json(capsys, *small, *options)
    assert np.array_equal(*(Image.open(each["files"][0]) for each in (saved, fresh)))
    assert saved["captions"] == fresh["captions"] != []


def test_a_render_prints_its_path_and_nothing_else():
    result = program("xorjax", "render", "boundary", "--quality", "draft", "--duration", 1)
    assert (result.returncode, result.stderr) == (0, "")
    assert Path(result.stdout.strip()).is_file()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("rendr", "Did you mean 'render'"),
        ("render", "SCENE"),
        ("render boundry", "Did you mean 'boundary'"),
        ("render boundary --hiden 4", "Did you mean '--hidden'"),
        ("render boundary --hidden 8 8", "commas"),
        ("render boundary --hidden 4,0", "at least 1 unit"),
        ("render boundary --data moon", "Did you mean 'moons'"),
        ("render boundary --data absent.csv", "no file absent.csv"),
        ("render boundary --data xor --points 9", "--points applies only"),
        ("render boundary --columns a,b", "--columns applies only"),
        ("render boundary --lr nan", "--lr: 'nan' is not a finite number"),
        ("render boundary --steps -1", "--steps: must be at least 0"),
        ("render boundary --steps 1e9", "at most 10,000,000"),
        ("render boundary --weights 1,2", "needs 3 numbers"),
        ("render boundary --weights 1,2,3 --hidden 4", "needs 17 numbers"),
        ("render boundary --features log(x1)", "undefined"),
        ("render boundary --features x1*", "cannot read"),
        ("render boundary --beats trian", "Did you mean 'train'"),
        ("render boundary --beats held-out", "this run has no beat"),
        ("render boundary --panels equation", "this run has none"),
        ("render boundary --step 601", "past the last step"),
        ("render boundary --step 3 -o a.mp4", "only to png"),
        ("render boundary --size 641x360", "642x360"),
        ("render boundary --fps 60 -o a.gif", "up to 50"),
        ("render boundary --transparent", "webm, mov"),
        ("render boundary -o a.avi", "suffix"),
        ("render boundary -o a.gif --format mp4", "ends in .mp4"),
        ("render boundary -o /dev/null/a.mp4", "not a folder"),
        ("render boundary --run a.npz --seed 1", "already trained"),
        ("render boundary --hidden 0 --loss squared --optimizer sgd --lr 9", "diverged at step"),
        ("render gates --seed stuck", "give a number"),
        ("render gates --steps 0", "above 0"),
        ("render xor --panels history --beats table", "in these beats"),
        ("train -o run.txt", ".npz"),
        ("train --data xor --test-fraction 0.1", "holds out none"),
    ],
)
def test_a_mistake_gets_a_short_message_and_leaves_nothing(capsys, arguments, cause):
    assert main(shlex.split(arguments)) == 2
    out, error = capsys.readouterr()
    assert cause in error
    assert (out, len(error.splitlines()) <= 2) == ("", True)
    assert not [path for path in Path().rglob("*") if path.is_file()]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interruption_spares_the_existing_file(stop):
    def hear_ctrl_c():  # which a test run in the background would inherit as ignored
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    Path("clip.mp4").write_text("last year's")
    command = [BIN / "xorjax", "render", "boundary", "--duration", "600", "-o", "clip.mp4"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, preexec_fn=hear_ctrl_c) as process:
        wait_until_writing(process)
        process.send_signal(stop)
        assert process.stderr.read() == "xorjax: interrupted\n"
    assert os.listdir() == ["clip.mp4"]
    assert Path("clip.mp4").read_text() == "last year's"


def test_an_interruption_inside_an_import_gets_no_traceback(monkeypatch, capsys):
    def load_extension(*_, **__):
        raise ImportError("initialization failed") from KeyboardInterrupt()

    monkeypatch.setattr("xorjax.pipeline.rendering.produce", load_extension)
    assert (main(["render", "boundary"]), capsys.readouterr().err) == (1, "xorjax: interrupted\n")


@pytest.mark.parametrize("name", ["clip.mp4", "clip.gif"])
def test_running_out_of_room_leaves_nothing(name):
    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (400_000, 400_000))

    result = program("xorjax", "render", "boundary", "-o", name, preexec_fn=small_disk)
    assert (result.returncode, len(result.stderr.splitlines()), os.listdir()) == (1, 1, [])


@pytest.mark.parametrize("arguments", ["train -o mine.csv", "train -o mine.npz", "seeds --seeds 2 -o mine.csv"])
def test_a_report_replaces_an_earlier_report_and_keeps_anything_else(arguments, caplog):
    path, command = Path(arguments.split()[-1]), [*arguments.split(), "--steps", "2"]
    assert (main(command), main(command)) == (0, 0)
    assert os.listdir() == [path.name]
    path.write_text("step,loss,mine")
    kept = path.with_stem("mine.kept-1")
    assert (main(command), kept.read_text()) == (0, "step,loss,mine")
    assert kept.name in caplog.text
