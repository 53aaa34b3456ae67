// The page keeps the choices and shows pictures. The server does all the training and all the geometry.

const MOST_PIXELS = 1.3e6;  // past this, drawing and decoding could not keep up with a drag
const LONGEST_TICK = 0.25;  // seconds of playback in one request, however slow the last one was
const SETTLE_TIME = 150;  // milliseconds
const SLIDER_STEP = 0.05;
const DEGREES_PER_PIXEL = 0.35;
const DEGREES_PER_KEY = 5;
const ZOOM_PER_KEY = 1.1;
const WHEEL_PIXELS = 800;  // of scrolling, to zoom by a factor of e
const LEAST_ZOOM = 0.5;
const MOST_ZOOM = 3;
const NEWLINE = 10;  // the byte between a response's JSON and its JPEG
const CURSORS = { space: "grab", loss: "ew-resize", weights: "crosshair" };
const DROPS_WEIGHTS = ["data", "features", "hidden", "seed"];
// Another seed, rate or optimizer is compared at the same step. Another problem starts from the beginning.
const RESTARTS = ["data", "features", "hidden", "weights"];

const $ = selector => document.querySelector(selector);
const all = selector => [...document.querySelectorAll(selector)];
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const rounded = (value, decimals) => Number(value.toFixed(decimals));

const canvas = $("canvas");
const context = canvas.getContext("bitmaprenderer");
const { state: firstState, options } = await (await fetch("choices")).json();

let state;  // the choices, which the address holds too
let about = { regions: {}, sliders: [] };  // what the server said of the latest picture
let choiceCount = 0;  // tells whether the user chose anything while a request was out
let isSending = false;
let isStale = false;  // whether anything has changed since the last request left
let nextGesture = null;
let playedAt = null;  // when playback last moved on, or null while it is paused
let lastSent = 0;  // requests and their pictures are numbered
let lastShown = 0;
let addressTimer;
let heldRegion = null;  // the name of the region in which a drag began
let lastPointerEvent;

// Asking for pictures

function post(path, body) {
  return fetch(path, { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) });
}

// One request is out at a time. Whatever happens meanwhile replaces what was waiting, so nothing queues.
function ask(gesture = null) {
  nextGesture = gesture ?? nextGesture;
  isStale = true;
  if (!isSending) sendUntilFresh();
}

async function sendUntilFresh() {
  isSending = true;
  while (isStale || isPlaying()) {
    const gesture = takeGesture();
    isStale = false;
    try {
      await fetchPicture(gesture);
      showError("");
    } catch (error) {
      setPlaying(false);
      showError(error instanceof TypeError ? "The explorer has stopped. Run xorjax explore again." : error.message);
    }
    showState();
  }
  isSending = false;
}

// The user's gesture if one is waiting, or else the time that has been played.
function takeGesture() {
  let gesture = nextGesture;
  nextGesture = null;
  if (isPlaying()) {
    const now = performance.now();
    const seconds = (now - playedAt) / 1000;
    gesture ??= ["play", Math.min(seconds, LONGEST_TICK)];
    playedAt = now;
  }
  return gesture;
}

async function fetchPicture(gesture) {
  lastSent += 1;
  const number = lastSent;
  const choiceCountBefore = choiceCount;
  const response = await post("frame", { state: { ...state, ...pictureSize() }, gesture });
  if (!response.ok) throw new Error((await response.json()).error);
  const bytes = new Uint8Array(await response.arrayBuffer());
  const endOfJson = bytes.indexOf(NEWLINE);
  about = JSON.parse(new TextDecoder().decode(bytes.subarray(0, endOfJson)));
  if (choiceCount === choiceCountBefore) Object.assign(state, about.changes);
  if (about.ended && gesture?.[0] === "play") setPlaying(false);
  showPicture(bytes.subarray(endOfJson + 1), number);  // decoded while the next one is being drawn
}

function pictureSize() {
  const { width, height } = canvas.getBoundingClientRect();
  const scale = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (width * height)));
  return { width: Math.round(width * scale), height: Math.round(height * scale) };
}

// Showing the state

async function showPicture(jpeg, number) {
  const picture = await createImageBitmap(new Blob([jpeg], { type: "image/jpeg" }));
  if (number < lastShown) return;
  context.transferFromImageBitmap(picture);
  lastShown = number;
  canvas.dataset.picture = number;
}

function showError(message) {
  $("#error").hidden = !message;
  $("#error").textContent = message;
}

