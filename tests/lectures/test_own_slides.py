"""A lecturer's images, videos and formulas, read back from the film and the decks."""

import re
import tomllib
import wave
from fractions import Fraction
from pathlib import Path

import av
import numpy as np
import pptx
import pytest
import srt
import typst
from PIL import Image, ImageDraw

import xorjax
from tests.helpers import InPlace, cli_json, decoded
from xorjax import limits
from xorjax.decoding import own_sound
from xorjax.export.sound import RATE, read_sound
from xorjax.lectures.plan import plan
from xorjax.paint.formulas import set_formula
from xorjax.words.formula_lines import layouts
from xorjax.words.latex import latex
from xorjax.words.paging import paged

FPS = 5
RED = (220, 30, 30)
BLUE = (30, 30, 220)
PARAGRAPH = " ".join(f"Sentence {number} says a little more about {{$\\theta_1$}}, and ends." for number in range(7))
LOSS = (
    r"J = -\frac{1}{m}\sum_i \left[ y_i \log h(x_i) + (1-y_i) \log(1-h(x_i)) \right] + \frac{\lambda}{2m}\sum_j w_j^2"
)


def write(*tables):
    Path("talk.toml").write_text("".join(f"[[chapter]]\n{table}\n" for table in tables))
    return Path("talk.toml")


def film(*tables, **options):
    executor = InPlace()
    settings = {"size": "320x180", "fps": FPS, "output": "talk.mp4"} | options
    clip = xorjax.lecture(write(*tables), executor=executor, **settings)
    return clip, [recipe.part for recipe, *_ in executor.jobs if recipe.part != "bridge"]


def frames_of(*tables, **options):
    return np.array(decoded(film(*tables, **options)[0].path), int)


def where(frame, colour):
    """The rows and the columns that have this colour."""
    return np.nonzero(abs(frame - colour).max(-1) < 30)


