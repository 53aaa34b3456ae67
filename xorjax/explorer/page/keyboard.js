// The keys.

import { changeSeedBy, goToStep, lookFrom, orbit, stepBy, zoomBy } from "./actions.js";
import { $ } from "./dom.js";
import { isPlaying, setPlaying } from "./pictures.js";

const DEGREES_PER_KEY = 5;
const ZOOM_PER_KEY = 1.1;
const KEYS = {
  " ": () => setPlaying(!isPlaying()),
  ".": () => stepBy(1),
  ",": () => stepBy(-1),
  "r": () => goToStep(0),
  "[": () => changeSeedBy(-1),
  "]": () => changeSeedBy(1),
  "e": () => lookFrom("edge-on"),
  "t": () => lookFrom("top"),
  "0": () => lookFrom("home"),
  "arrowleft": () => orbit(-DEGREES_PER_KEY, 0),
  "arrowright": () => orbit(DEGREES_PER_KEY, 0),
  "arrowup": () => orbit(0, DEGREES_PER_KEY),
  "arrowdown": () => orbit(0, -DEGREES_PER_KEY),
  "+": () => zoomBy(ZOOM_PER_KEY),
  "=": () => zoomBy(ZOOM_PER_KEY),
  "-": () => zoomBy(1 / ZOOM_PER_KEY),
};
// For a layout, such as Greek or Russian, that has letters of its own in these places.
const BY_PLACE = { KeyR: "r", KeyE: "e", KeyT: "t", BracketLeft: "[", BracketRight: "]", Comma: ",", Period: "." };
const FOREIGN_LETTER = /^[^\x00-\x7f]$/;

let focusCameByTab = false;

function keyOf(event) {
  const key = event.key?.toLowerCase();  // picking a suggestion sends an event without one
  return FOREIGN_LETTER.test(key) ? BY_PLACE[event.code] : key;
}

// Many layouts need AltGr for a bracket. Windows reports that as Ctrl and Alt, and a Mac as Alt.
function isBrowserShortcut(event) {
  const typesBracket = event.altKey && ["[", "]"].includes(event.key);
  return event.metaKey || ((event.ctrlKey || event.altKey) && !typesBracket);
}

// Whether the control that has the focus has a use of its own for this key.
// Space presses a button only for someone who came to it by keyboard, and not again after a click.
function usesKey(control, key) {
  if (control.matches("input:not([type=range])")) return true;
  if (key === " ") return focusCameByTab && control.matches("button, select, summary");
  return key.startsWith("arrow") && control.matches("input, select");
}

addEventListener("pointerdown", () => (focusCameByTab = false));
addEventListener("keydown", event => {
  const key = keyOf(event);
  if (key === "tab") focusCameByTab = true;
  if (!Object.hasOwn(KEYS, key) || isBrowserShortcut(event) || usesKey(event.target, key)) return;
  event.preventDefault();
  // Some browsers let a button or a list act on the key all the same.
  if (!focusCameByTab && event.target.matches("button, select, summary")) event.target.blur();
  KEYS[key]();
});
