"""`python -m xorjax`."""

from xorjax.cli import run

if __name__ == "__main__":
    run()
