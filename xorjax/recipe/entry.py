"""All that can be known of a scene without importing Manim, and which of its defaults suit a user's options."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from xorjax.model import needs
from xorjax.model.losses import LOSSES
from xorjax.model.needs import Need
from xorjax.model.optimizers import OPTIMIZERS
from xorjax.recipe.defaults import with_defaults
from xorjax.recipe.experiment import Experiment
from xorjax.recipe.input_count import count_inputs


@dataclass(frozen=True)
class Entry:
    """What is known of a scene before it is played.

    Args:
        name: As it is typed. For a user's own scene, the name of its class.
        group: Its heading in `xorjax list`.
        summary: Its line there.
        panels: The names that --panels may choose from.
        defaults: Its own values for options, which the user's override.
        needs: What the model must be like for it to be shown.
        refuses: The options that its story cannot honour.
        shows_together: For "seeds" and "vary", the fewest and the most runs that it shows at once. Without such a key,
            that option writes a file for each run.
        may_vary: For a scene whose runs all share one picture of the loss, the only options in which they may differ.
        two_input_defaults: The names of the defaults that give way unless the data has two inputs.
        linear_for_one_input: Whether its hidden layers give way for data of one input, unless --activation is given.
        file: The path of a user's own scene, if it was given as a file.
        scene_class: A user's own scene, if it was given as a class.
    """

    name: str
    group: str
    summary: str
    panels: tuple[str, ...]
    defaults: dict[str, Any] = field(default_factory=dict)
    needs: tuple[Need, ...] = (needs.PLANE,)
    refuses: tuple[str, ...] = ()
    shows_together: dict[str, tuple[int, int]] = field(default_factory=dict)
    may_vary: tuple[str, ...] = ()
    two_input_defaults: tuple[str, ...] = ()
    linear_for_one_input: bool = False
    file: str = ""
    scene_class: type | None = None

    @property
    def is_own(self) -> bool:
        """Whether it is a user's own scene. That may read anything, so it is never skipped, cached or stored."""
        return bool(self.file) or self.scene_class is not None

    @property
    def varies_throughout(self) -> bool:
        """Whether the scene is nothing but a comparison."""
        return "vary" in self.defaults

    @property
    def varies_beside(self) -> bool:
        """Whether it shows the varied runs beside a main one, in which the varied option has a value of its own."""
        return bool(self.shows_together) and not self.varies_throughout and not self.may_vary

    @property
    def tells_of_training(self) -> bool:
        """Scenes that train runs of their own speak of that throughout, so they need at least one step."""
        return "run" in self.refuses and not self.shows_together

    def options_for(self, given: Mapping[str, Any], also_given: Iterable[str] = ()) -> dict[str, Any]:
        """The user's options over those of its defaults that still suit them.

        Args:
            given: The options that the user set.
            also_given: The names of options that count as replaced too.
        """
        defaults = dict(self.defaults)
        if self.two_input_defaults and count_inputs(with_defaults(given, defaults)) not in (None, 2):
            defaults = {name: value for name, value in defaults.items() if name not in self.two_input_defaults}
        may_be_linear = self.linear_for_one_input and not {"hidden", "activation", "run"} & {*given, *also_given}
        if may_be_linear and count_inputs(with_defaults(given, defaults)) == 1:
            defaults.pop("hidden", None)
        if "seeds" in given:  # they are compared in place of what it would vary
            defaults.pop("vary", None)
        if "loss" in given and self._rate_could_diverge_on(given["loss"]):
            defaults.pop("lr", None)
        return with_defaults(given, defaults, also_given)

    def _rate_could_diverge_on(self, loss: Any) -> bool:
        """Whether its rate was chosen for another loss, and `loss` sets a limit to the rate of its optimiser."""
        own = Experiment.among({name: self.defaults.get(name) for name in ("loss", "optimizer")})
        asked = replace(own, loss=loss)
        if asked.loss == own.loss or not isinstance(own.optimizer, str):
            return False
        return LOSSES[asked.loss].curvature is not None and OPTIMIZERS[own.optimizer].stable_below is not None

    @property
    def import_path(self) -> str:
        """Its module or file, and its class."""
        if self.file:
            return f"{self.file}:{self.name}"
        if self.scene_class is not None:
            return f"{self.scene_class.__module__}:{self.scene_class.__qualname__}"
        module = self.name.replace("-", "_")
        class_name = self.name.title().replace("-", "")
        return f"xorjax.scenes.{module}:{class_name}"
