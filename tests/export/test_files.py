import errno
import os
from pathlib import Path

import av
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

import xorjax
from tests.benchmarks.measure import gif_frames, lossless, luma, video_lumas
from tests.helpers import all_frames, decoded, psnr
from xorjax.export import lzw, video
from xorjax.export.film import join
from xorjax.export.opening import open_sink
from xorjax.export.screen import Screen
from xorjax.export.sink import Patch
from xorjax.export.slide import Slide

CLIP = {"size": "640x360", "fps": 25, "duration": 2}


def write(kind, path, frames, fps=25):
    with open_sink(kind, Path(path), Screen(*frames[0].shape[1::-1], fps)) as sink:
        for frame in frames:
            sink.write([Patch(0, 0, np.dstack([frame, np.full(frame.shape[:2], 255, np.uint8)]))])


def test_mp4_plays_anywhere_and_matches_its_lossless_frames():
    path = xorjax.render("boundary", output="clip.mp4", **CLIP).path
    with av.open(str(path)) as file:
        codec = file.streams.video[0].codec_context
        assert (codec.name, codec.profile, codec.pix_fmt) == ("h264", "High", "yuv420p")
        assert (codec.colorspace, codec.color_primaries, codec.color_trc, codec.color_range) == (1, 1, 1, 1)
        assert file.duration == 2 * av.time_base
    assert path.read_bytes().index(b"moov") < path.read_bytes().index(b"mdat")
    frames = list(lossless(xorjax.render("boundary", format="frames", **CLIP).path))
    assert len(frames) == 50
    assert psnr(list(video_lumas(path)), [luma(frame) for frame in frames]) > 45


@pytest.mark.parametrize("kind", ["mp4", "webm", "mov"])
def test_video_colours_are_bt709(kind):
    write(kind, f"green.{kind}", [np.full((96, 96, 3), (0, 255, 0), np.uint8)] * 2)
    with av.open(f"green.{kind}") as file:
        planes = next(file.decode(video=0)).reformat(format="yuv444p").to_ndarray()
    assert planes[:, 40, 40] == pytest.approx([173, 42, 26], abs=2)  # BT.601 would give 145, 54, 34


@pytest.mark.parametrize("transparent", [False, True])
@pytest.mark.parametrize("kind", ["frames", "mov", "webm", "mp4"])
@settings(max_examples=6)
@given(
    st.lists(st.lists(st.tuples(*[st.integers(0, 5)] * 2, st.integers(0, 255)), max_size=2), min_size=1, max_size=12)
)
def test_patches_and_holds_decode_to_the_whole_frames(kind, transparent, changes):
    transparent &= kind != "mp4"
    frame, frames = np.full((98, 102, 4), 255, np.uint8), []
    with open_sink(kind, Path("clip"), Screen(102, 98, 25, transparent)) as sink:
        for index, squares in enumerate([[], *changes]):
            patches = [] if index else [Patch(0, 0, frame.copy())]
            for column, row, grey in squares:
                square = frame[16 * row :, 16 * column :][:32, :32]
                square[..., :3] = grey
                patches.append(Patch(16 * column, 16 * row, square.copy()))
            sink.write(patches)
            frames.append(frame[..., :3].copy())
    found = list(lossless("clip")) if kind == "frames" else decoded("clip")
    assert len(found) == len(frames)
    assert min(map(psnr, found, frames)) > (100 if kind == "frames" else 35)


def test_gif_loops_keeps_time_and_ends_on_a_hold():
    options = {"size": "480x270", "fps": 30, "duration": 4, "beats": "train,result"}
    path = xorjax.render("boundary", output="clip.gif", **options).path
    with av.open(str(path)) as file:
        delays = [packet.duration for packet in file.demux() if packet.size]
    assert (sum(delays), Image.open(path).info["loop"]) == (400, 0)
    assert min(delays) >= 2
    assert delays[-1] >= 40
    frames = all_frames("boundary", **options)
    assert psnr(list(gif_frames(path, 30)), frames) > 40
    assert psnr(decoded(path)[-1], frames[-1]) > 40


