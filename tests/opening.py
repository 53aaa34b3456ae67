"""Any file that xorjax writes, read back by a library that knows its format."""

import json
import tomllib

import numpy as np
import pptx
from PIL import PdfParser

from tests.helpers import decoded


def contents(path):
    """The file's frames, slides, pages, arrays, entries or words. Raises if it does not decode."""
    match path.suffix:
        case ".mp4" | ".webm" | ".mov" | ".gif" | ".png":
            return decoded(path)
        case ".pptx":
            return list(pptx.Presentation(path).slides)
        case ".pdf":
            with PdfParser.PdfParser(str(path)) as document:
                return document.pages
        case ".npz":
            with np.load(path) as arrays:
                return dict(arrays)
        case ".json":
            return json.loads(path.read_text("utf-8"))
        case ".toml":
            return tomllib.loads(path.read_text("utf-8"))
        case _:
            return path.read_text("utf-8").split()
