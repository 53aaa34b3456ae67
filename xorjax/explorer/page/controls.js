// The fields and the buttons.

import { changeSeedBy, goToStep, lookFrom, stepBy } from "./actions.js";
import { $, all } from "./dom.js";
import { isPlaying, onAnswer, setPlaying } from "./pictures.js";
import { choose, menus, onChange, settings, usual } from "./settings.js";

const fields = all("aside [name], nav [name]");
const expression = $("[name=features]");

// Only those that were set, or playback would wipe out what is being typed in another.
function fill(names) {
  for (const field of fields) {
    if (names.includes(field.name)) field.value = settings[field.name];
  }
  if (names.includes("features")) {
    const isPreset = all("#preset option").some(option => option.value === settings.features);
    $("#preset").value = isPreset ? settings.features : "own";
    expression.parentElement.hidden = $("#preset").value !== "own";
  }
  $("#forget").hidden = !settings.weights;
}

function showWhatApplies({ idle, inputs, camera, hasEdge, hasModelPanel }) {
  for (const field of all("label > [name]:not([name=features], [name=captions])")) {
    field.parentElement.hidden = idle.includes(field.name) && settings[field.name] === usual[field.name];
  }
  for (const preset of all("[data-inputs]")) preset.disabled = Number(preset.dataset.inputs) !== inputs;
  $("[name=view] [value=model]").disabled = !hasModelPanel;
  $("#views").hidden = !camera;
  $("[data-view=edge-on]").hidden = !hasEdge;
}

function showTheme({ colours, isLight }) {
  const { style } = document.documentElement;
  for (const [name, colour] of Object.entries(colours)) style.setProperty(`--${name}`, colour);
  style.colorScheme = isLight ? "light" : "dark";
}

function showHint({ regions }) {
  const hints = ["Drag the loss to scrub."];
  const byTouch = matchMedia("(pointer: coarse)").matches;
  if (regions.space) hints.unshift(`Drag to orbit, ${byTouch ? "pinch" : "scroll"} to zoom.`);
  if (regions.weights) hints.unshift(`${byTouch ? "Tap" : "Click"} in weight space to set weights.`);
  $("#hint").textContent = hints.join(" ");
}

for (const [name, labels] of Object.entries(menus)) {
  for (const [value, label] of Object.entries(labels)) $(`[name=${name}]`).append(new Option(label, value));
}
$("[name=captions]").parentElement.hidden = !menus.captions.file;

for (const field of fields) {
  field.spellcheck = false;
  field.setAttribute("autocapitalize", "off");
  field.setAttribute("autocomplete", "off");  // or a reload would bring back what the settings no longer hold
  field.onchange = () => choose({ [field.name]: field.value.trim() });
}
$("#preset").onchange = ({ target }) => {
  if (target.value === "own") {
    expression.parentElement.hidden = false;
    expression.focus();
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
for (const button of all("[data-view]")) button.onclick = () => lookFrom(button.dataset.view);

onChange(fill);
onAnswer(showWhatApplies);
onAnswer(showTheme);
onAnswer(showHint);
