"""Arguments in, exit codes out. Nothing heavy is imported until a command needs it."""

import gc
import io
import json
import logging
import os
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout

from xorjax.errors import InputError
from xorjax.system import stopping

PATIENCE = 1.7  # seconds to unwind after a signal, so that no scratch file stays


def run() -> None:
    """The program: `main`, in a process that is ours to set up."""
    logging.basicConfig(format="%(message)s", level=logging.WARNING)
    _write_any_text()
    # JAX and Manim import a million long-lived objects, which the collector would walk again and again.
    gc.set_threshold(100_000, 20, 100)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its threads spin at start-up, and our matrices are small
    os.environ["JAX_PLATFORMS"] = "cpu"  # JAX would claim most of a GPU's memory, and multiply less exactly on it
    stopping.stop_on_signals(PATIENCE, "xorjax: interrupted\n")
    if os.environ.pop(stopping.LIFELINE_VARIABLE, None):
        stopping.end_with_stdin()
    try:
        with stopping.interruptible():
            code = main()
    except KeyboardInterrupt:  # before `main` could catch it
        code = _fail("interrupted", 1)
    gc.freeze()
    sys.exit(code)


def _write_any_text() -> None:
    """Files and pipes get UTF-8, whatever the locale. A terminal gets escapes for what it cannot show."""
    for stream, errors in ((sys.stdout, "surrogateescape"), (sys.stderr, "backslashreplace")):
        if not isinstance(stream, io.TextIOWrapper):  # it is closed
            continue
        if stream.isatty():
            stream.reconfigure(errors="backslashreplace")
        else:
            stream.reconfigure(encoding="utf-8", errors=errors)


def main(arguments: Sequence[str] | None = None) -> int:
    try:
        from xorjax.cli.arguments import build_parser  # and with it NumPy, once `run` has set the process up

        options = vars(build_parser().parse_args(arguments))
        command, as_json = options.pop("command"), options.pop("json", False)
        with redirect_stdout(sys.stderr):
            report = command(**options)
        print(json.dumps(report.value, allow_nan=False) if as_json else report.text, flush=True)
        report.then()
    except InputError as error:
        return _fail(str(error), 2)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        return _fail(f"{error.strerror or error}; nothing was written", 1)
    except MemoryError:
        return _fail("out of memory", 1)
    except KeyboardInterrupt:
        return _fail("interrupted", 1)
    except Exception as error:  # Ctrl-C comes wrapped in another error while a module is loading
        if not isinstance(error.__cause__ or error.__context__, KeyboardInterrupt):
            raise
        return _fail("interrupted", 1)
    return report.code


def _fail(message: str, code: int) -> int:
    print(f"xorjax: {message}", file=sys.stderr)
    return code
