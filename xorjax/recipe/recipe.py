"""A validated request for a render. Every interface builds the same one."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from xorjax import words
from xorjax.errors import InputError, unknown
from xorjax.export.footage import Borrowed
from xorjax.model.loading import load
from xorjax.model.model import Model
from xorjax.model.needs import require
from xorjax.model.run import Run
from xorjax.recipe import catalogue
from xorjax.recipe.catalogue import SceneLike
from xorjax.recipe.entry import Entry
from xorjax.recipe.experiment import Experiment
from xorjax.recipe.idle_options import warn_of_idle
from xorjax.recipe.in_force import check_honoured, differences, options_in_force
from xorjax.recipe.inserts import Insert
from xorjax.recipe.options import check_names, without_none
from xorjax.recipe.output import Output, look_files
from xorjax.recipe.variation import Variation, Vary
from xorjax.system.digests import digest_of
from xorjax.system.files import check_writable, digest

OPTIONS = [*Experiment.names(), *Output.names(), *Variation.names(), "run"]
PICTURE = "picture"  # the `part` of a scene that plays on a lecture's card
FINGERPRINT_IN_NAME = 8  # hexadecimal digits


class Card(NamedTuple):
    """What a lecture's card says."""

    title: str
    say: str = ""  # its narration
    byline: str = ""
    logo: str = ""  # the path of a picture
    number: int = 0  # of its chapter, or 0 for the title card
    total: int = 0  # how many chapters there are
    lines: tuple[str, ...] = ()

    @property
    def is_list(self) -> bool:
        return bool(self.lines)


