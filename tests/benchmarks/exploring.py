"""The explorer, timed inside Chromium from the event to the new picture."""

from statistics import median

from tests.benchmarks.measure import header, row
from tests.browsing import chromium, explorer

LATENCY = """async action => {
    const canvas = document.querySelector("canvas"), slider = document.querySelector("#sliders input"), times = [];
    for (let index = 0; index < 40; index++) {
        const drawn = new Promise(done => new MutationObserver(done).observe(canvas, { attributeFilter: ["data-picture"] }));
        const start = performance.now();
        if (action === "slider") {
            slider.value = index / 10 - 2;
            slider.dispatchEvent(new Event("input"));
        } else document.body.dispatchEvent(new KeyboardEvent("keydown", { key: action, bubbles: true }));
        await drawn;
        times.push(performance.now() - start);
        await new Promise(done => setTimeout(done, 30));
    }
    return times;
}"""
PLAYBACK = """async () => {
    const canvas = document.querySelector("canvas");
    let count = 0;
    new MutationObserver(() => count++).observe(canvas, { attributeFilter: ["data-picture"] });
    document.querySelector("#reset").click();
    document.querySelector("#play").click();
    await new Promise(done => setTimeout(done, 4000));
    document.querySelector("#play").click();
    return count / 4;
}"""


def explorer_page(browser, url):
    page = browser.new_page(viewport={"width": 1920, "height": 1080})
    page.goto(url)
    page.wait_for_selector("canvas[data-picture]")
    page.wait_for_timeout(500)
    return page


def explore():
    header("1920 × 1080 window", "Slider, ms", "Orbit, ms", "New seed, ms", "Playback, frames a second")
    with explorer() as url, chromium() as browser:
        for label, state in [
            ("A line", ""),
            ("A third feature", "features=x1,x2,x1*x2"),
            ("8 hidden units", "hidden=8"),
            ("The loss surface", "data=streaks&view=surface"),
        ]:
            page = explorer_page(browser, f"{url}#{state}")
            playback = page.evaluate(PLAYBACK)
            page.wait_for_timeout(500)  # for the last picture of the playback
            applies = {"slider": True, "ArrowLeft": "features" in state or "surface" in state, "]": True}
            row(
                label,
                *(round(median(page.evaluate(LATENCY, action))) if does else "" for action, does in applies.items()),
                round(playback),
            )
            page.close()
