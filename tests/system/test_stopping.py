"""Every process ends with the one that started it. The jobs here would otherwise run for many minutes."""

import http.client
import json
import os
import signal
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import pytest

from tests.helpers import BIN, program, wait_until, wait_until_writing

GENEROUS = 30  # seconds
BATCH = [BIN / "xorjax", "render", "boundary", "--seeds", "0-7", "--duration", "3000", "-o", "clip.mp4"]
FROM_PYTHON = """
import xorjax
try:
    xorjax.render("boundary", seeds=range(8), duration=3000, output="deck.html")
except KeyboardInterrupt:
    print("caught")
"""
TRAINING = "import xorjax; xorjax.render('boundary', hidden=(64, 64), steps=10_000_000, output='a.png')"


@contextmanager
def started(command, ignoring=None):
    """A program in a group of its own, whose temporary folders go into the current one."""

    def as_in_a_terminal():
        for number in (signal.SIGINT, signal.SIGHUP):
            signal.signal(number, signal.SIG_IGN if number == ignoring else signal.SIG_DFL)

    process = psutil.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        env=os.environ | {"TMPDIR": os.getcwd()},
        preexec_fn=as_in_a_terminal,
        start_new_session=True,
    )
    process.family = []
    try:
        yield process
    finally:
        with suppress(psutil.NoSuchProcess):
            process.family += process.children(recursive=True)
        for member in (process, *process.family):
            with suppress(psutil.NoSuchProcess):
                member.kill()


def stop(process, number, group=False):
    """Its output. All its descendants hold that open, so it ends only when the last of them has."""
    process.family = process.children(recursive=True)
    (os.killpg if group else os.kill)(process.pid, number)
    return process.communicate(timeout=GENEROUS)


@pytest.mark.parametrize(
    ("number", "group"), [(signal.SIGINT, False), (signal.SIGINT, True), (signal.SIGTERM, True), (signal.SIGHUP, True)]
)
def test_a_batch_unwinds_with_one_line(number, group):
    with started(BATCH) as process:
        wait_until_writing(process)
        assert stop(process, number, group) == ("", "xorjax: interrupted\n")
    assert os.listdir() == []


def test_ctrl_c_while_the_workers_start_gets_no_traceback():
    with started(BATCH) as process:
        wait_until(lambda: len(process.children()) > 2)  # the first two track semaphores
        newest = max(process.children(), key=lambda child: child.pid)
        wait_until(lambda: newest.cpu_times().user > 0.03)  # by when Python handles Ctrl-C
        assert stop(process, signal.SIGINT, group=True) == ("", "xorjax: interrupted\n")


def test_workers_tidy_up_after_a_killed_parent():
    with started(BATCH) as process:
        wait_until_writing(process)
        stop(process, signal.SIGKILL)
    assert os.listdir() == []


def test_ctrl_c_reaches_a_python_caller_once_the_workers_have_tidied_up():
    with started([BIN / "python", "-c", FROM_PYTHON]) as process:
        wait_until(lambda: list(Path().glob("tmp*/*")))
        assert stop(process, signal.SIGINT) == ("caught\n", "")
    assert os.listdir() == []


def test_the_helper_ends_in_the_middle_of_training(monkeypatch):
    monkeypatch.setenv("XORJAX_PROGRESS", "lines")
    with started([BIN / "python", "-c", TRAINING]) as process:
        assert any("steps" in line for line in process.stderr)
        assert "Traceback" not in stop(process, signal.SIGKILL)[1]
        assert len(process.family) == 1


def test_a_hang_up_is_ignored_under_nohup():
    command = [BIN / "xorjax", "render", "boundary", "--seeds", "0-1", "--size", "160x96", "-o", "a.png"]
    with started(command, ignoring=signal.SIGHUP) as process:
        while process.poll() is None:
            os.killpg(process.pid, signal.SIGHUP)
            time.sleep(0.2)
        assert process.returncode == 0
    assert sorted(os.listdir()) == ["a-seed0.png", "a-seed1.png"]


