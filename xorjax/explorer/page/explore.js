// The page keeps the choices and shows pictures. The server does all the training and all the geometry.
const $ = selector => document.querySelector(selector), all = selector => [...document.querySelectorAll(selector)];
const canvas = $("canvas"), context = canvas.getContext("bitmaprenderer");
const MOST_PIXELS = 1.3e6;  // past this, drawing and decoding could not keep up with a drag
const post = (path, body) => fetch(path, { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) });

const { state: first, options } = await (await fetch("choices")).json();
let state, about = { regions: {}, sliders: [] };
let waiting = false, stale = false, gesture = null, playedAt = null, shown = 0, sent = 0, choices = 0;

// One request is out at a time. Whatever happens meanwhile replaces what was waiting, so nothing queues.
function ask(latest = null) {
  gesture = latest ?? gesture;
  stale = true;
  if (!waiting) send();
}

async function send() {
  waiting = true;
  while (stale || playedAt !== null) {
    const now = performance.now(), number = ++sent, chosen = choices;
    const asked = gesture ?? (playedAt === null ? null : ["play", Math.min((now - playedAt) / 1000, 0.25)]);
    if (playedAt !== null) playedAt = now;
    stale = false;
    gesture = null;
    try {
      const response = await post("frame", { state: { ...state, ...pictureSize() }, gesture: asked });
      if (!response.ok) throw new Error((await response.json()).error);
      const bytes = new Uint8Array(await response.arrayBuffer()), split = bytes.indexOf(10);
      about = JSON.parse(new TextDecoder().decode(bytes.subarray(0, split)));
      if (chosen === choices) Object.assign(state, about.changes);
      if (about.ended && asked?.[0] === "play") play(false);
      show(bytes.subarray(split + 1), number);  // decoded while the next one is being drawn
      complain("");
    } catch (error) {
      play(false);
      complain(error instanceof TypeError ? "The explorer has stopped. Run xorjax explore again." : error.message);
    }
    reflect();
  }
  waiting = false;
}

async function show(jpeg, number) {
  const picture = await createImageBitmap(new Blob([jpeg], { type: "image/jpeg" }));
  if (number < shown) return;
  context.transferFromImageBitmap(picture);
  canvas.dataset.picture = shown = number;
}

function pictureSize() {
  const { width, height } = canvas.getBoundingClientRect();
  const scale = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (width * height)));
  return { width: Math.round(width * scale), height: Math.round(height * scale) };
}

function complain(message) {
  $("#error").hidden = !message;
  $("#error").textContent = message;
}

// The controls and the address follow the state.
let addressTimer;
function reflect() {
  for (const [name, colour] of Object.entries(about.colours ?? {})) document.documentElement.style.setProperty(`--${name}`, colour);
  canvas.setAttribute("aria-label", about.summary ?? "");
  $("#views").hidden = !about.regions.space;
  $("#by-hand").hidden = !about.sliders.length;
  $("#forget").hidden = !state.weights;
  $("#command").textContent = about.command;
  $("#hint").textContent = (about.regions.space ? "Drag or use the arrow keys to orbit, scroll to zoom. "
    : about.regions.weights ? "Click in weight space to set the weights. " : "") + "Drag along the loss to scrub.";
  const rows = $("#sliders");
  if (rows.children.length !== about.sliders.length) rows.replaceChildren(...about.sliders.map(newSlider));
  about.sliders.forEach(({ label, value, text, reach }, index) => {
    const [name, input, output] = rows.children[index].children;
    name.textContent = name.title = label;
    output.textContent = text;
    if (!stale) Object.assign(input, { min: -reach, max: reach, value });
  });
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", `#${new URLSearchParams(state)}`), 150);
}

function newSlider(_, index) {
  const row = document.createElement("label");
  row.append(...["span", "input", "output"].map(tag => document.createElement(tag)));
  Object.assign(row.children[1], {
    type: "range",
    step: 0.05,
    oninput: event => act(["slide", index, event.target.valueAsNumber]),
    onchange: settle,
  });
  return row;
}

function fillControls() {
  for (const control of all("[name]")) control.value = state[control.name];
  $("#preset").value = all("#preset option").some(option => option.value === state.features) ? state.features : "own";
  $("#expression").hidden = $("#preset").value !== "own";
  $("#bending").hidden = ["", "0"].includes(String(state.hidden));
}

function choose(changes) {
  const names = Object.keys(changes);
  if (names.some(name => ["data", "features", "hidden", "seed"].includes(name))) changes = { weights: "", ...changes };
  // Another seed, rate or optimizer is compared at the same step. Another problem starts from the beginning.
  if (names.some(name => ["data", "features", "hidden", "weights"].includes(name))) changes = { step: 0, ...changes };
  Object.assign(state, changes);
  choices++;
  gesture = null;
  fillControls();
  ask();
}

function act(latest) {
  play(false);
  ask(latest);
}

// Pictures during a drag are coarser, so its end asks for one more.
function settle() {
  setTimeout(ask, 150);
}

function play(on) {
  if (on && about.ended) choose({ step: 0 });
  if (!on && playedAt === null) return;
  playedAt = on ? performance.now() : null;
  $("#play").textContent = on ? "Pause" : "Play";
  ask();  // on a pause too, for a picture at full quality
}

