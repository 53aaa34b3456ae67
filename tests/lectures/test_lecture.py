import html
import itertools
import os
import re
import tomllib
import wave
from pathlib import Path

import av
import numpy as np
import pytest
import srt
from PIL import Image, PdfParser

import xorjax
from tests.helpers import ROOT, InPlace, checked_beats, cli_json, decoded, layout_faults, psnr
from tests.tables import table
from xorjax import words
from xorjax.cli import main
from xorjax.export.sound import RATE, read_sound
from xorjax.lectures.plan import BUILT_IN, lecture_file, plan
from xorjax.recipe import catalogue
from xorjax.stage.renderer import Renderer
from xorjax.words.rewording import all_templates
from xorjax.words.speech import spoken

AWKWARD = '#1 costs $5 < 6 & "more" \\ *so* `x`'
STORED = ROOT / "tests/samples/lecture-format-1.toml"
SMALL = {"size": "320x180", "fps": 5}


@pytest.fixture
def talk():
    Path("course").mkdir()
    Image.new("RGB", (60, 30), (255, 0, 255)).save("course/logo.png")
    Path("course/points.csv").write_text("a,b,y\n0,0,no\n0,1,no\n1,0,no\n1,1,yes\n")
    Path("course/talk.toml").write_text(STORED.read_text())
    return Path("course/talk.toml")


def make(file, **options):
    """The lecture, and the scenes that had to be filmed for it."""
    executor = InPlace()
    clip = xorjax.lecture(file, executor=executor, **SMALL | options)
    return clip, [recipe.part for recipe, *_ in executor.jobs if recipe.part != "bridge" and not recipe.card]


def test_one_video_with_chapters_and_subtitles(talk):
    clip, _ = make(talk, output="talk.mp4")
    assert [file.name for file in clip.files] == ["talk.mp4", "talk.srt", "talk.vtt", "talk-chapters.txt"]
    cues = list(srt.parse(Path("talk.srt").read_text()))
    said = [*clip.captions, "Lines are straight.", "Features bend them."]
    assert " ".join(cue.content for cue in cues).split() == " ".join(said).split()
    assert AWKWARD in clip.captions
    assert AWKWARD in html.unescape(Path("talk.vtt").read_text())
    with av.open("talk.mp4") as film:
        chapters, codec = film.chapters(), film.streams.video[0].codec_context
        assert (codec.profile, codec.colorspace) == ("High", 1)
        track = [bytes(packet)[2:].decode() for packet in film.demux(subtitles=0) if packet.size > 2]
    assert track == [cue.content for cue in cues]
    frames = decoded("talk.mp4")
    assert [chapter["metadata"]["title"] for chapter in chapters] == ["A line", "The end"]
    assert chapters[-1]["end"] * chapters[-1]["time_base"] == pytest.approx(len(frames) / 5)
    start = round(chapters[1]["start"] * chapters[1]["time_base"] * 5)
    assert Path("talk-chapters.txt").read_text() == f"00:00 A line\n00:{start // 5:02} The end\n"
    assert (abs(frames[10].astype(int) - (255, 0, 255)).sum(2) < 30).sum() > 100  # the logo


def test_only_what_changed_is_rendered_again(talk):
    assert len(make(talk)[1]) == 2
    assert make(talk)[1] == make(talk, output="a.html")[1] == []
    talk.write_text(talk.read_text().replace("steps = 40", "steps = 41"))
    assert make(talk)[1] == ["01-boundary"]
    Path("course/points.csv").write_text("a,b,y\n0,0,no\n0,1,yes\n1,0,yes\n1,1,yes\n")
    assert make(talk)[1] == ["01-boundary"]
    assert sorted(make(talk, seed=3)[1]) == ["01-boundary", "01-lift"]
    for clip in Path(os.environ["XORJAX_CACHE"]).rglob("*-top.mp4"):
        clip.write_bytes(b"cut short")
    assert make(talk)[1] == ["01-lift"]
    assert make(talk, chapters="2")[0].captions == ["That is all."]


def test_a_failed_part_keeps_the_others_for_next_time(talk):
    good = talk.read_text()
    talk.write_text(good.replace("steps = 40", 'loss = "squared"\noptimizer = "sgd"\nlr = 99'))
    with pytest.raises(xorjax.InputError, match=r"line \d+: training diverged"):
        make(talk)
    talk.write_text(good)
    assert make(talk)[1] == ["01-boundary"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"lift"', '"lfit"', r"talk.toml, \[\[chapter\]\] at line 16: .*Did you mean 'lift'"),
        ("steps = 40", "stpes = 40", r"line 7: .*Did you mean 'steps'"),
        ('"top"', '"tpo"', "Did you mean 'top'"),
        ("steps = 40", "steps = -4", "line 7: --steps"),
        ("points.csv", "gone.csv", "line 7: there is no file"),
        ("lecturer", "lectruer", "Did you mean 'lecturer'"),
        ("logo.png", "points.csv", "not a picture"),
        ('"The end"', "The end", "line 22"),
        ("version = 1", "version = 2", "newer xorjax"),
    ],
)
def test_a_mistake_is_placed_before_anything_renders(talk, old, new, message):
    talk.write_text(talk.read_text().replace(old, new))
    with pytest.raises(xorjax.InputError, match=message):
        xorjax.lecture(talk, executor="would fail if used")