def halves(size=(120, 60)):
    """Red on the left, and blue on the right."""
    picture = Image.new("RGB", size, BLUE)
    picture.paste(RED, (0, 0, size[0] // 2, size[1]))
    return picture


def write_video(name, pictures, times, sound=None, rotation=0, sound_from=0):
    with av.open(name, "w") as file:
        stream = file.add_stream("libx264", 25, {"crf": "8"}, width=pictures[0].width, height=pictures[0].height)
        stream.codec_context.time_base = Fraction(1, 1000)
        stream.set_display_rotation(rotation)
        track = None if sound is None else file.add_stream("flac", 22_050, layout="mono")
        for picture, time in zip(pictures, times):
            frame = av.VideoFrame.from_image(picture)
            frame.pts = round(1000 * time)
            file.mux(stream.encode(frame))
        file.mux(stream.encode())
        if track:
            samples = av.AudioFrame.from_ndarray(sound.astype("f4")[None], "fltp", "mono")
            samples.sample_rate = 22_050
            samples.pts = round(22_050 * sound_from)
            file.mux([*track.encode(samples), *track.encode()])


def tone(pitch, seconds, level):
    return level * np.sin(2 * np.pi * pitch * np.arange(round(22_050 * seconds)) / 22_050)


def record(name, seconds):
    Path("voice").mkdir(exist_ok=True)
    with wave.open(f"voice/{name}.wav", "wb") as file:
        file.setparams((1, 2, 22_050, 0, "NONE", ""))
        file.writeframes(tone(500, seconds, 9000).astype("<i2").tobytes())


def heard(path, pitch):
    """The tenths of a second in which this pitch sounds, as seconds, and its usual amplitude then."""
    sound = read_sound(path)
    tenths = sound[: len(sound) // 4800 * 4800].reshape(-1, 4800)
    levels = abs(np.fft.rfft(tenths))[:, pitch // 10] / 2400
    loud = np.flatnonzero(levels > 0.1)
    return loud / 10, np.median(levels[loud])


def test_a_slide_of_the_frames_shape_fills_it_and_any_other_is_whole():
    Image.new("RGB", (1600, 900), RED).save("wide.png")
    Image.new("RGB", (800, 600), RED).save("old.png")
    frames = frames_of('image = "wide.png"\nsay = "Look."\nduration = 2')
    assert len(frames) == 2 * FPS
    assert abs(frames - RED).max() < 8
    assert "Look." in Path("talk.srt").read_text()

    last = frames_of('image = "old.png"\nsay = "Look at this."\nheading = "Old"\nduration = 1')[-1]
    rows, columns = where(last, RED)
    assert np.ptp(columns) / np.ptp(rows) == pytest.approx(4 / 3, abs=0.03)
    assert len(rows) == (np.ptp(rows) + 1) * (np.ptp(columns) + 1)  # nothing covers it
    assert last[: rows.min()].min(-1).max() > 150 and last[rows.max() :].min(-1).max() > 120  # the words


@pytest.mark.parametrize("name", ["phone.jpg", "cmyk.jpg", "palette.gif", "drawing.svg", "deck.pdf"])
def test_any_picture_is_upright_and_in_its_own_colours(name):
    exif = Image.Exif()
    exif[0x0112] = 6
    halves().rotate(90, expand=True).save("phone.jpg", exif=exif)
    halves().convert("CMYK").save("cmyk.jpg")
    halves().save("palette.gif")
    shapes = f'<path d="M0 0h2v1H0z" fill="rgb{BLUE}"/><path d="M0 0h1v1H0z" fill="rgb{RED}"/>'
    Path("drawing.svg").write_text(f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 1">{shapes}</svg>')
    pages = b'#set page(width: 2cm, height: 1cm, margin: 0pt)\nx#pagebreak()#image("drawing.svg", width: 100%)'
    Path("deck.pdf").write_bytes(typst.compile(pages, root="."))
    (frame,) = frames_of(f'image = "{name}"\nduration = 0.2\n' + "page = 2" * name.endswith(".pdf"))
    assert abs(frame[90, 135] - RED).max() < 10
    assert abs(frame[90, 185] - BLUE).max() < 10


def test_deep_greys_and_transparent_ink_can_be_seen():
    Image.fromarray(np.full((60, 60), 128 * 257, np.uint16)).save("deep.png")
    assert abs(frames_of('image = "deep.png"\nduration = 0.2')[0, 90, 160] - 128).max() < 5
    for ink, is_plated in (("black", True), ("white", False)):
        picture = Image.new("RGBA", (300, 300))
        ImageDraw.Draw(picture).ellipse((30, 30, 270, 270), outline=ink, width=9)
        picture.save("ring.png")
        assert (frames_of('image = "ring.png"\nduration = 0.2')[0, 90, 160].min() > 240) == is_plated


def test_a_gif_repeats_at_its_own_pace_and_then_rests():
    red, blue = (Image.new("RGB", (64, 36), colour) for colour in (RED, BLUE))
    red.save("flip.gif", save_all=True, append_images=[blue], duration=[500, 900], loop=0)
    is_red = frames_of('image = "flip.gif"\nduration = 4')[:, 90, 160, 0] > 128
    assert "".join(".r"[each] for each in is_red.tolist()) == "rrr....rrr.........."


def test_a_turned_video_of_uneven_rate_keeps_its_time():
    times = [0, 0.1, 0.15, 1.1, 1.3, 2.3, 2.4]
    greys = [Image.new("RGB", (64, 48), (30 * index + 40,) * 3) for index in range(len(times))]
    for picture in greys:
        picture.paste(RED, (0, 0, 16, 48))
    write_video("phone.mp4", greys, times, rotation=-90)
    frames = frames_of('video = "phone.mp4"')
    shown = np.round((frames[:, 100, 160, 1] - 40) / 30)
    assert shown.tolist() == (np.searchsorted(times, np.arange(len(frames)) / FPS, "right") - 1).tolist()
    assert (shown[-FPS:] == 6).all()
    rows, columns = where(frames[0], RED)
    assert rows.max() < 90 and np.ptp(columns) > np.ptp(rows)  # its left side is now on top
    assert len(frames_of('video = "phone.mp4"\nduration = 1')) == FPS


def test_a_videos_sound_is_levelled_in_step_and_waits_for_the_narration(monkeypatch):
    monkeypatch.setattr(own_sound, "PIECE", 1)
    pictures = [Image.new("RGB", (64, 36), BLUE if index >= 10 else RED) for index in range(35)]
    write_video("loud.mkv", pictures, np.arange(35) / 10, tone(900, 2.5, 0.01), sound_from=1)
    write_video("mute.mkv", pictures, np.arange(35) / 10, tone(900, 3.5, 0))
    record("00-video-loud-say", 2)
    record("00-video-mute-say", 2)

    frames = frames_of('video = "loud.mkv"\nsay = "Listen."', voice="voice")
    spoken, voice_level = heard("talk.mp4", 500)
    own, own_level = heard("talk.mp4", 900)
    assert len(spoken) == pytest.approx(20, abs=1) and len(own) == pytest.approx(25, abs=1)
    assert spoken.max() < own.min()
    assert own_level == pytest.approx(voice_level, rel=0.12)
    assert own.min() == pytest.approx((frames[:, 90, 160, 2] > 128).argmax() / FPS, abs=0.21)
    steady = read_sound("talk.mp4")[round((own.min() + 0.3) * RATE) :][: 2 * RATE]
    assert abs(np.diff(steady)).max() < 0.15 * own_level  # no click between two pieces

    assert len(frames_of('video = "mute.mkv"\nsay = "Watch."', voice="voice")) == pytest.approx(4.5 * FPS, abs=1)
    record("00-video-mute-say", 8)
    assert len(frames_of('video = "mute.mkv"\nsay = "Watch."', voice="voice")) > 9 * FPS


def test_a_formula_is_written_line_by_line_within_a_portrait_frame():
    frames = frames_of(f"formula = '{LOSS}'", size="270x480")
    ink = frames[..., 0] > 110
    assert ink[0].sum() < 0.1 * ink[-1].sum()
    assert (ink[-FPS:] == ink[-1]).mean() > 0.999
    rows, columns = np.nonzero(ink[-1])
    assert columns.min() >= 12 and columns.max() <= 258 and np.ptp(rows) > 80
    first_seen = ink.argmax(0)[ink[-1]]
    assert np.corrcoef(first_seen, rows)[0, 1] > 0.8


def test_breaking_a_formula_or_a_paragraph_loses_nothing():
    random = np.random.default_rng(0)
    terms = ["x_1", r"\frac{a+b}{c}", r"\left[ p - q + r \right]", "(u + v)", r"e^{-z}", r"\sum_{i=1}^n w_i"]
    for _ in range(6):
        formula = "y = " + " + ".join(random.choice(terms, 9))
        readings = [re.sub(r"[\s;]", "", latex(layout.source).plain) for layout in layouts(formula)]
        assert len(readings) > 3 and len(set(readings)) == 1
        formula = set_formula(formula, "Inter", 900, 1200)
        assert formula.ink.width <= 902 and formula.size >= 50
    for most in random.integers(30, 200, 10):
        pages = paged(PARAGRAPH, lambda page, most=most: len(page) <= most)
        assert " ".join(pages) == PARAGRAPH
        assert all(len(page) <= most and page.count("{$") == page.count("$}") for page in pages)
        assert most < 70 or all(page.endswith(".") for page in pages)


def test_a_scenes_say_is_paged_and_is_its_one_recording():
    table = f"scene = 'xor'\nbeats = ['table', 'points']\nsay = '{PARAGRAPH}'"
    frames = frames_of(table + "\nduration = 6")
    cues = list(srt.parse(Path("talk.srt").read_text()))
    assert len(frames) == 6 * FPS and len(cues) > 1
    assert " ".join(cue.content for cue in cues).replace("\n", " ") == PARAGRAPH.replace(r"{$\theta_1$}", "θ₁")
    captions = frames[:, 158:]
    assert abs(captions[0] - captions[2]).max() < 40 < abs(captions[0] - captions[-1]).max()
    script = film(table, output="script.txt", fps=None)[0].path.read_text()
    assert re.findall(r"\S+\.wav", script) == ["00-xor-say.wav"]
    record("00-xor-say", 3)
    assert len(frames_of(table + "\nduration = 2", voice="voice")) == pytest.approx(4.3 * FPS, abs=1)
    assert len(heard("talk.mp4", 500)[0]) == pytest.approx(30, abs=1)


def test_every_deck_has_each_slide_and_only_a_changed_file_is_filmed_again():
    halves().save("lift.png")
    write_video("clip.mp4", [halves()] * 2, [0, 0.5])
    tables = ['image = "lift.png"\nsay = "One."', 'video = "clip.mp4"\nsay = "Two."', 'formula = "a"\nsay = "Three."']
    tables = [table + "\nduration = 1" for table in tables]
    slides = pptx.Presentation(film(*tables, output="talk.pptx")[0].path).slides
    assert [slide.notes_slide.notes_text_frame.text for slide in slides] == ["One.", "Two.", "Three."]
    page, filmed = film(*tables, output="talk.html")
    assert page.path.read_text().count("data:video/mp4") == 3 and not filmed
    assert film(*tables, output="talk.pdf", fps=None)[0].captions == ["One.", "Two.", "Three."]
    halves((60, 60)).save("lift.png")
    assert film(*tables)[1] == ["00-image-lift"]
    with pytest.raises(xorjax.InputError, match="would replace"):
        film(*tables, output="clip.mp4")


def test_a_chapters_words_lie_over_the_lectures_and_go_no_further(capsys):
    Path("own.toml").write_text(
        'language = "fr"\n[notation]\nw = "v"\n[lecture]\nHello = "Salut"\n"{$ a $}" = "{$ b $}"'
    )
    table = 'formula = "a"\nsay = "Hello"\nheading = "Top"\n'
    talk = write(table + 'captions = "own.toml"', table)
    planned = plan(talk, {"captions": {"language": "de", "lecture": {"Hello": "Hallo", "Top": "Oben"}}})
    recipes = [part.recipe for part in planned.parts]
    found = [(each.say, each.output.title, each.insert.formula, each.output.captions["language"]) for each in recipes]
    assert found == [("Salut", "Oben", "{$ b $}", "fr"), ("Hallo", "Oben", "{$ a $}", "de")]
    assert ["notation.w" in each.output.captions for each in recipes] == [True, False]
    assert Path("own.toml") in planned.inputs
    cli_json(capsys, "words", "talk.toml", "-o", "all.toml")
    assert list(tomllib.loads(Path("all.toml").read_text())["lecture"]) == ["Hello", "Top", "{$ a $}"]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ('image = "gone.png"', "no file"),
        ('image = "talk.toml"', "export it as PNG"),
        ('image = "cut.png"', "not a picture"),
        ('image = "huge.png"', "limit"),
        ('image = "one.pdf"\npage = 2', "page 2"),
        ('image = "cut.png"\npage = 2', "PDF"),
        ('video = "talk.toml"', "export it as MP4"),
        ('video = "cut.mkv"', "cut short"),
        ('video = "list.ffconcat"', "not a video"),
        ('video = "whole.mkv"\nformula = "a"', "both"),
        ('video = "whole.mkv"\nsteps = 3', "steps does not apply"),
        (r"formula = '\frac{a'", "not closed"),
        (r'formula = "\theta = 1"', "single quotes"),
        (f"formula = '{'x' * 400}'", "too small"),
        (f"formula = 'a'\nsay = '{'x' * 1501}'", "1,500"),
        ("formula = 'a'\ncaptions = 'gone.toml'", "no file"),
        ("say = 'Alone.'", "needs a scene"),
    ],
)
def test_a_mistake_is_placed_before_anything_renders(table, message, monkeypatch):
    monkeypatch.setattr(limits, "IMAGE_PIXELS", 10_000)
    halves((200, 60)).save("huge.png")
    halves().save("cut.png")
    Path("cut.png").write_bytes(Path("cut.png").read_bytes()[:80])
    halves().save("one.pdf")
    if "video" in table:
        noise = np.random.default_rng(0).integers(0, 255, (10, 32, 32, 3), np.uint8)
        write_video("whole.mkv", list(map(Image.fromarray, noise)), range(10))
        Path("cut.mkv").write_bytes(Path("whole.mkv").read_bytes()[:8000])
        Path("list.ffconcat").write_text("ffconcat version 1.0\nfile whole.mkv\n")
    with pytest.raises(xorjax.InputError, match=f"at line 3: .*{message}"):
        xorjax.lecture(write('title = "First"', table), executor="would fail if used")
