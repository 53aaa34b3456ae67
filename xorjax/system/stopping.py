"""How our own processes end: soon after a signal or after their parent, and unwinding first if they can.

Nothing here is for the caller's own Python session, whose signals are the caller's to handle.
"""

import _thread
import os
import shutil
import signal
import socket
import sys
import tempfile
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from types import FrameType
from typing import Any, NoReturn

SIGNALS = [member for member in signal.Signals if member.name in ("SIGINT", "SIGTERM", "SIGHUP")]
LIFELINE_VARIABLE = "XORJAX_LIFELINE"  # set for a program that is to end when its standard input closes
STDIN = 0
STDERR = 2
RETRY = 0.02  # seconds until an interruption that had to wait is tried again


@dataclass
class _State:
    """How far this process is with stopping."""

    asked: bool = False  # whether a signal has asked it to stop
    working: bool = False  # whether it is inside `interruptible`
    interrupted: bool = False  # whether the work has had its KeyboardInterrupt
    scratch: list[Path] = field(default_factory=list)  # the paths that are `never_left`


_state = _State()


def stop_on_signals(patience: float, last_words: str = "") -> None:
    """Make Ctrl-C, SIGTERM and SIGHUP interrupt the work that is `interruptible`, and end this process.

    Args:
        patience: Seconds for unwinding. Then the process ends anyway, since compiled code hears no signal.
        last_words: Written to stderr if the work has not unwound by then.
    """
    # Python runs handlers only between the main thread's bytecodes, but writes to this socket at once.
    receiver, sender = socket.socketpair()
    sender.setblocking(False)
    signal.set_wakeup_fd(sender.detach(), warn_on_full_buffer=False)
    threading.Thread(target=_enforce_deadline, args=(receiver, patience, last_words), daemon=True).start()

    # After the deadline, the trackers of semaphores tidy up. They inherit this, and so do not say so.
    sys.warnoptions.append("ignore:resource_tracker")
    sys.unraisablehook = _retry_if_swallowed
    signal.signal(signal.SIGTERM, _interrupt)
    if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:  # as it is in a script's background job
        signal.signal(signal.SIGINT, _interrupt)
    if os.name == "posix":
        if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as it is under nohup
            # Passed on as SIGTERM, which the explorer's server takes over while it runs.
            signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
        signal.pthread_sigmask(signal.SIG_UNBLOCK, SIGNALS)  # see `signals_held`


def _enforce_deadline(receiver: socket.socket, patience: float, last_words: str) -> NoReturn:
    """End the process `patience` seconds after a signal to stop, whose number arrives as a byte on `receiver`."""
    while ord(receiver.recv(1)) not in SIGNALS:
        pass
    time.sleep(patience)
    for path in list(_state.scratch):
        shutil.rmtree(path, ignore_errors=True)  # if it is a folder
        with suppress(OSError):
            path.unlink()
    if _state.working:
        with suppress(OSError):  # the terminal may have gone
            os.write(STDERR, last_words.encode())
    os._exit(1)


def _interrupt(_: int, frame: FrameType | None) -> None:
    _state.asked = True
    if not _state.working or _state.interrupted:  # a second interruption would cut the tidying short
        return
    if _is_loading_an_extension(frame):  # JAX's crash if they are interrupted there
        _interrupt_later()
        return
    _state.interrupted = True
    raise KeyboardInterrupt


def _interrupt_later() -> None:
    threading.Timer(RETRY, _thread.interrupt_main, [signal.SIGTERM]).start()


def _retry_if_swallowed(lost: Any) -> None:
    """Python drops an error that is raised in a finaliser, or in JAX's hook for the garbage collector."""
    if lost.exc_type is KeyboardInterrupt:
        _interrupt_later()
        _state.interrupted = False
    else:
        sys.__unraisablehook__(lost)


def _is_loading_an_extension(frame: FrameType | None) -> bool:
    callers = (caller.f_code.co_qualname for caller, _ in traceback.walk_stack(frame))
    return any(name.startswith("ExtensionFileLoader.") for name in callers)


def exit_if_asked() -> None:
    """For `atexit`: spares a process that is stopping the second or more that Python takes to free its modules."""
    if _state.asked:
        os._exit(1)


@contextmanager
def interruptible() -> Iterator[None]:
    """Work that gets a KeyboardInterrupt when this process is asked to stop, or at once if it has been."""
    try:
        _state.working = True
        if _state.asked:
            raise KeyboardInterrupt
        yield
    finally:
        _state.working = False


@contextmanager
def never_left(path: Path) -> Iterator[None]:
    """Remove a scratch file or folder if the process has to end before this block has unwound.

    Args:
        path: What the block itself removes in every other case.
    """
    _state.scratch.append(path)
    try:
        yield
    finally:
        _state.scratch.remove(path)


@contextmanager
def temporary_folder() -> Iterator[Path]:
    """A temporary folder that is `never_left`."""
    with tempfile.TemporaryDirectory() as name, never_left(Path(name)):
        yield Path(name)


@contextmanager
def signals_held() -> Iterator[None]:
    """A process started in this block hears no signal to stop until it calls `stop_on_signals`."""
    if os.name != "posix":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, SIGNALS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def end_with_parent(read_lifeline: Callable[[], object]) -> None:
    """Send this process SIGTERM when its parent lets go of a pipe, as it does however it ends.

    Args:
        read_lifeline: Waits on a pipe whose other end only the parent holds.
    """

    def watch() -> None:
        with suppress(EOFError, OSError):
            read_lifeline()
        if not _state.asked:
            os.kill(os.getpid(), signal.SIGTERM)

    threading.Thread(target=watch, daemon=True).start()


def end_with_stdin() -> None:
    """`end_with_parent`, for a process whose standard input is that pipe."""
    lifeline = os.dup(STDIN)
    with open(os.devnull, "rb") as nothing:  # on Windows, libraries hang as they load if stdin is being read
        os.dup2(nothing.fileno(), STDIN)
    end_with_parent(lambda: os.read(lifeline, 1))
