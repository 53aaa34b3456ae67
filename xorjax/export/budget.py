"""Ways to make a clip smaller, in the order of what shows least: colours, then rate, then size."""

from xorjax.export.screen import Screen

GIF_RATES = (20, 50 / 3, 12.5, 10)  # whole hundredths a frame
LEAST_SIDE = 270  # below this, the smallest text is no longer legible
# Roughly what each level of coarseness leaves of a file. These only pick the next try; the file is measured.
LEFT_BY_COARSENESS = {"gif": (1, 0.7, 0.52), "mp4": (1, 0.55, 0.32), "webm": (1, 0.6, 0.4)}


def smaller(kind: str, full: Screen, tried: Screen, excess: float, *, keep_size: bool) -> Screen | None:
    """The best screen that is likely to fit, given that `tried` came to `excess` times the budget."""
    rungs = dict(_ladder(kind, full, keep_size))
    share = rungs.get(tried, 1)
    lower = [screen for screen, left in rungs.items() if left < share and screen.fps <= tried.fps]
    return next((screen for screen in lower if rungs[screen] / share * excess < 0.97), lower[-1] if lower else None)


def slower(tried: Screen, excess: float) -> Screen | None:
    """For a GIF with `excess` times too many frames."""
    return next((tried._replace(fps=fps) for fps in GIF_RATES if fps < tried.fps / excess), None)


def _ladder(kind: str, full: Screen, keep_size: bool) -> list[tuple[Screen, float]]:
    """Ever cheaper screens, each with its likely share of the full file's size."""
    rungs = [(full._replace(coarseness=level), float(left)) for level, left in enumerate(LEFT_BY_COARSENESS[kind])]
    coarse, left = rungs[-1]
    for fps in GIF_RATES if kind == "gif" else (30, 20, 15):
        if fps < full.fps:
            rungs.append((coarse._replace(fps=fps), left * (fps / full.fps) ** 0.55))
    slow, left = rungs[-1]
    for scale in () if keep_size else (5 / 6, 3 / 4, 2 / 3, 3 / 5, 1 / 2, 1 / 3, 1 / 4, 1 / 6, 1 / 8):
        width, height = (2 * round(side * scale / 2) for side in full[:2])
        if min(width, height) >= LEAST_SIDE:
            rungs.append((slow._replace(width=width, height=height), left * scale**1.4))
    return rungs


def describe(screen: Screen, full: Screen) -> str:
    changes = [
        "coarser colours" * bool(screen.coarseness),
        f"{screen.fps:.3g} frames a second" * (screen.fps != full.fps),
        f"a frame of {screen.width}x{screen.height}" * (screen[:2] != full[:2]),
    ]
    return ", ".join(filter(None, changes))