function stepBy(count) {
  play(false);
  choose({ step: Math.max(0, Math.floor(state.step ?? 0) + count) });
}

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
function orbit(across, up, zoom = 1) {
  if (!about.regions.space) return;
  const camera = { ...about.camera, ...state };
  Object.assign(state, {
    azimuth: +(+camera.azimuth + across).toFixed(2),
    elevation: +clamp(+camera.elevation + up, -90, 90).toFixed(2),
    zoom: +clamp(camera.zoom * zoom, 0.5, 3).toFixed(3),
  });
  ask();
}

function followAddress() {
  state = { ...first, step: 0, ...Object.fromEntries(new URLSearchParams(location.hash.slice(1))) };
  choose({});
}

async function exportAs(format) {
  const bar = $("progress"), buttons = all("[data-export]");
  buttons.forEach(button => button.disabled = true);
  bar.hidden = false;
  bar.removeAttribute("value");
  try {
    const response = await post("export", { state, format });
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let text = "", done = false; !done;) {
      const chunk = await reader.read();
      done = chunk.done;
      const lines = (text + (chunk.value ?? "\n")).split("\n");
      text = lines.pop();
      for (const { progress, file, error } of lines.filter(Boolean).map(line => JSON.parse(line))) {
        if (error) throw new Error(error);
        if (file) Object.assign(document.createElement("a"), { href: `downloads/${file}`, download: file }).click();
        else bar.value = progress;
      }
    }
  } catch (error) {
    complain(error.message);
  }
  bar.hidden = true;
  buttons.forEach(button => button.disabled = false);
}

for (const [name, labels] of Object.entries(options)) {
  $(`[name=${name}]`).append(...Object.entries(labels).map(([value, label]) => new Option(label, value)));
}
for (const control of all("[name]")) control.onchange = () => choose({ [control.name]: control.value.trim() });
$("#preset").onchange = ({ target }) => {
  if (target.value !== "own") return choose({ features: target.value });
  $("#expression").hidden = false;
  $("[name=features]").focus();
};
const nextSeed = by => choose({ seed: Math.max(0, (parseInt(state.seed) || 0) + by) });
$("#earlier").onclick = () => nextSeed(-1);
$("#later").onclick = () => nextSeed(1);
$("#forget").onclick = () => choose({ weights: "" });
$("#play").onclick = () => play(playedAt === null);
$("#one").onclick = () => stepBy(1);
$("#reset").onclick = () => stepBy(-Infinity);
$("#copy").onclick = () => {
  $("#command").hidden = false;
  navigator.clipboard.writeText(about.command);
};
for (const button of all("[data-view]")) button.onclick = () => about.regions.space && ask([button.dataset.view]);
for (const button of all("[data-export]")) button.onclick = () => exportAs(button.dataset.export);

const pointer = event => [event.offsetX / canvas.clientWidth, event.offsetY / canvas.clientHeight];
const regionAt = ([x, y]) => Object.keys(about.regions).find(name => {
  const [left, top, width, height] = about.regions[name];
  return x >= left && x <= left + width && y >= top && y <= top + height;
});
let held = null, last;
canvas.onpointerdown = event => {
  held = regionAt(pointer(event));
  last = event;
  canvas.setPointerCapture(event.pointerId);
  canvas.onpointermove(event);
};
canvas.onpointermove = event => {
  canvas.style.cursor = { space: "grab", loss: "ew-resize", weights: "crosshair" }[held ?? regionAt(pointer(event))] ?? "";
  if (held === "space") orbit(0.35 * (event.clientX - last.clientX), 0.35 * (event.clientY - last.clientY));
  else if (held) act([held, ...pointer(event)]);
  last = event;
};
canvas.onpointerup = canvas.onpointercancel = () => { held = null; settle(); };
canvas.addEventListener("wheel", event => {
  if (regionAt(pointer(event)) !== "space") return;
  event.preventDefault();
  orbit(0, 0, Math.exp(-event.deltaY / 800));
}, { passive: false });

const click = selector => () => $(selector).click();
const keys = {
  " ": click("#play"), ".": click("#one"), ",": () => stepBy(-1), r: click("#reset"), "[": click("#earlier"), "]": click("#later"),
  e: click("[data-view=edge-on]"), t: click("[data-view=top]"), 0: click("[data-view=home]"),
  arrowleft: () => orbit(-5, 0), arrowright: () => orbit(5, 0), arrowup: () => orbit(0, 5), arrowdown: () => orbit(0, -5),
  "+": () => orbit(0, 0, 1.1), "=": () => orbit(0, 0, 1.1), "-": () => orbit(0, 0, 1 / 1.1),
};
addEventListener("keydown", event => {
  const key = event.key.toLowerCase(), { target } = event;
  const isTheControls = target.matches("select, input:not([type=range])")
    || (target.matches("[type=range]") && key.startsWith("arrow")) || (target.matches("button") && key === " ");
  if (!keys[key] || isTheControls || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  keys[key]();
});
addEventListener("hashchange", followAddress);
followAddress();
new ResizeObserver(() => ask()).observe(canvas);
