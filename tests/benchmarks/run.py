"""The benchmarks of docs/performance.md. Usage: make bench, or make bench ONLY="peers scenes"."""

import argparse
import importlib
import os
import sys
import tempfile
from pathlib import Path

SECTIONS = {
    "peers": "against_peers",
    "scenes": "rendering",
    "sizes": "sizes",
    "cores": "cores",
    "drafts": "rendering",
    "formats": "rendering",
    "interfaces": "rendering",
    "scale": "rendering",
    "seeds": "many",
    "lecture": "many",
    "explore": "exploring",
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
    parser.add_argument("--peers", type=Path, default=".venv/peers", help="the peers' own environment")
    arguments = parser.parse_args()
    os.environ["PEERS"] = str(arguments.peers.absolute())
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    sys.path.insert(0, str(Path(__file__).parents[2]))
    for name in arguments.sections or SECTIONS:
        print(f"\n## {name}\n", flush=True)
        with tempfile.TemporaryDirectory() as scratch:
            os.chdir(scratch)
            getattr(importlib.import_module(f"tests.benchmarks.{SECTIONS[name]}"), name)()
