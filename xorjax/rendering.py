"""From a recipe to a file."""

import base64
import html
import mimetypes
from dataclasses import dataclass
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from xorjax.export import check_destination, open_sink
from xorjax.recipe import Recipe

if TYPE_CHECKING:
    from xorjax.export.sink import Sink
    from xorjax.stage.storyboard import Storyboard


@dataclass(frozen=True)
class Clip:
    """What a render wrote, and the captions it shows. In a notebook it plays inline."""

    files: list[Path]
    captions: list[str]

    @property
    def path(self) -> Path:
        return self.files[0]

    def __fspath__(self) -> str:
        return str(self.path)

    def _repr_html_(self) -> str:
        return "".join(map(_inline, self.files))


def _inline(path: Path) -> str:
    kind = mimetypes.guess_type(path)[0] or ""
    if not kind.startswith(("image/", "video/")) or path.suffix == ".mov":
        return f"<p><code>{html.escape(str(path))}</code></p>"
    source = f'src="data:{kind};base64,{base64.b64encode(path.read_bytes()).decode()}" style="max-width: 100%"'
    return f"<img {source}>" if kind.startswith("image/") else f"<video {source} controls loop></video>"


def render(scene: str, **options: Any) -> Clip:
    """Train and animate. The keywords are the experiment and output options, and `run`."""
    return produce(Recipe.build(scene, **options))


def produce(recipe: Recipe) -> Clip:
    path, output = recipe.destination, recipe.output
    check_destination(output.kind, path)
    _ = recipe.model  # bad data fails here, before the slow imports
    with open_sink(output.kind, path, output.screen) as sink:
        scene = perform(recipe, sink)
    return Clip([path], scene.captions)


def perform(recipe: Recipe, sink: "Sink") -> "Storyboard":
    """Play the recipe's scene into `sink`."""
    from xorjax.stage.settings import configured

    scene_class = resolve_name(recipe.scene.home)
    with configured(recipe.output.screen):
        scene = scene_class(recipe, sink)
        scene.render()
    return scene
