import itertools
import struct

import av
import pytest
from hypothesis import given
from hypothesis import strategies as st

import xorjax
from tests.helpers import InPlace
from xorjax.export.slide import Slide
from xorjax.export.subtitles import Cue, chapter_list, cues

WORDS = st.text("abc.é漢", min_size=1, max_size=14) | st.text("xy", min_size=40, max_size=60)


@given(st.lists(WORDS, min_size=1, max_size=50).map(" ".join))
def test_a_cue_has_at_most_two_lines_of_42_and_nothing_is_lost(caption):
    found = cues([Slide("beat", caption=caption, frames=300)], 10)
    lines = [cue.text.split("\n") for cue in found]
    assert max(map(len, lines)) <= 2
    assert max(len(line) for pair in lines for line in pair) <= 42
    assert "".join("".join(cue.text for cue in found).split()) == caption.replace(" ", "")
    assert [cue.end for cue in found] == pytest.approx([cue.start for cue in found[1:]] + [30])


def test_two_lines_are_about_equally_long():
    (cue,) = cues([Slide("beat", caption="The plane cuts through the sheet, just so it does", frames=9)], 1)
    assert cue.text == "The plane cuts through the\nsheet, just so it does"


@given(st.lists(st.floats(0.2, 30), min_size=1, max_size=9))
def test_no_listed_chapter_is_under_ten_seconds_and_none_is_lost(lengths):
    times = list(itertools.accumulate(lengths, initial=0))
    chapters = [Cue(start, end, f"c{index}") for index, (start, end) in enumerate(itertools.pairwise(times))]
    listed = [line.split(" ", 1) for line in chapter_list(chapters).splitlines()]
    starts = [60 * int(time[:2]) + int(time[3:]) for time, _ in listed]
    assert starts[0] == 0
    assert len(starts) == 1 or min(end - start for start, end in itertools.pairwise([*starts, times[-1]])) >= 10
    assert " / ".join(title for _, title in listed) == " / ".join(chapter.text for chapter in chapters)


@pytest.mark.parametrize("no_captions", [False, True])
def test_the_track_is_on_only_where_it_repeats_no_caption_and_has_a_dark_box(tmp_path, no_captions):
    (tmp_path / "talk.toml").write_text('[[chapter]]\nscene = "boundary"\nsteps = 5\nbeats = "data"')
    clip = xorjax.lecture("talk.toml", executor=InPlace(), size="160x96", fps=2, theme="light", no_captions=no_captions)
    with av.open(str(clip.path)) as film:
        is_on = [bool(stream.disposition & stream.disposition.default) for stream in list(film.streams)[:2]]
        background = struct.unpack_from("4B", film.streams.subtitles[0].codec_context.extradata, 6)
    assert is_on == [True, no_captions]
    assert background[:3] == (0, 0, 0)
    assert background[3] > 180
