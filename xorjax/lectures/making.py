"""Rendering a lecture."""

import hashlib
import json
import os
from collections.abc import Sequence
from concurrent.futures import Executor
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any

from xorjax.errors import InputError
from xorjax.export import subtitles
from xorjax.export.formats import CLIP_KIND, FORMATS
from xorjax.export.slide import Slide, file_name
from xorjax.export.subtitles import Cue
from xorjax.export.tracks import left_out, warn_of_left_out
from xorjax.lectures import footage
from xorjax.lectures.crew import Crew
from xorjax.lectures.parts import Part
from xorjax.lectures.plan import Plan, built_in_name, lecture_file, plan
from xorjax.pipeline.clip import Clip
from xorjax.pipeline.filming import assemble
from xorjax.pipeline.workers import own_workers
from xorjax.pipeline.writing import captions_of, english_in, sound_files
from xorjax.recipe.options import check_names
from xorjax.recipe.output import LECTURE_LOOK
from xorjax.recipe.stored import VERSION
from xorjax.story import voice
from xorjax.system.files import atomic_write
from xorjax.system.user_files import check_output, replacing, report_kept
from xorjax.words.latex import as_plain
from xorjax.words.rewording import warn_of_english

OPTIONS = ["output", "format", "seed", *LECTURE_LOOK]


def lecture(
    file: str | os.PathLike[str] | None = None,
    *,
    chapters: Any = None,
    executor: Executor | None = None,
    **options: Any,
) -> Clip:
    """Render many scenes as one video or deck. Parts that have not changed since the last time are reused.

    Args:
        file: A lecture file, or a built-in lecture: "xor", the default, or "learning".
        chapters: Only these, by number, range or scene, as in "1,3-4".
        executor: What films the parts. By default, a process on each core.
        **options: Over the file's: output, format, seed, theme, captions, voice, no_captions, quality, size and fps.
            A film with a voice leaves out the captions unless `no_captions` is False.

    Example:
        xorjax.lecture("week-3.toml", chapters="1-2", output="week-3.pptx")
    """
    check_names(options, OPTIONS)
    source = lecture_file(file)
    changes = {name: value for name, value in options.items() if value is not None}
    planned = plan(source, changes, chapters)
    _check_format(planned.output.kind)
    paths = _destinations(planned, file_name(source.stem) if file else "lecture")
    for path in paths:
        check_output(path, planned.inputs)
    built_in = built_in_name(file)
    metadata = json.dumps({"xorjax": VERSION, "lecture": "" if built_in else source.name, "built_in": built_in})

    kept: list[Path] = []
    with atomic_write(paths[0], keep=False) as spare, ExitStack() as stack:
        with ExitStack() as working:
            crew = Crew(executor or working.enter_context(own_workers(len(planned.parts))), spare)
            _check_voice(planned, crew)
            filmed = crew.film(planned.parts, planned.output.clip_kind, bridged=not planned.output.file_format.is_deck)
        slides = _all_slides(filmed)
        check_output(paths[0], sound_files(slides))
        scratch_paths = [stack.enter_context(replacing(path, kept.append)) for path in paths]
        _write(planned, filmed, scratch_paths, metadata)
    for path in kept:
        report_kept(path)
    lost = left_out(planned.output.kind, slides, has_subtitle_file=False)
    warn_of_left_out(planned.output.kind, lost)
    english = [*planned.english, *english_in(slides, planned.output)]
    warn_of_english(english)
    footage.forget_unused()
    return Clip(paths, captions_of(slides, planned.parts[0].recipe), kept=kept, left_out=lost, english=english)


def _check_format(kind: str) -> None:
    decks = [name for name, file_format in FORMATS.items() if file_format.is_deck]
    kinds = [CLIP_KIND, *decks]
    if kind not in kinds:
        raise InputError(f"a lecture is written as {', '.join(kinds)}, not as {kind}")


def _destinations(planned: Plan, name: str) -> list[Path]:
    """The deck; or the film, and then its .srt, its .vtt and its list of chapters."""
    output = planned.output
    if output.folder is None:
        path = Path(output.output or "")
    else:
        fingerprints = "".join(recipe.fingerprint for part in planned.parts for recipe in part.recipes)
        key = hashlib.sha256(fingerprints.encode()).hexdigest()
        path = output.folder / f"{name}-{key[:8]}{output.file_format.suffix}"
    if output.file_format.is_deck:
        return [path]
    return [path, path.with_suffix(".srt"), path.with_suffix(".vtt"), path.with_name(f"{path.stem}-chapters.txt")]


def _write(planned: Plan, filmed: Sequence[Sequence[Slide]], paths: Sequence[Path], metadata: str) -> None:
    """Write the files in the order that `_destinations` lists them."""
    path, *beside = paths
    fps = planned.output.screen.fps
    slides = _all_slides([_opening(part.starts, slides) for part, slides in zip(planned.parts, filmed)])
    marks = _chapter_marks(planned.parts, filmed, fps)
    assemble(slides, planned.output, path, planned.title, metadata, marks)
    if beside:
        srt, vtt, chapter_list = beside
        lines = subtitles.cues(slides, fps)
        srt.write_text(subtitles.to_srt(lines), "utf-8")
        vtt.write_text(subtitles.to_vtt(lines), "utf-8")
        chapter_list.write_text(subtitles.chapter_list(marks), "utf-8")


def _check_voice(planned: Plan, crew: Crew) -> None:
    """Refuse a voice that cannot speak it all. Which recordings are needed shows only by playing each part."""
    speaker = planned.output.voice
    if not speaker:
        return
    script = []
    if voice.is_recorded(speaker):
        script = _all_slides(crew.film(planned.parts, None, bridged=False))
    voice.check_voice(speaker, script)


def _all_slides(filmed: Sequence[Sequence[Slide]]) -> list[Slide]:
    return [slide for slides in filmed for slide in slides]


def _opening(chapter: str, slides: Sequence[Slide]) -> list[Slide]:
    """A part's `slides`, with the title of the `chapter` that it opens on the first that a deck shows."""
    first = next((slide for slide in slides if not slide.passing), None)
    return [replace(slide, chapter=chapter) if slide is first else slide for slide in slides]


def _chapter_marks(parts: Sequence[Part], filmed: Sequence[Sequence[Slide]], fps: float) -> list[Cue]:
    marks: list[Cue] = []
    frames = 0
    for part, slides in zip(parts, filmed):
        start = frames / fps
        frames += sum(slide.frames for slide in slides)
        end = frames / fps
        follows_short_title = len(marks) == 1 and parts[0].chapter == 0 and start < subtitles.SHORTEST_CHAPTER
        if part.starts and follows_short_title:  # which joins the first chapter
            marks[0] = Cue(0, end, part.starts)
        elif part.starts or not marks:
            marks.append(Cue(start, end, part.starts or _name_of(part)))
        else:
            marks[-1] = marks[-1]._replace(end=end)
    return marks


def _name_of(part: Part) -> str:
    """For a film that starts with no card."""
    heading = part.recipe.output.title if part.recipe.insert else None
    return as_plain(heading) if heading else part.recipe.scene.name
