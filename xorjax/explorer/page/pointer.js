// The mouse and fingers on the picture. An unseen element lies over each region that answers to them.

import { orbit, pauseAndAct, zoomBy } from "./actions.js";
import { $, all } from "./dom.js";
import { onAnswer, settle } from "./pictures.js";

const DEGREES_PER_PIXEL = 0.35;
const WHEEL_PIXELS = 800;  // of scrolling, to zoom by a factor of e
const PINCH_PIXELS = 100;  // likewise for a pinch on a touchpad, which comes as scrolling with Ctrl

const stage = $("#stage");
const pointers = new Map();  // where each one that is down was last seen
let held = null;  // the name of the region in which the drag began

const placeOf = event => ({ x: event.clientX, y: event.clientY });
const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

function inShares({ x, y }) {
  const { left, top, width, height } = stage.getBoundingClientRect();
  return [(x - left) / width, (y - top) / height];
}

function press(event) {
  if (!pointers.size) held = event.target.dataset.region;
  if (!held || event.button !== 0) return;
  pointers.set(event.pointerId, placeOf(event));
  stage.setPointerCapture(event.pointerId);
  if (held !== "space") move(event);
}

function move(event) {
  const before = pointers.get(event.pointerId);
  if (!before) return;
  const now = placeOf(event);
  pointers.set(event.pointerId, now);
  const other = [...pointers.values()].find(place => place !== now);
  if (held !== "space") {
    if (!other) pauseAndAct([held, ...inShares(now)]);
  } else if (other) {
    zoomBy(distance(now, other) / distance(before, other) || 1);
  } else {
    orbit(DEGREES_PER_PIXEL * (now.x - before.x), DEGREES_PER_PIXEL * (now.y - before.y));
  }
}

function release(event) {
  if (pointers.delete(event.pointerId)) settle();
}

stage.addEventListener("pointerdown", press);
stage.addEventListener("pointermove", move);
stage.addEventListener("pointerup", release);
stage.addEventListener("pointercancel", release);
stage.addEventListener("click", event => {
  if (!event.target.closest("#error")) $("canvas").focus({ preventScroll: true });
});
$("[data-region=space]").addEventListener("wheel", event => {
  event.preventDefault();
  zoomBy(Math.exp(-event.deltaY / (event.ctrlKey ? PINCH_PIXELS : WHEEL_PIXELS)));
}, { passive: false });

onAnswer(({ regions }) => {
  for (const element of all("[data-region]")) {
    const shares = regions[element.dataset.region];
    element.hidden = !shares;
    const [left, top, width, height] = (shares ?? []).map(share => `${100 * share}%`);
    if (shares) Object.assign(element.style, { left, top, width, height });
  }
});