function showState() {
  for (const [name, colour] of Object.entries(about.colours ?? {})) {
    document.documentElement.style.setProperty(`--${name}`, colour);
  }
  canvas.setAttribute("aria-label", about.summary ?? "");
  $("#views").hidden = !about.regions.space;
  $("#by-hand").hidden = !about.sliders.length;
  $("#forget").hidden = !state.weights;
  $("#command").textContent = about.command;
  $("#hint").textContent = hint();
  showSliders();
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", `#${new URLSearchParams(state)}`), SETTLE_TIME);
}

function hint() {
  const scrub = "Drag along the loss to scrub.";
  if (about.regions.space) return `Drag or use the arrow keys to orbit, scroll to zoom. ${scrub}`;
  if (about.regions.weights) return `Click in weight space to set the weights. ${scrub}`;
  return scrub;
}

function showSliders() {
  const rows = $("#sliders");
  if (rows.children.length !== about.sliders.length) {
    rows.replaceChildren(...about.sliders.map((_, index) => newSlider(index)));
  }
  about.sliders.forEach(({ label, value, text, reach }, index) => {
    const [name, input, output] = rows.children[index].children;
    name.textContent = label;
    name.title = label;
    output.textContent = text;
    if (!isStale) Object.assign(input, { min: -reach, max: reach, value });  // or it would jump back in a drag
  });
}

function newSlider(index) {
  const input = document.createElement("input");
  input.type = "range";
  input.step = SLIDER_STEP;
  input.oninput = () => pauseAndAsk(["slide", index, input.valueAsNumber]);
  input.onchange = settle;
  const row = document.createElement("label");
  row.append(document.createElement("span"), input, document.createElement("output"));
  return row;
}

function fillControls() {
  for (const control of all("[name]")) control.value = state[control.name];
  const isPreset = all("#preset option").some(option => option.value === state.features);
  $("#preset").value = isPreset ? state.features : "own";
  $("#expression").hidden = $("#preset").value !== "own";
  $("#bending").hidden = ["", "0"].includes(String(state.hidden));
}

// What the user can do

function choose(changes) {
  const touches = names => names.some(name => name in changes);
  if (touches(DROPS_WEIGHTS)) state.weights = "";
  if (touches(RESTARTS)) state.step = 0;
  Object.assign(state, changes);
  choiceCount += 1;
  nextGesture = null;
  fillControls();
  ask();
}

function pauseAndAsk(gesture) {
  setPlaying(false);
  ask(gesture);
}

// Pictures during a drag are coarser, so its end asks for one more.
function settle() {
  setTimeout(ask, SETTLE_TIME);
}

function isPlaying() {
  return playedAt !== null;
}

function setPlaying(on) {
  if (on && about.ended) choose({ step: 0 });
  if (!on && !isPlaying()) return;
  playedAt = on ? performance.now() : null;
  $("#play").textContent = on ? "Pause" : "Play";
  ask();  // on a pause too, for a picture at full quality
}

function goToStep(step) {
  setPlaying(false);
  choose({ step: Math.max(0, step) });
}

function stepBy(count) {
  goToStep(Math.floor(state.step ?? 0) + count);
}

function changeSeedBy(count) {
  const seed = parseInt(state.seed) || 0;
  choose({ seed: Math.max(0, seed + count) });
}

// Turn the 3D camera by these degrees, and multiply its zoom.
function orbit(across, up, zoom = 1) {
  if (!about.regions.space) return;
  const camera = { ...about.camera, ...state };  // whose numbers are text if they came from the address
  state.azimuth = rounded(Number(camera.azimuth) + across, 2);
  state.elevation = rounded(clamp(Number(camera.elevation) + up, -90, 90), 2);
  state.zoom = rounded(clamp(Number(camera.zoom) * zoom, LEAST_ZOOM, MOST_ZOOM), 3);
  ask();
}

function zoomBy(factor) {
  orbit(0, 0, factor);
}

function followAddress() {
  const inAddress = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  state = { ...firstState, step: 0, ...inAddress };
  choose({});
}

// Exporting

async function exportAs(format) {
  const bar = $("progress");
  showExporting(true);
  bar.removeAttribute("value");
  try {
    const response = await post("export", { state, format });
    for await (const { progress, file, error } of jsonLines(response)) {
      if (error) throw new Error(error);
      if (file) download(file);
      else bar.value = progress;
    }
  } catch (error) {
    showError(error.message);
  }
  showExporting(false);
}

function showExporting(on) {
  $("progress").hidden = !on;
  for (const button of all("[data-export]")) button.disabled = on;
}

// Each line of a response, as soon as it has arrived.
async function* jsonLines(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  while (true) {
    const { value, done } = await reader.read();
    if (done) break;
    const lines = (unfinished + value).split("\n");
    unfinished = lines.pop();
    for (const line of lines) yield JSON.parse(line);
  }
  if (unfinished) yield JSON.parse(unfinished);
}

