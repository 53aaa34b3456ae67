"""A validated request for a render. Every interface builds the same one."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from xorjax import words
from xorjax.errors import InputError, unknown
from xorjax.export.formats import SUFFIXES
from xorjax.model.loading import load
from xorjax.model.model import Model
from xorjax.model.needs import require
from xorjax.model.run import Run
from xorjax.recipe import catalogue
from xorjax.recipe.catalogue import Entry
from xorjax.recipe.experiment import Experiment, with_defaults
from xorjax.recipe.idle_options import warn_of_idle
from xorjax.recipe.options import check_names, flag_of
from xorjax.recipe.output import Output, look_files
from xorjax.recipe.variation import Variation
from xorjax.system.digests import digest_of
from xorjax.system.files import check_writable, digest

OPTIONS = [*Experiment.names(), *Output.names(), *Variation.names(), "run"]


class Card(NamedTuple):
    """What a lecture's card says. The title card has the number 0."""

    title: str
    say: str = ""
    byline: str = ""
    logo: str = ""
    number: int = 0
    total: int = 0
    lines: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Recipe:
    scene: Entry
    experiment: Experiment
    output: Output
    many: Variation = field(default_factory=Variation)
    run: Run | None = None  # one to show in place of training
    run_file: str | None = None
    tag: str = ""  # what tells it from the rest of its batch, besides the seed
    part: str = ""  # its name in a lecture
    card: Card | None = None
    given_training: tuple[str, ...] = ()  # the options about training that the user set
    look_files: tuple[str, ...] = ()  # where its theme and its words were read from

    @classmethod
    def build(cls, scene: str | Entry, defaults: Mapping[str, Any] | None = None, /, **options: Any) -> "Recipe":
        """`options` over `defaults`, which are the scene's own unless a stored recipe supplies them."""
        entry = scene if isinstance(scene, Entry) else catalogue.find(scene)
        check_names(options, OPTIONS)
        given = {name: value for name, value in options.items() if value is not None}
        asked = Variation.among(given)
        beside = bool(entry.together) and not entry.varies_throughout
        asked.check_against(given, beside=beside)
        varied = {asked.vary.option: asked.vary.values[0]} if asked.vary else {}
        for name in set(entry.refuses) & {name for name, value in (given | varied).items() if value is not False}:
            raise InputError(f"the {entry.name} scene cannot honour {flag_of(name)}")
        if "run" in given and (rest := [name for name in given if name not in (*Output.names(), "run")]):
            raise InputError(f"--run is already trained, so {flag_of(rest[0])} cannot apply")
        if defaults is None:
            varies_loss = asked.vary and asked.vary.option == "loss" and "squared" in asked.vary.values
            defaults = entry.defaults_for({"loss": "squared"} if varies_loss else given)
            if asked.seeds:  # which replace a default --vary
                defaults = {name: value for name, value in defaults.items() if name != "vary"}
        merged = with_defaults(given, defaults, also_given=varied)
        many = Variation.among(merged)
        if many.vary and many.vary.option in given and entry.varies_throughout:
            raise InputError(f"{many.vary.option} is what this scene varies; use --vary to change that")
        if not beside:
            merged |= varied
        if not isinstance(run := merged.get("run"), Run | str | os.PathLike | None):
            raise InputError("--run takes a Run or the path of a saved one")
        training = tuple(name for name in given if name not in (*Output.names(), "seed", "seeds"))
        run, file = (run, None) if isinstance(run, Run | None) else (load(run), os.fspath(run))
        recipe = cls(
            entry,
            Experiment.among(merged),
            Output.among(merged),
            many,
            run,
            file,
            given_training=training,
            look_files=look_files(merged),
        )
        # A scene that trains runs of its own may find a use for any option that it takes.
        as_given = not (entry.tells_of_training or entry.file)
        warn_of_idle([*given, *varied], [recipe.experiment, *recipe.experiments] if as_given else [], recipe.output)
        return recipe

    def __post_init__(self) -> None:
        choices = [("beat", self.output.beats, words.beat_names(self.scene.name))]
        for kind, chosen, known in [*choices, ("panel", self.output.panels, list(self.scene.panels))]:
            for name in chosen or ():
                if name not in known and not self.scene.file:
                    raise unknown(kind, name, known)
        steps = self.run.steps if self.run else max(experiment.steps for experiment in self.experiments)
        if not steps and self.scene.tells_of_training:
            raise InputError(f"the {self.scene.name} scene is about training, so it needs --steps above 0")
        if (self.output.step or 0) > steps:
            raise InputError(f"--step {self.output.step:,} is past the last step, {steps:,}")
        shown = {"seeds": self.shows_seeds and self.many.seeds, "vary": self.many.vary and self.many.vary.values}
        for name, (least, most) in self.scene.together.items():
            if (values := shown[name]) and not least <= len(values) <= most:
                raise InputError(f"--{name}: the {self.scene.name} scene shows {least} to {most}, not {len(values):,}")
        if isinstance(self.experiment.seed, str) and self.scene.tells_of_training:
            raise InputError(
                f"--seed {self.experiment.seed}: the {self.scene.name} scene has several runs; give a number"
            )
        if isinstance(self.experiment.seed, str) and self.many.vary:
            raise InputError(
                f"--seed {self.experiment.seed} needs one setting to search, but {self.many.vary.option} is varied"
            )

    @property
    def shows_seeds(self) -> bool:
        """A scene that compares can show one thing varied: given both, it is made once for each seed."""
        return "seeds" in self.scene.together and not (self.scene.varies_throughout and self.many.vary)

    @property
    def experiments(self) -> list[Experiment]:
        """One for each varied value."""
        vary = self.many.vary
        return (
            [replace(self.experiment, **{vary.option: value}) for value in vary.values] if vary else [self.experiment]
        )

    @property
    def is_batch(self) -> bool:
        return bool(
            (self.many.seeds and not self.shows_seeds) or (self.many.vary and "vary" not in self.scene.together)
        )

    def with_output(self, **changes: Any) -> "Recipe":
        changed = replace(self, output=replace(self.output, **changes))
        vars(changed).update({name: vars(self)[name] for name in ("model", "models") if name in vars(self)})
        return changed

    def check(self) -> None:
        """Refuse now whatever would fail after the slow imports and the training."""
        if self.output.folder is not None:
            check_writable(self.output.folder / "clip")
        for model, experiment in [] if self.run else zip(self.models, self.experiments):
            experiment.start(model, 0)
            experiment.check_work(model)
        _ = self.model

    @cached_property
    def model(self) -> Model:
        return self._fitting(self.run.model if self.run else self.experiment.model())

    @cached_property
    def models(self) -> list[Model]:
        return (
            [self._fitting(experiment.model()) for experiment in self.experiments] if self.many.vary else [self.model]
        )

    def _fitting(self, model: Model) -> Model:
        require(self.scene.needs, model, f"the {self.scene.name} scene")
        return model

    @property
    def seeds(self) -> list[int]:
        seed = self.run.settings.get("seed") if self.run else self.experiment.seed
        return list(self.many.seeds or [seed] * (type(seed) is int))  # type: ignore[list-item]

    @property
    def destination(self) -> Path:
        """The user's path, or a name that tells scene and seed and differs whenever the settings do."""
        if self.output.folder is None:
            return Path(self.output.output or "")
        parts = [self.scene.name, self.tag, f"seed{self.seeds[0]}" if self.seeds else "run", self.fingerprint[:8]]
        return self.output.folder / ("-".join(filter(None, parts)) + SUFFIXES[self.output.kind])

    @cached_property
    def fingerprint(self) -> str:
        look = self.output.settings() | {"output": None, "format": self.output.kind}
        if run := self.run:
            source: Any = [run.kept, run.weights, run.metrics, run.settings, run.diverged]
        else:
            source = self.experiment.settings() | {"data": None}
        shown = [self.model, *self.models] if self.many.vary else [self.model]
        models = [(m.expressions, m.hidden, m.activation, m.loss, m.scaled, m.data.contents) for m in shown]
        files = [digest(Path(name)) for name in (self.scene.file, self.card and self.card.logo) if name]
        look["captions"] = self.output.captions and words.own_share(
            self.output.captions, self.scene.name, self.scene.file
        )
        return digest_of([self.scene.name, look, source, self.seeds, self.many.vary, models, self.card, files])
