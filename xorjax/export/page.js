// `contents` describes the runs. Their clips follow this script, and call `arrived` one by one.
// Every clip shows the same training step in the same frame, so one frame number places them all.
const MOST_CHIPS = 10;  // values in a picker, past which it is a list
const MOST_DRIFT = 2;  // frames by which a playing clip may stray from the clock

const { pickers, runs, steps, stepLabels, labels, fps } = contents;
const byId = id => document.getElementById(id);
const scrubber = byId("scrubber");
const pairing = byId("paired");
const lastFrame = steps.length - 1;
let frame = 0;
let playback = null;  // while it plays: the frame that it started from, and when

// One run on show, with its pickers. A canvas keeps the last picture while the next is on its way, so nothing blinks.
class Pane {
  constructor(suffix) {
    this.suffix = suffix;  // of its keys in the address
    this.element = byId("pane").content.firstElementChild.cloneNode(true);
    this.canvas = this.element.querySelector("canvas");
    [this.canvas.width, this.canvas.height] = contents.size;
    this.canvas.onclick = togglePlaying;
    this.video = null;
    this.inputs = pickers.map(picker => this.addPicker(picker));
    document.querySelector("main").append(this.element);
  }

  // Returns something whose `value` is the one chosen.
  addPicker({ key, legend, options }) {
    const form = make("form", { className: "picker", ariaLabel: legend, autocomplete: "off" });
    form.append(make("span", { className: "legend", textContent: legend }));
    if (options.length > MOST_CHIPS) {
      const list = make("select", { name: key, ariaLabel: legend });
      list.append(...options.map(({ value, label }) => new Option(label, value)));
      form.append(list);
    } else {
      for (const { value, label } of options) {
        const chip = make("label", { className: "chip", dir: "auto", textContent: label });
        chip.append(make("input", { type: "radio", name: key, value }));
        form.append(chip);
      }
    }
    form.onchange = choose;
    this.element.querySelector(".pickers").append(form);
    return form.elements[key];
  }

  // The place of each picker's value among its options.
  get choice() {
    return pickers.map((picker, at) => placeOf(this.inputs[at].value, picker));
  }

  set choice(places) {
    places.forEach((place, at) => this.inputs[at].value = pickers[at].options[place].value);
  }

  get name() {
    return this.choice.map((place, at) => pickers[at].options[place].name).join(" · ");
  }

  get run() {
    return runs[this.choice.reduce((index, place, at) => index * pickers[at].options.length + place, 0)];
  }

  show() {
    const run = this.run;
    const isWanted = !this.element.hidden;
    const find = selector => this.element.querySelector(selector);
    const waiting = run.hasClip ? labels.loading : run.caption;
    find(".notice").textContent = run.clip ? "" : waiting;
    find(".name").textContent = this.name;
    find(".caption").textContent = run.caption;
    find(".words").style.visibility = run.hasClip && run.caption ? "" : "hidden";
    this.canvas.hidden = !run.clip;
    this.canvas.ariaLabel = run.model || this.name;
    this.load(isWanted ? run.clip : undefined);
  }

  load(clip) {
    if (clip === this.clip) return;
    this.clip = clip;
    this.video?.removeAttribute("src");
    this.video?.load();  // which frees its decoder
    this.video = null;
    if (!clip) return;
    const video = this.video = make("video", { muted: true, playsInline: true, preload: "auto", src: clip });
    const onFrame = () => {
      this.paint();
      video.requestVideoFrameCallback(onFrame);
    };
    video.requestVideoFrameCallback?.(onFrame);  // Safari may say "seeked" before it has the frame
    video.onloadedmetadata = () => this.follow();
    video.onseeked = () => {
      this.paint();
      this.follow();
    };
    video.load();
  }

  // Bring the clip to `frame`. A seek under way is left to finish, so that a quick drag shows pictures all along.
  follow() {
    const video = this.video;
    if (!video?.readyState || video.seeking) return;
    if (!playback) video.pause();
    const drift = Math.abs(video.currentTime * fps - (frame + 0.5));
    const isOnTime = drift < (playback && !video.paused ? MOST_DRIFT : 0.01);
    if (!isOnTime) video.currentTime = (frame + 0.5) / fps;
    else this.paint();
    if (playback && video.paused && !video.ended) video.play().catch(() => {});  // if refused, it goes on by seeking
  }