function download(file) {
  const link = document.createElement("a");
  link.href = `downloads/${file}`;
  link.download = file;
  link.click();
}

// The controls

for (const [name, labels] of Object.entries(options)) {
  const menu = $(`[name=${name}]`);
  for (const [value, label] of Object.entries(labels)) menu.append(new Option(label, value));
}
for (const control of all("[name]")) {
  control.onchange = () => choose({ [control.name]: control.value.trim() });
}
$("#preset").onchange = ({ target }) => {
  if (target.value === "own") {
    $("#expression").hidden = false;
    $("[name=features]").focus();
  } else {
    choose({ features: target.value });
  }
};
$("#earlier").onclick = () => changeSeedBy(-1);
$("#later").onclick = () => changeSeedBy(1);
$("#forget").onclick = () => choose({ weights: "" });
$("#play").onclick = () => setPlaying(!isPlaying());
$("#one").onclick = () => stepBy(1);
$("#reset").onclick = () => goToStep(0);
$("#copy").onclick = () => {
  $("#command").hidden = false;
  navigator.clipboard.writeText(about.command);
};
for (const button of all("[data-view]")) {
  button.onclick = () => {
    if (about.regions.space) ask([button.dataset.view]);
  };
}
for (const button of all("[data-export]")) {
  button.onclick = () => exportAs(button.dataset.export);
}

// The pointer

// Where an event happened, in shares of the picture.
function placeOf(event) {
  return [event.offsetX / canvas.clientWidth, event.offsetY / canvas.clientHeight];
}

function regionUnder(event) {
  const [x, y] = placeOf(event);
  return Object.keys(about.regions).find(name => {
    const [left, top, width, height] = about.regions[name];
    return x >= left && x <= left + width && y >= top && y <= top + height;
  });
}

function followPointer(event) {
  canvas.style.cursor = CURSORS[heldRegion ?? regionUnder(event)] ?? "";
  if (heldRegion === "space") {
    const across = event.clientX - lastPointerEvent.clientX;
    const down = event.clientY - lastPointerEvent.clientY;
    orbit(DEGREES_PER_PIXEL * across, DEGREES_PER_PIXEL * down);
  } else if (heldRegion) {
    pauseAndAsk([heldRegion, ...placeOf(event)]);
  }
  lastPointerEvent = event;
}

function endDrag() {
  heldRegion = null;
  settle();
}

canvas.onpointerdown = event => {
  heldRegion = regionUnder(event);
  lastPointerEvent = event;
  canvas.setPointerCapture(event.pointerId);
  followPointer(event);
};
canvas.onpointermove = followPointer;
canvas.onpointerup = endDrag;
canvas.onpointercancel = endDrag;
canvas.addEventListener("wheel", event => {
  if (regionUnder(event) !== "space") return;
  event.preventDefault();
  zoomBy(Math.exp(-event.deltaY / WHEEL_PIXELS));
}, { passive: false });

// The keyboard

const KEYS = {
  " ": () => $("#play").click(),
  ".": () => stepBy(1),
  ",": () => stepBy(-1),
  "r": () => goToStep(0),
  "[": () => changeSeedBy(-1),
  "]": () => changeSeedBy(1),
  "e": () => $("[data-view=edge-on]").click(),
  "t": () => $("[data-view=top]").click(),
  "0": () => $("[data-view=home]").click(),
  "arrowleft": () => orbit(-DEGREES_PER_KEY, 0),
  "arrowright": () => orbit(DEGREES_PER_KEY, 0),
  "arrowup": () => orbit(0, DEGREES_PER_KEY),
  "arrowdown": () => orbit(0, -DEGREES_PER_KEY),
  "+": () => zoomBy(ZOOM_PER_KEY),
  "=": () => zoomBy(ZOOM_PER_KEY),
  "-": () => zoomBy(1 / ZOOM_PER_KEY),
};

// Whether the control that has the focus has a use of its own for this key.
function usesKey(control, key) {
  if (control.matches("[type=range]")) return key.startsWith("arrow");
  if (control.matches("button")) return key === " ";
  return control.matches("select, input");
}

addEventListener("keydown", event => {
  const key = event.key.toLowerCase();
  const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
  if (!KEYS[key] || hasModifier || usesKey(event.target, key)) return;
  event.preventDefault();
  KEYS[key]();
});

addEventListener("hashchange", followAddress);
followAddress();
new ResizeObserver(() => ask()).observe(canvas);
