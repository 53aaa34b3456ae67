"""Arguments in, exit codes out. Nothing heavy is imported until a command needs it."""

import io
import json
import logging
import os
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout

from xorjax.cli import exit_codes
from xorjax.errors import InputError
from xorjax.system import memory, stopping

PATIENCE = 1.7  # seconds to unwind after a signal, so that no scratch file stays


def run() -> None:
    """The program: `main`, in a process that is ours to set up."""
    logging.basicConfig(format="%(message)s", level=logging.WARNING)
    _write_any_text()
    memory.collect_rarely()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its threads spin at start-up, and our matrices are small
    os.environ["JAX_PLATFORMS"] = "cpu"  # JAX would claim most of a GPU's memory, and multiply less exactly on it
    stopping.stop_on_signals(PATIENCE, "xorjax: interrupted\n")
    if os.environ.pop(stopping.LIFELINE_VARIABLE, None):
        stopping.end_with_stdin()
    try:
        with stopping.interruptible():
            code = main()
    except KeyboardInterrupt:  # before `main` could catch it
        code = _fail("interrupted")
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
    """Run the command in `arguments`, or else in this process's own. Returns the exit code."""
    try:
        return _obey(sys.argv[1:] if arguments is None else arguments)
    except InputError as error:
        return _fail(str(error), exit_codes.BAD_INPUT)
    except BrokenPipeError:  # the reader has gone, and Python would complain of that as it exits
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return exit_codes.FAILURE
    except OSError as error:
        return _fail(f"{error.strerror or error}; nothing was written")
    except MemoryError:
        return _fail("out of memory")
    except KeyboardInterrupt:
        return _fail("interrupted")
    except Exception as error:  # Ctrl-C comes wrapped in another error while a module is loading
        if not isinstance(error.__cause__ or error.__context__, KeyboardInterrupt):
            raise
        return _fail("interrupted")


def _obey(arguments: Sequence[str]) -> int:
    from xorjax.cli.arguments import parse  # and with it NumPy, once `run` has set the process up

    request = parse(arguments)
    if request is None:
        return exit_codes.SUCCESS
    with redirect_stdout(sys.stderr):  # stdout is for the report alone
        report = request.command(**request.options)
    print(json.dumps(report.value, allow_nan=False) if request.as_json else report.text, flush=True)
    report.then()
    return report.code


def _fail(message: str, code: int = exit_codes.FAILURE) -> int:
    print(f"xorjax: {message}", file=sys.stderr)
    return code
