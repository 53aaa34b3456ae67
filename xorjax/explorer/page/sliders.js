// A slider for each weight.

import { pauseAndAct } from "./actions.js";
import { $, all } from "./dom.js";
import { isStale, onAnswer, settle } from "./pictures.js";

const SHORT_LABEL = 6;  // characters that fit beside a slider

let builtFor = "";  // the groups and labels of the sliders on the page

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function newSlider({ group, label }, index) {
  const input = element("input", { type: "range", onchange: settle });
  input.setAttribute("aria-label", group ? `${group}: ${label}` : label);
  input.oninput = () => pauseAndAct(["slide", index, input.valueAsNumber], `slider ${index}`);
  const track = element("span", { className: "track" }, input, element("output"));
  return element("label", {}, element("span", { className: "name" }, label), track);
}

function build(sliders) {
  const rows = sliders.flatMap((slider, index) => {
    const startsGroup = slider.group && slider.group !== sliders[index - 1]?.group;
    return [...(startsGroup ? [element("h3", {}, slider.group)] : []), newSlider(slider, index)];
  });
  $("#sliders").replaceChildren(...rows);
  $("#sliders").classList.toggle("long-labels", sliders.some(({ label }) => label.length > SHORT_LABEL));
  $("#by-hand").hidden = !sliders.length;
}

onAnswer(({ sliders }) => {
  const names = JSON.stringify(sliders.map(({ group, label }) => [group, label]));
  const isNew = names !== builtFor;
  if (isNew) build(sliders);
  builtFor = names;
  all("#sliders .track").forEach(({ children: [input, output] }, index) => {
    const { value, text, reach, notch } = sliders[index];
    output.textContent = text;
    if (isStale() && !isNew) return;  // or the thumb would jump back in a drag
    Object.assign(input, { min: -reach, max: reach, step: notch, value });
  });
});
