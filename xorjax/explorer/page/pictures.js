// Asking for pictures and showing them, and playback, which is asking again and again.

import { $ } from "./dom.js";
import { clearError, noteGoodSettings, showError } from "./messages.js";
import { post } from "./server.js";
import { adopt, choose, onChange, pick, settings } from "./settings.js";

const MOST_PIXELS = 1.3e6;  // past this, drawing and decoding could not keep up with a drag
const LEAST_SIDE = 96;  // pixels
const LONGEST_TICK = 0.25;  // seconds of playback in one request, however slow the last one was
const SETTLE_TIME = 150;  // milliseconds
const NEWLINE = 10;  // the byte between a response's JSON and its JPEG

const canvas = $("canvas");
const context = canvas.getContext("bitmaprenderer");
const listeners = [];

export let about = { regions: {}, sliders: [], idle: [] };  // what the server said of the latest picture

// One request is out at a time. What happens meanwhile replaces its like, so a drag builds up no queue.
const gestures = new Map();
let waiting = [];  // for each who has asked since the last request left, the function that answers them
let chosenMeanwhile = new Set();  // the settings that the user has set since then
let hasUserActed = false;  // since then
let isSending = false;
let playedAt = null;  // when playback last moved on, or null while it is paused
let lastSent = 0;  // requests and their pictures are numbered
let lastShown = 0;

export function onAnswer(listener) {
  listeners.push(listener);
}

export function isStale() {
  return waiting.length > 0;
}

// Resolves once the present settings have been drawn: to `about`, or to null if they cannot be.
export function refresh() {
  const answer = new Promise(resolve => waiting.push(resolve));
  if (!isSending) sendUntilFresh();
  return answer;
}

// A gesture is a list of its name and its numbers. Each slider has its own `kind`.
export function act(gesture, kind = gesture[0]) {
  gestures.set(kind, gesture);
  hasUserActed = true;
  refresh();
}

// Pictures during a drag are coarser, so its end asks for one more.
export function settle() {
  setTimeout(refresh, SETTLE_TIME);
}

async function sendUntilFresh() {
  isSending = true;
  while (isStale() || isPlaying()) {
    const gesture = takeGesture();
    const askers = gestures.size ? [] : waiting.splice(0);
    const answer = await tryPicture(gesture);
    for (const resolve of askers) resolve(answer);
    if (answer) for (const listener of listeners) listener(answer);
  }
  isSending = false;
}

// The user's gesture if one is waiting, or else the time that has been played.
function takeGesture() {
  for (const [kind, gesture] of gestures) {
    gestures.delete(kind);
    return gesture;
  }
  if (!isPlaying()) return null;
  const seconds = (performance.now() - playedAt) / 1000;
  playedAt = performance.now();
  return ["play", Math.min(seconds, LONGEST_TICK)];
}

// An error stays until the user has done something about it: a picture that comes by itself does not clear it.
async function tryPicture(gesture) {
  const mayClearError = hasUserActed;
  hasUserActed = false;
  $("#stage").setAttribute("aria-busy", true);
  try {
    await fetchPicture(gesture);
    if (mayClearError) clearError();
    return about;
  } catch (error) {
    notePlaying(false);
    showError(error);
    return null;
  } finally {
    $("#stage").setAttribute("aria-busy", false);
  }
}

async function fetchPicture(gesture) {
  const number = ++lastSent;
  const sent = { ...settings };
  chosenMeanwhile = new Set();
  const response = await post("frame", { state: { ...sent, ...pictureSize() }, gesture });
  const bytes = new Uint8Array(await response.arrayBuffer());
  const endOfJson = bytes.indexOf(NEWLINE);
  about = JSON.parse(new TextDecoder().decode(bytes.subarray(0, endOfJson)));
  noteGoodSettings({ ...sent, ...about.changes });
  adopt(pick(about.changes, Object.keys(about.changes).filter(name => !chosenMeanwhile.has(name))));
  if (about.ended && gesture?.[0] === "play" && !chosenMeanwhile.has("step")) setPlaying(false);
  showPicture(bytes.subarray(endOfJson + 1), number, about.summary);  // decoded while the next one is being drawn
}

export function pictureSize() {
  const { width, height } = canvas.getBoundingClientRect();
  const density = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (width * height)));
  const inPixels = side => Math.max(Math.round(side * density), LEAST_SIDE);
  return { width: inPixels(width), height: inPixels(height), density };
}

async function showPicture(jpeg, number, summary) {
  const picture = await createImageBitmap(new Blob([jpeg], { type: "image/jpeg" }));
  if (number < lastShown) return;
  context.transferFromImageBitmap(picture);
  lastShown = number;
  canvas.dataset.picture = number;
  canvas.setAttribute("aria-label", summary);
}

export function isPlaying() {
  return playedAt !== null;
}

function notePlaying(on) {
  playedAt = on ? performance.now() : null;
  $("#play").textContent = on ? "Pause" : "Play";
}

export function setPlaying(on) {
  if (on === isPlaying()) return;
  notePlaying(on);
  hasUserActed ||= on;
  if (on && about.ended) choose({ step: 0 });
  else refresh();  // on a pause too, for a picture at full quality
}

onChange((names, byUser) => {
  if (!byUser) return;
  for (const name of names) chosenMeanwhile.add(name);
  if (names.includes("weights") || names.includes("view")) gestures.clear();  // they were meant for another picture
  hasUserActed = true;
  refresh();
});
