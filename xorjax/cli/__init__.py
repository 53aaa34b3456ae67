"""Arguments in, exit codes out. Nothing heavy is imported until a command needs it."""

import gc
import json
import logging
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout

from xorjax.errors import InputError


def run() -> None:
    """The program: `main`, in a process that is ours to set up."""
    logging.basicConfig(format="%(message)s", level=logging.WARNING)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # unwind, so that no scratch file stays
    # JAX and Manim import a million long-lived objects, which the collector would walk again and again.
    gc.set_threshold(100_000, 20, 100)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its threads spin at start-up, and our matrices are small
    code = main()
    gc.freeze()
    sys.exit(code)


def main(arguments: Sequence[str] | None = None) -> int:
    from xorjax.cli.arguments import build_parser  # and with it NumPy, once `run` has set the process up

    try:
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