def test_a_windows_saved_file_is_the_same_lecture(talk):
    clean = [part.recipe.fingerprint for part in plan(talk, {}).parts]
    talk.write_bytes(talk.read_text().replace("scene", "Scene").replace("\n", "\r\n").encode("utf-8-sig"))
    assert [part.recipe.fingerprint for part in plan(talk, {}).parts] == clean


def test_init_writes_the_built_in_lecture_and_never_overwrites(capsys):
    assert cli_json(capsys, "lecture", "--init")["files"] == ["lecture.toml"]
    assert Path("lecture.toml").read_text() == BUILT_IN["xor"].read_text()
    assert main(["lecture", "--init"]) == 2


def test_a_built_in_lecture_goes_by_its_name_unless_a_file_has_that(capsys):
    assert cli_json(capsys, "lecture", "Learning", "--init")["files"] == ["lecture.toml"]
    assert Path("lecture.toml").read_text() == BUILT_IN["learning"].read_text()
    assert lecture_file(None) == lecture_file("xor") == BUILT_IN["xor"]
    with pytest.raises(xorjax.InputError, match="learning"):
        xorjax.lecture("lerning")
    Path("xor").touch()
    assert lecture_file("xor") == Path("xor")
    assert lecture_file(None) == BUILT_IN["xor"]


def planned_on_a_table(lecture, images=""):
    """Each scene and picture of a built-in lecture, once a table is named at its top."""
    table("imbalanced", rows=300).to_csv("own.csv", index=False)
    text = BUILT_IN[lecture].read_text().replace("fashion-mnist", str(images))
    Path("own.toml").write_text(f'data = "own.csv"\n{text}')
    return [recipe for part in plan(Path("own.toml"), {}).parts for recipe in part.recipes if not recipe.card]


def test_a_table_leaves_alone_the_scenes_of_which_a_card_says_how_they_end(idx_folder):
    recipes = planned_on_a_table("xor", idx_folder)
    on_the_table = {recipe.scene.name for recipe in recipes if recipe.model.data.columns}
    assert on_the_table == {"polynomial", "collapse", "hidden-units", "warp"}


def test_on_a_table_the_first_surface_owns_up_to_being_a_slice():
    _, first, *_ = planned_on_a_table("learning")
    beats = checked_beats("descent", data="own.csv", beats=first.output.beats, size="320x180")
    assert "slice" in [beat.name for beat in beats]


@pytest.mark.parametrize("lecture", BUILT_IN)
def test_a_built_in_lecture_lasts_eight_to_fifteen_minutes(lecture, idx_folder, monkeypatch):
    def checked(renderer, scene, name, last, mark=Renderer.mark):
        frames = mark(renderer, scene, name, last)
        assert name == "bridge" or not list(layout_faults(renderer.camera))
        return frames

    monkeypatch.setattr(Renderer, "mark", checked)
    quick = f'steps = 20\ndata = "{idx_folder}"'
    Path("own.toml").write_text(BUILT_IN[lecture].read_text().replace('data = "fashion-mnist"', quick))
    clip, _ = make("own.toml", size="640x360", fps=1)
    with av.open(str(clip.path)) as film:
        assert 8 * 60 < film.duration / av.time_base - len(clip.captions) < 15 * 60  # each beat repeats a frame
        assert min((chapter["end"] - chapter["start"]) * chapter["time_base"] for chapter in film.chapters()) >= 10