  paint() {
    const video = this.video;
    const hasPicture = video?.readyState >= video?.HAVE_CURRENT_DATA && !video.seeking;
    if (!hasPicture) return;
    const context = this.canvas.getContext("2d");
    context.drawImage(video, 0, 0, this.canvas.width, this.canvas.height);
    matchBackground(context);
  }
}

// Each browser decodes the theme's background a shade off, which would show as a box round the picture.
let isMatched = false;
function matchBackground(context) {
  if (isMatched) return;
  const [red, green, blue, opacity] = context.getImageData(0, 0, 1, 1).data;
  isMatched = opacity > 0;
  if (isMatched) document.documentElement.style.setProperty("--background", `rgb(${red} ${green} ${blue})`);
}

// Among the options of a picker, or -1.
function placeOf(value, picker) {
  return picker.options.findIndex(option => option.value === value);
}

function make(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

const panes = [new Pane(""), new Pane("-beside")];
const [first, second] = panes;

function arrived(clip) {
  runs.find(run => run.hasClip && !run.clip).clip = clip;
  showPanes();
}

function showPanes() {
  second.element.hidden = !pairing.checked;
  document.querySelector("main").classList.toggle("paired", pairing.checked);
  for (const pane of panes) pane.show();
}

function choose() {
  showPanes();
  writeAddress();
}

// Time

function goTo(wanted) {
  frame = scrubber.value = Math.max(0, Math.min(lastFrame, wanted));
  byId("counter").textContent = scrubber.ariaValueText = `${labels.step} ${stepLabels[frame]}`;
  for (const pane of panes) pane.follow();
}

function setPlaying(isPlaying) {
  playback = isPlaying ? { from: frame < lastFrame ? frame : 0, since: performance.now() } : null;
  byId("play").classList.toggle("playing", isPlaying);
  byId("play").ariaLabel = isPlaying ? labels.pause : labels.play;
  if (isPlaying) tick(playback);
  else scrubTo(frame);
}

function tick(started) {
  if (playback !== started) return;
  goTo(started.from + Math.floor((performance.now() - started.since) / 1000 * fps));
  if (frame < lastFrame) requestAnimationFrame(() => tick(started));
  else setPlaying(false);
}

function togglePlaying() {
  setPlaying(!playback);
}

let settling;
function scrubTo(wanted) {
  if (playback) {
    frame = wanted;
    return setPlaying(false);
  }
  goTo(wanted);
  clearTimeout(settling);
  settling = setTimeout(writeAddress, 150);  // browsers refuse to rewrite an address as often as a drag would ask
}

// The address

function writeAddress() {
  const address = new URLSearchParams();
  for (const pane of pairing.checked ? panes : [first]) {
    pickers.forEach(({ key }, at) => address.set(key + pane.suffix, pane.inputs[at].value));
  }
  address.set("step", steps[frame]);
  history.replaceState(null, "", `#${address}`);
}

function readAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  const asked = pane => pickers.map(picker => placeOf(address.get(picker.key + pane.suffix), picker));
  first.choice = asked(first).map(place => Math.max(place, 0));
  second.choice = asked(second).map((place, at) => place < 0 ? first.choice[at] : place);
  pairing.checked = asked(second).some(place => place >= 0);
  const distances = steps.map(step => Math.abs(step - (Number(address.get("step")) || 0)));
  showPanes();
  goTo(distances.indexOf(Math.min(...distances)));
}

// Keys and buttons

function pair() {
  const isSameRun = first.run === second.run;
  if (isSameRun) second.choice = first.choice.map((place, at) => at ? place : (place + 1) % pickers[at].options.length);
  choose();
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const target = event.target;
  const takesSpace = target.matches("button, select, [type=checkbox]");
  const takesArrows = target.matches("select, [type=range], [type=radio]");
  const destination = { ArrowLeft: frame - 1, ArrowRight: frame + 1, Home: 0, End: lastFrame }[event.key];
  if (event.key === " " && !takesSpace) togglePlaying();
  else if (destination !== undefined && !takesArrows) scrubTo(destination);
  else return;
  event.preventDefault();
}

scrubber.max = lastFrame;
scrubber.oninput = () => scrubTo(scrubber.valueAsNumber);
pairing.parentElement.hidden = runs.length < 2;
pairing.onchange = pair;
byId("play").onclick = togglePlaying;
addEventListener("keydown", onKey);
addEventListener("click", event => {
  if (event.detail && event.target.closest(".chip")) event.target.blur();  // so that the keys go on working the clips
});
addEventListener("hashchange", readAddress);
readAddress();
