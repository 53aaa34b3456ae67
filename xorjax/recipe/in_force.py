"""Which of a user's options a scene honours, and what each of its runs is then given."""

from collections.abc import Mapping, Sequence
from typing import Any

from xorjax.errors import InputError
from xorjax.recipe.defaults import with_defaults
from xorjax.recipe.entry import Entry
from xorjax.recipe.expansion import expand
from xorjax.recipe.experiment import PICTURE_OPTIONS, Experiment
from xorjax.recipe.options import flag_of
from xorjax.recipe.output import Output
from xorjax.recipe.variation import Variation, Vary


def check_honoured(scene: Entry, given: Mapping[str, Any], varied: Sequence[str]) -> None:
    """Refuse options, `given` or `varied`, that the `scene` or a run that is already trained could not honour."""
    in_use = [name for name, value in given.items() if value is not False]
    for name in (*in_use, *varied):
        if name in scene.refuses:
            raise InputError(f"the {scene.name} scene cannot honour {flag_of(name)}")
    if scene.may_vary and varied:
        _check_varied(scene, given, *varied)
    if "run" in given:
        for name in given:
            if name not in (*Output.names(), *PICTURE_OPTIONS, "run"):
                raise InputError(f"--run is already trained, so {flag_of(name)} cannot apply")


def _check_varied(scene: Entry, given: Mapping[str, Any], varied: str) -> None:
    """Refuse runs that could not share the scene's one picture of the loss."""
    if varied not in scene.may_vary:
        allowed = ", ".join(flag_of(name).removeprefix("--") for name in scene.may_vary)
        raise InputError(f"{flag_of(varied)} changes the {scene.name} scene's one surface; vary one of {allowed}")
    if "seeds" in given:
        raise InputError(f"the {scene.name} scene compares either --seeds or --vary, not both")


def options_in_force(
    scene: Entry, given: Mapping[str, Any], vary: Vary | None, stored: Mapping[str, Any] | None
) -> tuple[dict[str, Any], list[dict[str, Any]]]:
    """The options of the main run, and those for each varied value.

    Args:
        scene: Supplies the defaults, unless there are `stored` ones.
        given: The options that the user set.
        vary: What the user varies. Without it, the defaults may vary something.
        stored: A stored recipe's options. All values share them, since it can hold only one set.
    """
    varied = [vary.option] if vary else []
    shared = scene.options_for(given, varied) if stored is None else with_defaults(given, stored, varied)
    shared_vary = Variation.among(shared).vary
    each = expand(given, vary, scene) if vary and stored is None else expand(shared, shared_vary)
    main = each[0] if vary and not scene.varies_beside else shared
    return main, each


def differences(main: Mapping[str, Any], other: Mapping[str, Any], varied: str) -> dict[str, Any]:
    """The changes from `main` to `other`: the `varied` option, and the defaults that only one of them keeps."""
    names = [name for name in Experiment.names() if name == varied or (name in main) != (name in other)]
    return {name: other.get(name) for name in names}