@settings(max_examples=15)
@given(st.integers(0, 999), st.integers(2, 200), st.sampled_from([1, 12.5, 24, 50, 60]))
def test_gif_survives_noise_and_any_rate(seed, colours, fps):
    rng = np.random.default_rng(seed)
    palette = rng.integers(0, 256, (colours, 3), np.uint8)
    frames = [palette[rng.integers(0, colours, (97, 131))] for _ in range(6)]
    write("gif", "noise.gif", frames, fps)
    with av.open("noise.gif") as file:
        assert abs(sum(packet.duration for packet in file.demux() if packet.size) - 600 / fps) <= 2
    worst = lzw.TOLERANCES[0] + 255 // lzw.EDGE_MASKING
    assert abs(decoded("noise.gif")[-1].astype(int) - frames[-1]).max() <= worst


@pytest.mark.parametrize("suffix", ["png", "webm", "mov"])
def test_transparency_has_clean_edges(suffix):
    timing = {} if suffix == "png" else {"duration": 0.5, "fps": 4}
    path = xorjax.render("boundary", output=f"clip.{suffix}", transparent=True, size="640x360", **timing).path
    with av.open(str(path)) as file:
        stream = file.streams.video[0]
        decoder = av.CodecContext.create("libvpx-vp9", "r") if suffix == "webm" else stream.codec_context
        frames = [frame for packet in file.demux(stream) for frame in decoder.decode(packet)]
    title = frames[-1].to_ndarray(format="rgba")[:42, :320]
    edges = title[(title[..., 3] > 60) & (title[..., 3] < 200)]
    assert title[0, 0, 3] <= (suffix == "webm")  # its alpha is lossy too
    assert np.median(edges[:, :3]) > 215  # the text's own colour, not darkened towards black


@pytest.mark.parametrize("failure", [KeyboardInterrupt(), OSError(errno.ENOSPC, "No space left on device")])
def test_a_failure_spares_the_existing_file(monkeypatch, failure):
    def fail_midway(sink, patches, write=video.Video.write):
        write(sink, patches)
        if sink.encoder.count == 30:
            raise failure

    monkeypatch.setattr(video.Video, "write", fail_midway)
    Path("clip.mp4").write_text("last year's")
    with pytest.raises(type(failure)):
        xorjax.render("boundary", output="clip.mp4", **CLIP)
    assert os.listdir() == ["clip.mp4"]
    assert Path("clip.mp4").read_text() == "last year's"


def test_frames_replace_only_frames():
    for duration in (1, 0.5):
        xorjax.render("boundary", format="frames", output="out", size="160x96", fps=10, duration=duration)
    assert len(os.listdir("out")) == 5
    Path("out/notes.txt").write_text("mine")
    with pytest.raises(xorjax.InputError, match=r"notes\.txt"):
        xorjax.render("boundary", format="frames", output="out")


def test_different_settings_never_share_a_name():
    changes = [{}, {"seed": 1}, {"lr": 0.1}, {"theme": "light"}, {"step": 3}, {"format": "sheet"}, {"data": "ring"}]
    paths = [xorjax.render("boundary", **{"format": "png", "size": "160x96"} | change).path for change in changes]
    assert len(set(paths)) == len(os.listdir("renders")) == len(changes)
    assert paths[1].name.startswith("boundary-seed1")


@pytest.mark.parametrize("lengths", [(1, 1, 2), (3, 17, 1, 8)])
def test_clips_of_any_length_join_with_each_frame_in_its_place(lengths):
    screen = Screen(96, 96, 30000 / 1001)
    greys = iter(range(20, 255, 8))
    slides = []
    for index, length in enumerate(lengths):
        with open_sink("mp4", Path(f"{index}.mp4"), screen) as sink:
            for _ in range(length):
                sink.write([Patch(0, 0, np.full((96, 96, 4), next(greys), np.uint8))])
        slides.append(Slide("clip", clip=f"{index}.mp4", frames=length))
    join(slides, Path("film.mp4"), screen.fps)
    with av.open("film.mp4") as film:
        frames = list(film.decode(video=0))
        assert film.duration / av.time_base == pytest.approx(sum(lengths) / screen.fps, abs=0.002)
    counted = np.arange(sum(lengths))
    assert [frame.time for frame in frames] == pytest.approx(counted / screen.fps)
    assert [frame.to_ndarray(format="rgb24").mean() for frame in frames] == pytest.approx(20 + 8 * counted, abs=3)