def test_compiled_code_that_hears_no_signal_is_ended_too():
    script = (
        "import hashlib, xorjax.cli, xorjax.system.stopping\n"
        "def main():\n"
        "    with xorjax.system.stopping.temporary_folder():\n"
        "        hashlib.pbkdf2_hmac('sha512', b'', b'', 2_000_000_000)\n"
        "xorjax.cli.main = main\n"
        "xorjax.cli.run()"
    )
    with started([BIN / "python", "-c", script]) as process:
        wait_until(lambda: process.cpu_times().user > 1)
        assert len(os.listdir()) == 1
        assert stop(process, signal.SIGINT) == ("", "xorjax: interrupted\n")
    assert os.listdir() == []


def test_an_interruption_that_a_finaliser_swallows_comes_again():
    script = (
        "import signal, weakref, xorjax.cli\n"
        "def main():\n"
        "    try:\n"
        "        weakref.finalize(set(), signal.raise_signal, signal.SIGINT)\n"
        "        while True: pass\n"
        "    finally: print('unwound')\n"
        "xorjax.cli.main = main\n"
        "xorjax.cli.run()"
    )
    with started([BIN / "python", "-c", script]) as process:
        assert process.communicate(timeout=GENEROUS) == ("unwound\n", "xorjax: interrupted\n")


def test_ctrl_c_while_jax_loads_its_compiled_part_does_not_crash():
    script = (
        "import signal, sys, xorjax.cli\n"
        "def press_once_called_back(frame, event, _):\n"
        "    if frame.f_code.co_filename.endswith('enum.py') and 'jaxlib' in sys.modules:\n"
        "        if frame.f_back.f_code.co_name == '_call_with_frames_removed':\n"
        "            sys.settrace(None)\n"
        "            signal.raise_signal(signal.SIGINT)\n"
        "sys.settrace(press_once_called_back)\n"
        "xorjax.cli.run()"
    )
    with started([BIN / "python", "-c", script, "train", "--steps", "10000000"]) as process:
        assert process.communicate(timeout=4 * GENEROUS) == ("", "xorjax: interrupted\n")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGHUP, signal.SIGKILL])
def test_an_export_ends_with_the_explorer(number):
    with started([BIN / "xorjax", "explore", "--port", "0", "--no-browser"]) as process:
        page = http.client.HTTPConnection(urlsplit(process.stdout.readline().strip()).netloc)
        page.request("POST", "/export", json.dumps({"state": {}, "format": "mp4"}))
        response = page.getresponse()
        assert b"progress" in response.readline()
        assert stop(process, number)[1] == "Press Ctrl-C to stop.\n"
        wait_until(lambda: not any(map(is_alive, process.family)))
    assert not [path for path in Path().rglob("*") if path.is_file()]
    assert number == signal.SIGKILL or os.listdir() == []


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


def test_a_python_callers_signals_and_environment_stay_its_own():
    script = (
        "import os, signal, xorjax\n"
        "from xorjax.pipeline.workers import run_all\n"
        "def state(): return list(map(signal.getsignal, (1, 2, 15))), signal.pthread_sigmask(signal.SIG_BLOCK, [])\n"
        "before = state()\n"
        "xorjax.render('boundary', size='160x96', steps=5, output='a.png')\n"
        "print(*run_all(os.getenv, [('JAX_PLATFORMS',)], None, ''), os.environ['JAX_PLATFORMS'], state() == before)"
    )
    done = program("python", "-c", script, env=os.environ | {"JAX_PLATFORMS": "cuda"})
    assert done.stdout.split() == ["cpu", "cuda", "True"], done.stderr


def test_the_deadline_leaves_no_word_of_semaphores():
    script = (
        "import signal, time, loky\n"
        "from xorjax.system import stopping\n"
        "stopping.stop_on_signals(patience=0.01)\n"
        "lock = loky.backend.get_context().Lock()\n"
        "signal.raise_signal(signal.SIGTERM)\n"
        "time.sleep(60)"
    )
    with started([BIN / "python", "-c", script]) as process:
        assert process.communicate(timeout=4 * GENEROUS) == ("", "")
