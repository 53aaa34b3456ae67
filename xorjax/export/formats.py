"""The output formats."""

FOLDERS = ("frames", "beamer")
VIDEOS = ("mp4", "webm", "mov")
DECKS = ("pptx", "html", "pdf", "script")
SUFFIXES = {kind: f".{kind}" for kind in (*VIDEOS, "gif", "png", *DECKS)} | {"script": ".txt", "sheet": ".png"}
SUFFIXES |= dict.fromkeys(FOLDERS, "")
MOVING = (*VIDEOS, "gif", *FOLDERS, "pptx", "html")
