"""Rebuilds docs/gallery.md and the pictures in renders/gallery/. Run it with `make gallery`."""

import itertools
import shlex
import tempfile
from pathlib import Path

from PIL import Image

import xorjax
from xorjax import words
from xorjax.recipe import catalogue

ROOT = Path(__file__).parents[1]
PICTURES = ROOT / "renders/gallery"
BEST_BEAT = {
    "xor": "boundary",
    "stuck": "result",
    "weight-space": "feasible",
    "lift": "cut",
    "features": "asymptotes",
    "polynomial": "result",
    "gates": "search",
    "linear-family": "losses",
    "collapse": "numbers",
    "hidden-units": "result",
    "approximate": "result",
    "seeds": "result",
    "compare": "result",
}


def main():
    PICTURES.mkdir(parents=True, exist_ok=True)
    xorjax.render("lift", beats="lift,plane,train,result,cut", output=PICTURES / "lift.gif")
    page = ["# Gallery\n\nThe scenes in teaching order, with their defaults. `make gallery` rebuilds this page."]
    for group, entries in itertools.groupby(catalogue.SCENES.values(), lambda entry: entry.group):
        page.append(f"## {group}")
        for entry in entries:
            with tempfile.TemporaryDirectory() as folder:
                still = xorjax.render(entry.name, beats=BEST_BEAT.get(entry.name), format="png", output=folder)
                Image.open(still.path).resize((800, 450), Image.Resampling.LANCZOS).save(
                    PICTURES / f"{entry.name}.webp", quality=90
                )
            page += [
                f"### {entry.name}",
                f"![{still.captions[-1]}](../renders/gallery/{entry.name}.webp)",
                f"{entry.summary}.",
                f"```sh\n{shlex.join(['xorjax', 'render', entry.name])}\n```",
                f"Beats: {', '.join(words.beat_names(entry.name))}. Panels: {', '.join(entry.panels)}.",
            ]
    (ROOT / "docs/gallery.md").write_text("\n\n".join(page) + "\n", "utf-8")


if __name__ == "__main__":
    main()
