// `contents` has the title, and each slide's words. The clips follow this script, and call `arrived` one by one.
const RESTING = 2500;  // milliseconds without the pointer, after which the buttons go
const SWIPE = 50;  // pixels
const FORGETTING = 4000;  // milliseconds, after which a number that was typed is dropped

const byId = id => document.getElementById(id);
const stage = document.querySelector("main");
const chapterList = document.querySelector("dialog");
const { slides, labels } = contents;
const clips = [];
let at = -1;
let video = null;  // of the slide at `at`, once its clip is here
let typed = "";
let presenter = null;

// Slides

function arrived(clip) {
  clips.push(clip);
  if (clips.length - 1 === at) mount(false);
  if (clips.length - 2 === at) tellPresenter();
}

function show(index, atEnd = false) {
  index = Math.max(0, Math.min(slides.length - 1, index));
  if (index === at) return;
  at = index;
  video?.pause();
  video = null;
  byId("waiting").hidden = at < clips.length;
  if (at < clips.length) mount(atEnd);
  byId("caption").textContent = slides[at].caption || slides[at].narration;
  document.title = [...new Set([chapterOf(at), contents.title])].filter(Boolean).join(" · ");
  history.replaceState(null, "", `#${at + 1}`);
  showPlace();
  tellPresenter();
}

// A browser says that a frame is ready before it paints it. So the last picture stays underneath for good.
function mount(atEnd) {
  const mounted = video = document.createElement("video");
  mounted.playsInline = true;
  mounted.ariaHidden = true;
  mounted.style.opacity = 0;
  mounted.addEventListener(atEnd ? "seeked" : "loadeddata", () => reveal(mounted), { once: true });
  if (atEnd) seekToEnd(mounted);
  mounted.src = clips[at];
  stage.append(mounted);
  byId("waiting").hidden = true;
  if (!atEnd) play(mounted);
}

function reveal(mounted) {
  if (mounted !== video) return;
  const others = [...stage.children].filter(other => other !== mounted);
  const painted = others.filter(other => other.style.opacity === "1").slice(-2);  // the newest may not be, quite yet
  others.filter(other => !painted.includes(other)).forEach(release);
  mounted.style.opacity = 1;
}

function release(old) {
  old.remove();
  old.removeAttribute("src");
  old.load();  // which frees its decoder
}

function seekToEnd(element) {
  element.addEventListener("loadedmetadata", () => element.currentTime = element.duration, { once: true });
}

// Before the first key or click, a browser plays only what is silent.
function play(element) {
  element.play().then(() => byId("unmute").hidden = !(element.muted && contents.hasSound), error => {
    if (error.name !== "NotAllowedError" || element.muted) return;
    element.muted = true;
    play(element);
  });
}

function replay() {
  if (!video) return;
  video.currentTime = 0;
  video.muted = false;
  play(video);
}

const next = () => show(at + 1);
const back = () => show(at - 1, true);
const chapterOf = index => slides.slice(0, index + 1).findLast(slide => slide.chapter)?.chapter ?? "";
const showPlace = () => byId("place").textContent = `${typed ? `→ ${typed}` : at + 1} / ${slides.length}`;

// The list of chapters; or of slides, for a deck that has none

function listChapters() {
  const hasChapters = slides.some(slide => slide.chapter);
  const starts = [...slides.keys()].filter(index => !hasChapters || slides[index].chapter);
  chapterList.replaceChildren(...starts.map(index => {
    const button = document.createElement("button");
    button.textContent = `${index + 1}\u2003${slides[index].chapter || slides[index].title}`;
    button.onclick = () => show(index);
    if (index === starts.findLast(start => start <= at)) {
      button.ariaCurrent = true;
      button.autofocus = true;
    }
    return button;
  }));
  chapterList.showModal();
}

// The presenter's window, which this page fills and drives

function openPresenter() {
  if (presenter && !presenter.closed) return presenter.focus();
  presenter = window.open("", "", "popup,width=1100,height=620");
  if (!presenter) return;
  presenter.document.title = contents.title;
  presenter.document.body.append(byId("presenting").content.cloneNode(true));
  presenter.addEventListener("keydown", onKey);
  const clock = presenter.document.getElementById("clock");
  const opened = Date.now();
  const tick = () => {
    const elapsed = new Date(Date.now() - opened).toISOString().slice(11, 19).replace(/^00:/, "");
    clock.textContent = `${elapsed}\u2003${new Date().toLocaleTimeString([], { timeStyle: "short" })}`;
  };
  presenter.setInterval(tick, 1000);
  tick();
  tellPresenter();
}

