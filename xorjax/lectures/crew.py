"""Filming a lecture's parts in rounds: the scenes, then the cards that show their pictures, then the bridges."""

import logging
from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from xorjax.errors import InputError
from xorjax.export.footage import Borrowed, Footage, Keyframe
from xorjax.export.slide import Slide
from xorjax.lectures import footage
from xorjax.lectures.parts import Part
from xorjax.pipeline.workers import run_all
from xorjax.recipe import catalogue
from xorjax.recipe.recipe import Recipe

log = logging.getLogger("xorjax")


class Job(NamedTuple):
    """Something to film, with its place in the lecture file."""

    recipe: Recipe
    place: str


class Crew:
    """Films what the cache lacks.

    Args:
        executor: What runs the jobs.
        spare: A folder for what the cache cannot take, which lasts for this render.
    """

    def __init__(self, executor: Executor, spare: Path) -> None:
        self.executor = executor
        self.spare = spare

    def film(self, parts: Sequence[Part], kind: str | None, *, bridged: bool) -> list[list[Slide]]:
        """Each part's slides.

        Args:
            parts: In order.
            kind: The format of their clips, or None for posters alone.
            bridged: Whether each is to start with a bridge from the part before.
        """
        scenes = [Job(recipe, part.place) for part in parts for recipe in part.recipes if not recipe.card]
        filmed = dict(zip((job.recipe for job in scenes), self._round(scenes, kind, "scenes")))
        cards = _cards(parts, filmed)
        card_recipes = [part.recipe for part in parts if part.recipe.card]
        filmed |= zip(card_recipes, self._round(cards, kind, "cards"))

        in_order = [filmed[part.recipe] for part in parts]
        slides = [list(each.slides) for each in in_order]
        if bridged:
            bridges = [_bridge(part, *ends) for part, ends in zip(parts[1:], pairwise(in_order))]
            for following, bridge in zip(slides[1:], self._round(bridges, kind, "bridges")):
                following[:0] = bridge.slides
        return slides

    def _round(self, jobs: Sequence[Job], kind: str | None, label: str) -> list[Footage]:
        """The footage of each job. If one fails, the others are kept for next time."""
        folders = [footage.folder_for(job.recipe, kind, self.spare) for job in jobs]
        found = {folder: footage.load(folder) for folder in folders}
        missing = {folder: job for folder, job in zip(folders, jobs) if found[folder] is None}
        if len(missing) < len(found):
            log.warning(f"Reusing {len(found) - len(missing)} of {len(found)} {label}.")

        longest_first = sorted(missing, key=lambda folder: -missing[folder].recipe.model.parameters)
        calls = [(missing[folder].recipe, kind, folder) for folder in longest_first]
        for folder, result in zip(longest_first, run_all(footage.shoot, calls, self.executor, label)):
            if isinstance(result, InputError):
                raise InputError(f"{missing[folder].place}: {result}")
            if isinstance(result, Exception):
                raise result
        return [found[folder] or _just_filmed(folder) for folder in folders]


def _just_filmed(folder: Path) -> Footage:
    filmed = footage.load(folder)
    if filmed is None:
        raise OSError("the cache was cleared during the render")
    return filmed


def _cards(parts: Sequence[Part], filmed: dict[Recipe, Footage]) -> list[Job]:
    """Each card, with its own pictures, or else with the latest picture and the first one of its chapter."""
    scenes = [filmed[part.recipe] for part in parts if part.has_picture]
    # A title card has no picture before it, so it shows what the first scene comes to.
    latest: Keyframe | None = scenes[0].closing if scenes and parts[0].chapter == 0 else None
    # By chapter. Going backwards leaves the first of each.
    openings = {part.chapter: filmed[part.recipe].opening for part in reversed(parts) if part.has_picture}
    only_formulas = {part.chapter for part in parts if part.recipe.insert} - set(openings)
    jobs = []
    for part in parts:
        card = part.recipe.card
        if not card:
            latest = filmed[part.recipe].closing if part.has_picture else latest
            continue
        reels = [filmed[recipe] for recipe in part.pictures]
        if reels:
            borrowed = Borrowed(before=latest if card.is_list else None, reels=reels)
            latest = reels[-1].closing
        elif card.is_list or part.chapter in only_formulas:  # lines need the width, and an old picture would mislead
            borrowed = Borrowed()
        else:
            borrowed = Borrowed(latest, openings.get(part.chapter))
        jobs.append(Job(replace(part.recipe, borrowed=borrowed), part.place))
    return jobs


def _bridge(part: Part, before: Footage, after: Footage) -> Job:
    """What leads into `part`, whose footage is `after`."""
    output = part.recipe.output
    blank = Recipe.build(catalogue.BRIDGE, theme=output.theme, size=output.screen.size, fps=output.screen.fps)
    return Job(replace(blank, part="bridge", borrowed=Borrowed(before.closing, after.opening)), part.place)