@dataclass(frozen=True, eq=False)
class Recipe:
    """All that decides one render, or a batch of them. Make one with `build`.

    Args:
        scene: What to show.
        experiment: What to train.
        output: How it looks, and where it goes.
        variation: The seeds, and the option to vary.
        changes: For each varied value, the options in which its experiment differs from `experiment`.
        run: A run to show in place of training.
        run_file: Where that run was read from.
        tag: What tells it from the rest of its batch, besides the seed.
        part: Its name in a lecture.
        card: What it says, if it is a lecture's card.
        insert: What it shows, if it is a lecturer's own image, video or formula.
        say: A lecturer's paragraph, which is all its narration and its caption.
        say_duration: The seconds for a scene under such a paragraph. Unlike --duration, it can go with a voice.
        borrowed: What it shows of other parts, if it is a lecture's card or bridge.
        steps_shown: The training step that each frame shows, if it is a run on a students' page.
        given_training: The names of the options about training that the user set.
        look_files: Where its theme and its words were read from.
    """

    scene: Entry
    experiment: Experiment
    output: Output
    variation: Variation = field(default_factory=Variation)
    changes: Sequence[Mapping[str, Any]] = ()
    run: Run | None = None
    run_file: str | None = None
    tag: str = ""
    part: str = ""
    card: Card | None = None
    insert: Insert | None = None
    say: str = ""
    say_duration: float | None = None
    borrowed: Borrowed = Borrowed()
    steps_shown: Sequence[float] = ()
    given_training: tuple[str, ...] = ()
    look_files: tuple[str, ...] = ()

    @classmethod
    def build(cls, scene: SceneLike | Entry, defaults: Mapping[str, Any] | None = None, /, **options: Any) -> "Recipe":
        """Check a request, and fill in what it leaves out.

        Args:
            scene: What `catalogue.find` takes, or gives.
            defaults: A stored recipe's options, which take the place of the scene's defaults.
            **options: Those that the user gave. None counts as not given.
        """
        entry = scene if isinstance(scene, Entry) else catalogue.find(scene)
        check_names(options, OPTIONS)
        given = without_none(options)
        asked = Variation.among(given)
        asked.check_against(given, beside=entry.varies_beside)
        varied = [asked.vary.option] if asked.vary else []
        check_honoured(entry, given, varied)

        main, each = options_in_force(entry, given, asked.vary, defaults)
        variation = Variation.among(main)
        if variation.vary and variation.vary.option in given and entry.varies_throughout:
            raise InputError(f"{variation.vary.option} is what this scene varies; use --vary to change that")
        experiment = Experiment.among(main)
        run, run_file = _read_run(main.get("run"))
        if run and (data := experiment.presented(run.data)) is not run.data:
            run = replace(run, model=replace(run.model, data=data))
        recipe = cls(
            scene=entry,
            experiment=experiment,
            output=Output.among(main),
            variation=variation,
            changes=[differences(main, one, variation.vary.option) for one in each] if variation.vary else (),
            run=run,
            run_file=run_file,
            given_training=tuple(name for name in given if name not in (*Output.names(), "seed", "seeds")),
            look_files=look_files(main),
        )
        recipe._warn_of_idle([*given, *varied])
        return recipe

    def _warn_of_idle(self, given: Sequence[str]) -> None:
        # A scene that trains runs of its own may find a use for any option that it takes.
        trains_its_own = self.scene.tells_of_training or self.scene.is_own
        experiments = [] if trains_its_own else [self.experiment, *self.experiments]
        warn_of_idle(given, experiments, self.output)

    def __post_init__(self) -> None:
        if not self.scene.is_own:  # whose beats and panels are known only once it plays
            _check_chosen("beat", self.output.beats, words.beat_names(self.scene.name))
            _check_chosen("panel", self.output.panels, self.scene.panels)
        self._check_steps()
        if self.output.file_format.gathers_runs:
            self._check_page()
        if self.variation.seeds and self.shows_seeds:
            self._check_count("seeds", len(self.variation.seeds))
        if self.variation.vary and "vary" in self.scene.shows_together:
            self._check_count("vary", len(self.variation.vary.values))
        if isinstance(self.experiment.seed, str):
            self._check_seed_search()

    @property
    def _most_steps(self) -> int:
        return self.run.steps if self.run else max(experiment.steps for experiment in self.experiments)

    def _check_steps(self) -> None:
        steps = self._most_steps
        if not steps and self.scene.tells_of_training:
            raise InputError(f"the {self.scene.name} scene is about training, so it needs --steps above 0")
        if (self.output.step or 0) > steps:
            raise InputError(f"--step {self.output.step:,} is past the last step, {steps:,}")

    def _check_page(self) -> None:
        if "beats" in self.scene.refuses:
            raise InputError(f"--format {self.output.kind} needs a Storyboard with a beat called train")
        if not self._most_steps:
            raise InputError(f"--format {self.output.kind} shows training, so it needs --steps above 0")

    def _check_count(self, option: str, count: int) -> None:
        least, most = self.scene.shows_together[option]
        if not least <= count <= most:
            raise InputError(f"--{option}: the {self.scene.name} scene shows {least} to {most}, not {count:,}")

    def _check_seed_search(self) -> None:
        ending = self.experiment.seed
        if self.scene.tells_of_training:
            raise InputError(f"--seed {ending}: the {self.scene.name} scene has several runs; give a number")
        if self.variation.vary:
            raise InputError(f"--seed {ending} needs one setting to search, but {self.variation.vary.option} is varied")

    @property
    def is_picture(self) -> bool:
        """Whether it plays beside the words of a lecture's card."""
        return self.part == PICTURE

    @property
    def shows_seeds(self) -> bool:
        """A scene that compares can show one thing varied: given both, it is made once for each seed."""
        return "seeds" in self.scene.shows_together and not (self.scene.varies_throughout and self.variation.vary)

    @property
    def experiments(self) -> list[Experiment]:
        """One for each varied value, or just the one."""
        return self.experiments_for(self.variation.vary) if self.variation.vary else [self.experiment]

    def experiments_for(self, vary: Vary) -> list[Experiment]:
        """One for each value of `vary`, which is the recipe's own, or one that the scene picks where it has none."""
        changes = self.changes if vary is self.variation.vary else vary.changes
        return [replace(self.experiment, **change) for change in changes]

    @property
    def is_batch(self) -> bool:
        """Whether it asks for runs that the scene does not show together, and so for a file of each."""
        if self.variation.seeds and not self.shows_seeds:
            return True
        return self.variation.vary is not None and "vary" not in self.scene.shows_together

    def with_output(self, **changes: Any) -> "Recipe":
        """With these `changes` to its output options. Data that has been read is not read again."""
        changed = replace(self, output=replace(self.output, **changes))
        for cached in ("model", "models"):
            if cached in vars(self):
                vars(changed)[cached] = vars(self)[cached]
        return changed

    def check(self) -> None:
        """Refuse now whatever would fail after the slow imports and the training."""
        if self.output.folder is not None:
            check_writable(self.output.folder / "clip")
        if self.run is None:
            for model, experiment in zip(self.models, self.experiments):
                experiment.start(model, 0)  # the given weights may not fit
                experiment.check_work(model)
        _ = self.model  # it may not suit the scene

    @cached_property
    def model(self) -> Model:
        """The model of the run or of the experiment, if the scene can show it."""
        return self._suited_to_scene(self.run.model if self.run else self.experiment.model())

    @cached_property
    def models(self) -> list[Model]:
        """The model of each of the `experiments`."""
        if not self.variation.vary:
            return [self.model]
        return [self._suited_to_scene(experiment.model()) for experiment in self.experiments]

    def _suited_to_scene(self, model: Model) -> Model:
        require(self.scene.needs, model, f"the {self.scene.name} scene")
        return model

    @property
    def seeds(self) -> list[int]:
        """The seeds that it asks for. There are none if a run had no seed, or if one is still to be searched for."""
        if self.variation.seeds:
            return list(self.variation.seeds)
        seed = self.run.settings.get("seed") if self.run else self.experiment.seed
        return [seed] if type(seed) is int else []

    @property
    def destination(self) -> Path:
        """The user's path, or a name that tells scene and seed and differs whenever the settings do."""
        if self.output.folder is None:
            return Path(self.output.output or "")
        seed = f"seed{self.seeds[0]}" if self.seeds else "run"
        parts = [self.scene.name, self.tag, seed, self.fingerprint[:FINGERPRINT_IN_NAME]]
        return self.output.folder / ("-".join(filter(None, parts)) + self.output.file_format.suffix)

    @property
    def shown_files(self) -> list[str]:
        """The user's scene, logo, image or video."""
        named = (self.scene.file, self.card and self.card.logo, self.insert and self.insert.file)
        return [name for name in named if name]

    @cached_property
    def fingerprint(self) -> str:
        """A digest of all that decides the picture. Files count by their contents, wherever they are."""
        look = self.output.settings() | {"output": None, "format": self.output.kind, "captions": self.output.captions}
        if self.output.captions:
            look["captions"] = words.for_scene(self.output.captions, self.scene.name, self.scene.is_own)
        if run := self.run:
            source: Any = [run.kept, run.weights, run.metrics, run.settings, run.diverged]
        else:
            source = self.experiment.settings() | {"data": None}
        shown = [self.model, *self.models] if self.variation.vary else [self.model]
        models = [
            (model.expressions, model.hidden, model.activation, model.loss, model.scaled, model.data.contents)
            for model in shown
        ]
        files = [digest(Path(name)) for name in self.shown_files]
        if self.insert or self.say:
            look["own"] = [self.say, self.say_duration, self.insert and self.insert._replace(file="")]
        return digest_of([self.scene.name, look, source, self.seeds, self.variation.vary, models, self.card, files])


def _read_run(value: Any) -> tuple[Run | None, str | None]:
    """The run that --run gives, and the file that it came from."""
    if isinstance(value, Run | None):
        return value, None
    if not isinstance(value, str | os.PathLike):
        raise InputError("--run takes a Run or the path of a saved one")
    return load(value), os.fspath(value)


def _check_chosen(kind: str, chosen: Sequence[str] | None, known: Sequence[str]) -> None:
    for name in chosen or ():
        if name not in known:
            raise unknown(kind, name, known)
