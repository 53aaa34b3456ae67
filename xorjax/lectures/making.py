"""Rendering a lecture."""

import hashlib
import json
import logging
import os
from collections.abc import Sequence
from concurrent.futures import Executor
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any

from xorjax.errors import InputError
from xorjax.export import subtitles
from xorjax.export.decks import Deck, write_deck
from xorjax.export.film import join
from xorjax.export.formats import DECKS, SUFFIXES
from xorjax.export.slide import Slide, file_name
from xorjax.export.subtitles import Cue
from xorjax.lectures import footage
from xorjax.lectures.plan import BUILT_IN, Part, Plan, plan
from xorjax.pipeline.clip import Clip
from xorjax.pipeline.workers import run_all
from xorjax.pipeline.writing import captions_of
from xorjax.recipe.options import check_names
from xorjax.recipe.output import LECTURE_LOOK
from xorjax.recipe.stored import VERSION
from xorjax.recipe.theme import build_theme, hex_code
from xorjax.story import voice
from xorjax.system.files import atomic_write
from xorjax.system.user_files import check_output, replacing, report_kept

log = logging.getLogger("xorjax")
OPTIONS = ["output", "format", "seed", *LECTURE_LOOK]


def lecture(
    file: str | os.PathLike[str] | None = None,
    *,
    chapters: Any = None,
    executor: Executor | None = None,
    **options: Any,
) -> Clip:
    """Render a lecture file, or the built-in lecture. The keywords override the file's."""
    check_names(options, OPTIONS)
    source = Path(str(file)).expanduser() if file else BUILT_IN
    planned = plan(source, {name: value for name, value in options.items() if value is not None}, chapters)
    output = planned.output
    if output.kind not in ("mp4", *DECKS):
        raise InputError(f"a lecture is written as mp4, {', '.join(DECKS)}, not as {output.kind}")
    paths = _destinations(planned, file_name(source.stem) if file else "lecture")
    for path in paths:
        check_output(path, planned.inputs)
    kept: list[Path] = []
    with atomic_write(paths[0], keep=False) as spare, ExitStack() as stack:
        if output.voice:
            silent = [replace(part, recipe=part.recipe.with_output(voice=None)) for part in planned.parts]
            script = _footage(silent, None, spare, executor) if voice.is_recorded(output.voice) else []
            voice.check_voice(output.voice, [slide for slides in script for slide in slides])
        filmed = _footage(planned.parts, output.clip_kind, spare, executor)
        slides = [slide for part in filmed for slide in part]
        scratch = [stack.enter_context(replacing(path, kept.append)) for path in paths]
        if output.kind in DECKS:
            deck = Deck(planned.title, slides, output.screen, hex_code(build_theme(output.theme).background))
            write_deck(output.kind, deck, scratch[0])
        else:
            fps = output.screen.fps
            lines = list(subtitles.cues(slides, fps))
            marks = _chapter_marks(planned.parts, filmed, fps)
            note = json.dumps({"xorjax": VERSION, "lecture": source.name if file else ""})
            join(slides, scratch[0], fps, note, lines, marks)
            texts = subtitles.to_srt(lines), subtitles.to_vtt(lines), subtitles.chapter_list(marks)
            for path, text in zip(scratch[1:], texts):
                path.write_text(text, "utf-8")
    for path in kept:
        report_kept(path)
    footage.forget_unused()
    return Clip(paths, captions_of(slides, planned.parts[0].recipe), kept=kept)


def _destinations(planned: Plan, name: str) -> list[Path]:
    output = planned.output
    path = Path(output.output or "")
    if output.folder is not None:
        key = hashlib.sha256("".join(part.recipe.fingerprint for part in planned.parts).encode()).hexdigest()
        path = output.folder / f"{name}-{key[:8]}{SUFFIXES[output.kind]}"
    if output.kind in DECKS:
        return [path]
    return [path, path.with_suffix(".srt"), path.with_suffix(".vtt"), path.with_name(f"{path.stem}-chapters.txt")]


def _footage(parts: Sequence[Part], kind: str | None, spare: Path, executor: Executor | None) -> list[list[Slide]]:
    folders = [footage.folder_for(part.recipe, kind, spare) for part in parts]
    found = list(map(footage.kept, folders))
    missing = [(part, folder) for part, folder, slides in zip(parts, folders, found) if slides is None]
    missing.sort(key=lambda job: (job[0].recipe.card is not None, -job[0].recipe.model.parameters))  # long jobs first
    if len(missing) < len(parts):
        log.warning(f"Reusing {len(parts) - len(missing)} of {len(parts)} parts.")
    results = run_all(footage.shoot, [(part.recipe, kind, folder) for part, folder in missing], executor, "lecture")
    for (part, _), result in zip(missing, results):
        if isinstance(result, Exception):  # the other parts are kept for next time
            raise InputError(f"{part.place}: {result}") if isinstance(result, InputError) else result
    filmed = [slides or footage.kept(folder) for slides, folder in zip(found, folders)]
    if None in filmed:
        raise OSError("the cache was cleared during the render")
    return [slides or [] for slides in filmed]


def _chapter_marks(parts: Sequence[Part], filmed: Sequence[Sequence[Slide]], fps: float) -> list[Cue]:
    marks: list[Cue] = []
    frame = 0
    for part, slides in zip(parts, filmed):
        start, frame = frame / fps, frame + sum(slide.frames for slide in slides)
        # YouTube drops a list with any chapter under ten seconds, so a short title card joins the first chapter.
        if part.starts and len(marks) == 1 and parts[0].chapter == 0 and start < 10:
            marks[0] = Cue(0, 0, part.starts)
        elif part.starts or not marks:
            marks.append(Cue(start, 0, part.starts or part.recipe.scene.name))
        marks[-1] = marks[-1]._replace(end=frame / fps)
    return marks
