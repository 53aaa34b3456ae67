"""The helper process of `HelperTrainer`. It answers requests until its parent has gone."""

import importlib
import os
import signal
import sys
import threading
import warnings
from contextlib import suppress
from multiprocessing.connection import Connection

from tqdm import tqdm

from xorjax.core.trainers import Request
from xorjax.system import memory, stopping
from xorjax.system.files import cache_folder


def serve(connection: Connection) -> None:
    """Do each job that comes over `connection`, and send back its result or its error."""
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # there is nothing to tidy, so it ends at once, even in mid-step
    stopping.end_with_stdin()
    tqdm.set_lock(threading.RLock())  # its own is a semaphore, which would outlive this process
    memory.collect_rarely()
    # Compiled programs are kept on disk. One that cannot be read or written is just compiled again.
    os.environ.setdefault("JAX_COMPILATION_CACHE_DIR", str(cache_folder("compiled").absolute()))
    os.environ.setdefault("JAX_PERSISTENT_CACHE_MIN_COMPILE_TIME_SECS", "0")
    warnings.filterwarnings("ignore", "Error (reading|writing) persistent compilation cache")
    importlib.import_module("xorjax.core.fitting")  # now, while the parent loads Manim
    with suppress(EOFError, ConnectionError):
        while True:
            request: Request = connection.recv()
            try:
                answer = request.job()
            except Exception as error:
                answer = error
            if request.wants_answer:
                connection.send(answer)


if __name__ == "__main__":
    serve(Connection(int(sys.argv[1])))