def test_recordings_stay_in_step_with_the_picture(talk):
    keys = re.findall(r"^(\S+)\.wav$", make(talk, output="script.txt", fps=None)[0].path.read_text(), re.MULTILINE)
    Path("voice").mkdir()
    with pytest.raises(xorjax.InputError, match=f"lacks {keys[0]}.wav and {len(keys) - 1} more"):
        make(talk, voice="voice")
    for index, key in enumerate(keys):
        with wave.open(f"voice/{key.upper()}.WAV", "wb") as file:
            file.setparams((1, 2, 22_050, 0, "NONE", ""))
            file.writeframes((9000 * np.cos(np.arange(22_050 * (1 + 2 * index) + 77) / 9)).astype("<i2").tobytes())
    clip, _ = make(talk, voice="voice", fps=29.97, size="160x96")
    sound, cues = read_sound(clip.path), list(srt.parse(clip.files[1].read_text()))
    loud = np.flatnonzero(abs(sound) > 0.1)
    onsets = loud[np.diff(loud, prepend=-RATE) > RATE // 4] / RATE
    starts = np.array([cue.start.total_seconds() for cue in cues])
    assert len(onsets) == len(keys)
    assert abs(onsets[:, None] - starts).min(1).max() < 0.005
    assert len(sound) / RATE == pytest.approx(len(decoded(clip.path)) / 29.97, abs=1 / 29.97)
    assert len(loud) / RATE > 0.7 * sum(1 + 2 * index for index in range(len(keys)))  # none was cut short


@pytest.mark.parametrize(("name", "searched"), [("xor", {"hidden-units", "warp"}), ("learning", {"backprop"})])
def test_an_ending_for_a_seed_reaches_the_scenes_of_one_network(name, searched):
    def seeds(**changes):
        return [(part.recipe.scene.name, part.recipe.experiment.seed) for part in plan(BUILT_IN[name], changes).parts]

    changed = [now for usual, now in zip(seeds(), seeds(seed="stuck"), strict=True) if now != usual]
    assert set(changed) == {(scene, "stuck") for scene in searched}


def test_piper_speaks_each_sentence_under_its_subtitle(piper):
    clip = xorjax.render("lift", beats="lift", voice=True, **SMALL)
    sound = read_sound(clip.path)
    with av.open(str(clip.path)) as film:
        cues = [
            (packet.pts * packet.time_base, packet.duration * packet.time_base)
            for packet in film.demux(subtitles=0)
            if packet.size > 2
        ]
    assert len(cues) == 4
    assert all(sound[int(start * RATE) : int((start + length) * RATE)].std() > 0.02 for start, length in cues)
    assert abs(sound[: RATE // 5]).max() < 0.01


def test_maths_is_spoken_as_words():
    said = spoken("Take x₁x₂ − max(0, x₁² + x₂¹⁰) for XOR, or not.", words.Words())
    assert said == "Take x 1 times x 2 minus the larger of 0, x 1 squared plus x 2 to the power 10 for ex or, or not."


def test_pdf_has_a_page_for_each_beat():
    clip = xorjax.render("convexity", output="handout.pdf", size="320x180")
    assert len(PdfParser.PdfParser(str(clip.path)).pages) == len(clip.captions) == 7


@pytest.mark.parametrize(
    ("title", "caption", "wrong"),
    [
        ("¿Dónde va la frontera?", "Tras {steps} pasos, los {points} puntos están bien.", "erróneo"),
        ("Đường biên học vị trí của nó", "Sau {steps} bước, cả {points} điểm đều đúng.", "sai"),
        (AWKWARD, AWKWARD + " {steps} {points}", "<b>"),
    ],
)
def test_words_can_be_translated_and_keep_their_numbers(capsys, title, caption, wrong):
    import tomli_w

    cli_json(capsys, "words", "-o", "words.toml")
    table = tomllib.loads(Path("words.toml").read_text())
    assert {key for key, _ in words.flatten(table)} >= set(all_templates())
    table["boundary"]["title"], table["common"]["labels"]["wrong"] = title, wrong
    table["common"]["result"]["perfect"]["caption"] = caption
    Path("words.toml").write_text(tomli_w.dumps(table))
    last = checked_beats("boundary", captions="words.toml")[-1]
    assert {title, wrong, caption.format(steps=600, points=200)} <= set(last.texts)


def test_a_lectures_own_text_is_translated_too(talk):
    clip, _ = make(talk, captions={"lecture": {"That is all.": "Eso es todo."}}, chapters="2")
    assert clip.captions == ["Eso es todo."]


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ({"boundary": {"titel": "x"}}, "boundary.title"),
        ({"boundary.data.caption": "{pionts}"}, "Did you mean 'points'"),
    ],
)
def test_mistakes_in_words(table, cause):
    with pytest.raises(xorjax.InputError, match=cause):
        xorjax.render("boundary", captions=table)


def test_every_variant_of_every_beat_has_a_caption_and_a_narration():
    keys = all_templates()
    for key in filter(lambda key: key.endswith(".caption"), keys):
        assert keys[key.removesuffix("caption") + "narration"]
    assert all(f"{name}.title" in keys for name in catalogue.SCENES)


def test_a_theme_file_sets_colours_and_font():
    Path("brand.toml").write_text('base = "light"\nbackground = "#fff0e0"\nfont = "Libertinus Serif"')
    own, light = (checked_beats("boundary", theme=theme, steps=5)[-1].pixels for theme in ("brand.toml", "light"))
    assert own[0, 0].tolist() == [255, 240, 224]
    assert ((own[:40].sum(2) < 300) != (light[:40].sum(2) < 300)).sum() > 200
    Path("brand.toml").write_text('font = "Libertinus Serf"')
    with pytest.raises(xorjax.InputError, match="Did you mean 'libertinus serif'"):
        checked_beats("boundary", theme="brand.toml")


def test_split_clips_follow_on_from_each_other():
    files = xorjax.render("boundary", split=True, output="out/part.mp4", **SMALL).files
    assert [file.name for file in files[:3]] == ["part-01-data.mp4", "part-01-data.png", "part-02-start.mp4"]
    assert sorted(files) == sorted(Path("out").iterdir())
    for poster, following in itertools.islice(zip(files[1::2], files[2::2]), 3):
        assert psnr(decoded(following)[0], Image.open(poster)) > 30
