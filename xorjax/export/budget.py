"""Ways to make a clip smaller, in the order of what shows least: colours, then rate, then size."""

from typing import NamedTuple

from xorjax.export.screen import Screen

SCALES = (5 / 6, 3 / 4, 2 / 3, 3 / 5, 1 / 2, 1 / 3, 1 / 4, 1 / 6, 1 / 8)
LEAST_SIDE = 270  # pixels; below this, the smallest text cannot be read
# Roughly how a file's size follows its width. Estimates only pick the next try; the file is measured.
SCALE_EXPONENT = 1.4
AIM = 0.97  # of the budget


class Limits(NamedTuple):
    """What a file is to stay within."""

    size: int  # bytes
    frames: int  # as Pillow counts them; it must have fewer


class Ladder(NamedTuple):
    """The steps by which one format gets smaller."""

    shares_by_coarseness: tuple[float, ...]  # roughly what each level leaves of a file's size
    rates: tuple[float, ...]  # the frames a second to try, falling
    rate_exponent: float = 0.55  # roughly how a file's size follows its rate
    unseen_levels: int = 3  # how many levels of coarseness show less than a lower rate does; the rest come after it

    def smaller(self, full: Screen, tried: Screen, excess: float, *, keep_size: bool) -> Screen | None:
        """The best screen that is likely to fit, or else the cheapest. None if nothing is cheaper than the last try.

        Args:
            full: The screen that was asked for.
            tried: That of the last try.
            excess: How many times the budget that try came to.
            keep_size: Whether the frame must keep its width and height.
        """
        shares = self._shares(full, keep_size)
        tried_share = shares.get(tried, 1)
        cheaper = [screen for screen, share in shares.items() if share < tried_share and screen.fps <= tried.fps]
        for screen in cheaper:
            if shares[screen] / tried_share * excess < AIM:
                return screen
        return cheaper[-1] if cheaper else None

    def slower(self, tried: Screen, excess: float) -> Screen | None:
        """The screen to try after `tried` gave `excess` times too many frames, if any rate is low enough."""
        for fps in self.rates:
            if fps < tried.fps / excess:
                return tried._replace(fps=fps)
        return None

    def _shares(self, full: Screen, keep_size: bool) -> dict[Screen, float]:
        """Ever cheaper screens, each with its likely share of the full file's size."""
        levels = range(len(self.shares_by_coarseness))
        rates = [fps for fps in self.rates if fps < full.fps]
        screens = [full._replace(coarseness=level) for level in levels[: self.unseen_levels]]
        screens += [screens[-1]._replace(fps=fps) for fps in rates]
        screens += [screens[-1]._replace(coarseness=level) for level in levels[self.unseen_levels :]]
        rungs = [
            (screen, self.shares_by_coarseness[screen.coarseness] * (screen.fps / full.fps) ** self.rate_exponent)
            for screen in screens
        ]
        if keep_size:
            return dict(rungs)

        slowest, share = rungs[-1]
        for scale in SCALES:
            width = _nearest_even(full.width * scale)
            height = _nearest_even(full.height * scale)
            if min(width, height) >= LEAST_SIDE:
                rungs.append((slowest._replace(width=width, height=height), share * scale**SCALE_EXPONENT))
        return dict(rungs)


def describe(screen: Screen, full: Screen) -> str:
    """What `screen` gives up of `full`, in words."""
    changes = []
    if screen.coarseness:
        changes.append("coarser colours")
    if screen.fps != full.fps:
        changes.append(f"{screen.fps:.3g} frames a second")
    if screen.size != full.size:
        changes.append(f"a frame of {screen.width}x{screen.height}")
    return ", ".join(changes)


def _nearest_even(value: float) -> int:
    return 2 * round(value / 2)
