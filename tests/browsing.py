"""Headless Chromium and Firefox, and an explorer for them to visit."""

import gc
import io
import shutil
import socket
import subprocess
import sys
from contextlib import contextmanager

import numpy as np
from PIL import Image
from playwright.sync_api import sync_playwright

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)


def firefox_program():
    return shutil.which("firefox-esr") or shutil.which("firefox")


@contextmanager
def firefox(folder):
    """Through Mozilla's own driver, since Playwright drives only its own build. Its profile goes in `folder`."""
    from marionette_driver.marionette import Marionette

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    driver = Marionette(bin=firefox_program(), port=port, headless=True, workspace=str(folder), gecko_log=str(folder))
    try:
        driver.start_session()
        yield driver
    finally:
        driver.cleanup()
        driver.instance = None  # so that its profile is tidied now, and not as Python exits
        gc.collect()


def press(driver, *keys):
    """In Firefox. Each key is a character, or a name such as ENTER."""
    from marionette_driver.keys import Keys

    driver.actions.sequence("key", "keyboard").send_keys([getattr(Keys, key, key) for key in keys]).perform()


def pixels_of(picture):
    return np.asarray(Image.open(io.BytesIO(picture)).convert("RGB"))


@contextmanager
def explorer(*arguments):
    command = [sys.executable, "-m", "xorjax", "explore", "--no-browser", "--port", "0", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.terminate()
