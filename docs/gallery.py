"""Rebuilds docs/gallery.md and the pictures in renders/gallery/. Run it with `make gallery`."""

import itertools
import shlex
import tempfile
from pathlib import Path

from PIL import Image

import xorjax
from xorjax import words
from xorjax.recipe import catalogue
from xorjax.recipe.entry import Entry

ROOT = Path(__file__).parents[1]
PICTURES = ROOT / "renders/gallery"
README_PICTURE = PICTURES / "lift.gif"
PICTURE_SIZE = (800, 450)
INTRODUCTION = "# Gallery\n\nThe scenes in teaching order, with their defaults. `make gallery` rebuilds this page."
BEST_BEAT = {  # for the scenes that their last beat does not show best
    "xor": "boundary",
    "stuck": "result",
    "weight-space": "feasible",
    "lift": "cut",
    "features": "asymptotes",
    "polynomial": "result",
    "gates": "search",
    "linear-family": "losses",
    "collapse": "bend",
    "warp": "boundary",
    "fold": "cut",
    "images": "train",
    "hidden-units": "result",
    "approximate": "result",
    "seeds": "train",
    "compare": "result",
    "descent": "train",
    "backprop": "chain",
    "gradients": "fade",
    "overfit": "result",
    "depth": "layers",
}


def save_picture(scene: str) -> str:
    """Render the still of `scene` into the gallery's folder, and return its caption."""
    with tempfile.TemporaryDirectory() as folder:
        still = xorjax.render(scene, beats=BEST_BEAT.get(scene), format="png", output=folder)
        picture = Image.open(still.path).resize(PICTURE_SIZE, Image.Resampling.LANCZOS)
    picture.save(PICTURES / f"{scene}.webp", quality=90)
    return still.captions[-1]


def section(entry: Entry, caption: str) -> list[str]:
    """The paragraphs about `entry`, whose picture shows `caption`."""
    return [
        f"### {entry.name}",
        f"![{caption}](../renders/gallery/{entry.name}.webp)",
        f"{entry.summary}.",
        f"```sh\n{shlex.join(['xorjax', 'render', entry.name])}\n```",
        f"Beats: {', '.join(words.beat_names(entry.name))}. Panels: {', '.join(entry.panels)}.",
    ]


def main() -> None:
    PICTURES.mkdir(parents=True, exist_ok=True)
    README_PICTURE.unlink(missing_ok=True)  # or a checkout's copy would be kept beside the new one
    xorjax.render("lift", beats="lift,plane,train,result,cut", duration=24, max_size="8 MB", output=README_PICTURE)
    page = [INTRODUCTION]
    for group, entries in itertools.groupby(catalogue.SCENES.values(), lambda entry: entry.group):
        page.append(f"## {group}")
        for entry in entries:
            caption = save_picture(entry.name)
            page += section(entry, caption)
    (ROOT / "docs/gallery.md").write_text("\n\n".join(page) + "\n", "utf-8")


if __name__ == "__main__":
    main()