function tellPresenter() {
  if (!presenter || presenter.closed) return;
  const find = selector => presenter.document.querySelector(selector);
  const state = byId("blank").hidden ? chapterOf(at) : labels.blank;
  find("#place").textContent = `${at + 1} / ${slides.length}\u2003${state}`;
  find("#notes").textContent = slides[at].narration;
  find("figcaption").textContent = slides[at + 1] ? `${labels.coming} ${slides[at + 1].title}` : labels.end;
  const preview = find("video");
  preview.hidden = !clips[at + 1];
  if (preview.hidden) return;
  seekToEnd(preview);
  preview.src = clips[at + 1];
}

// Keys, buttons and touch

function setBlank(isBlank) {
  byId("blank").hidden = !isBlank;
  if (isBlank) video?.pause();
  else if (video && !video.ended) play(video);
  tellPresenter();
}

const blank = () => setBlank(true);
const fill = () => document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen?.();
const ACTIONS = {
  arrowright: next, arrowdown: next, pagedown: next, " ": next, enter: next,
  arrowleft: back, arrowup: back, pageup: back, backspace: back,
  home: () => show(0), end: () => show(slides.length),
  r: replay, c: listChapters, n: openPresenter, f: fill, b: blank, ".": blank,
};

// What the key types; or, where that is no digit or Latin letter, what its place on the keyboard would.
function keyOf(event) {
  const [, digit] = event.code.match(/^Digit(\d)$/) ?? [];
  if (digit || /^[ -~]+$/.test(event.key)) return digit ?? event.key.toLowerCase();
  return event.code === "Period" ? "." : event.code.replace(/^Key/, "").toLowerCase();
}

let forgetting;
function setTyped(digits) {
  typed = digits;
  clearTimeout(forgetting);
  if (typed) {
    forgetting = setTimeout(setTyped, FORGETTING, "");
    wake();
  }
  showPlace();
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || chapterList.open) return;
  const key = keyOf(event);
  if (event.target.matches?.("button:focus-visible") && [" ", "enter"].includes(key) && !typed) return;
  if (/^\d$/.test(key)) return setTyped(typed + key);
  if (key === "shift") return;  // which digits need on some keyboards
  const number = key === "enter" && typed;
  const action = number ? () => show(number - 1) : ACTIONS[key];
  setTyped("");
  if (!action) return;
  event.preventDefault();
  const wasBlank = !byId("blank").hidden;
  if (wasBlank) setBlank(false);
  if (number || !wasBlank) action();
}

let resting;
function wake() {
  document.body.classList.remove("resting");
  clearTimeout(resting);
  resting = setTimeout(() => document.body.classList.add("resting"), RESTING);
}

let pressed = null;
function onRelease(event) {
  if (!pressed) return;
  const across = event.clientX - pressed.clientX;
  const down = event.clientY - pressed.clientY;
  const isTouch = event.pointerType === "touch";
  if (Math.abs(across) > Math.max(SWIPE, Math.abs(down))) (across < 0 ? next : back)();
  else if (!isTouch && stage.contains(event.target)) (event.clientX < innerWidth / 5 ? back : next)();
  pressed = null;  // a tap only brings the buttons back
}

const BUTTONS = { back, next, replay, chapters: listChapters, presenter: openPresenter, fill, unmute: replay };
for (const [id, action] of Object.entries(BUTTONS)) {
  byId(id).onclick = event => {
    if (event.detail) event.target.blur();  // or Space would press it again
    action();
  };
}
byId("blank").onclick = () => setBlank(false);
chapterList.onclick = () => chapterList.close();
addEventListener("keydown", onKey);
addEventListener("pointermove", wake);
addEventListener("pointerdown", event => {
  pressed = event.button === 0 && event.isPrimary && !event.target.closest("button, dialog, #blank") ? event : null;
  wake();
});
addEventListener("pointerup", onRelease);
addEventListener("pagehide", () => presenter?.close());

const followAddress = () => show((parseInt(location.hash.slice(1)) || 1) - 1);
addEventListener("hashchange", followAddress);
followAddress();
wake();
