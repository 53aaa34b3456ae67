"""The file that a Stage writes under the stock `manim` command."""

from collections.abc import Sequence
from contextlib import ExitStack

from manim.scene.scene_file_writer import SceneFileWriter

from xorjax.export.opening import check_destination, open_sink
from xorjax.export.screen import Screen
from xorjax.export.slide import Slide
from xorjax.export.tracks import add_tracks
from xorjax.system.user_files import replacing


class ManimFile:
    """Written by our own sinks, at the path that Manim would use.

    Args:
        writer: Manim's, which knows that path and the format.
        screen: What the frames are like.
        stack: Open for as long as the scene plays. If that fails, nothing is written.
    """

    def __init__(self, writer: SceneFileWriter, screen: Screen, stack: ExitStack) -> None:
        self.writer = writer
        self.screen = screen
        if writer.output_spec.is_image_sequence:
            self.kind = "frames"
            self.path = writer.image_sequence_directory
        else:
            self.kind = writer.output_spec.format.value
            self.path = writer.movie_file_path
        check_destination(self.kind, self.path)
        self._placing = stack.enter_context(ExitStack())
        self._scratch = self._placing.enter_context(replacing(self.path))
        self._encoding = self._placing.enter_context(ExitStack())
        self.sink = self._encoding.enter_context(open_sink(self.kind, self._scratch, screen))

    def finish(self, slides: Sequence[Slide]) -> None:
        """Complete the file with the sounds of `slides`, and put it in place."""
        self._encoding.close()
        add_tracks(self.kind, self._scratch, slides, self.screen.fps)
        self._placing.close()
        self.writer.print_file_ready_message(self.path)
        if self.writer.subcaptions:
            self.writer.write_subcaption_file()
