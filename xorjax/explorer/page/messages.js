// Errors, in the page's own terms, and notices.

import { $, all } from "./dom.js";
import { first, namesThatDiffer, pick, restore, settings, usual } from "./settings.js";

const OPTION = /(?<![\w'-])--([a-z][a-z0-9-]*)/g;
const QUOTATION = /((?<!\w)'[^']*')/;  // what the user typed, or is to type

let lastGood = null;  // the settings of the latest picture

export function noteGoodSettings(good) {
  lastGood = good;
}

function fieldOf(name) {
  return all("[name]").find(field => field.name === name);
}

function labelOf(name) {
  const field = fieldOf(name);
  if (field) return field.labels[0]?.firstChild.textContent.trim() ?? field.getAttribute("aria-label");
  return name in settings ? `“${name}” in the address` : null;
}

// The server words its errors for the command line.
function inPageTerms({ message, fields = [] }) {
  const relabel = text => text.replace(OPTION, (option, name) => labelOf(name.replaceAll("-", "_")) ?? option);
  const text = message.split(QUOTATION).map((part, index) => (index % 2 ? part : relabel(part))).join("");
  const labels = fields.map(labelOf).filter(Boolean);
  const needsHeading = labels.length && text === message;
  return needsHeading ? `${labels.join(", ")}: ${text}` : text.replace(/^[a-z]+ /, capitalised);
}

function capitalised(word) {
  return word[0].toUpperCase() + word.slice(1);
}

// There is always a way on.
function remedyFor({ remedy, fields = [] }) {
  if (remedy) return remedy;
  if (lastGood && namesThatDiffer(lastGood).length) return { label: "Undo", changes: lastGood };
  const unusual = namesThatDiffer(usual).filter(name => fields.includes(name) && name !== "data");
  if (unusual.length) return { label: `Reset ${unusual.map(labelOf).join(", ")}`, changes: pick(usual, unusual) };
  return lastGood ? { label: "Close", changes: {} } : { label: "Start again", changes: first };
}

function mark(names) {
  for (const field of all("[name]")) field.setAttribute("aria-invalid", names.includes(field.name));
  for (const field of all("[aria-invalid=true]").reverse()) {
    field.closest("label")?.removeAttribute("hidden");
    field.closest("details")?.setAttribute("open", "");
    field.scrollIntoView({ block: "nearest" });
  }
}

export function showError(error) {
  const { label, changes } = remedyFor(error);
  $("#error p").textContent = inPageTerms(error);
  $("#error button").textContent = label;
  $("#error button").onclick = () => restore(changes);
  $("#error").hidden = false;
  mark(error.fields ?? []);
}

export function clearError() {
  if ($("#error").hidden) return;
  $("#error").hidden = true;
  mark([]);
}

export function showNotice(text) {
  $("#notice span").textContent = text;
  $("#notice").hidden = !text;
}

$("#notice button").onclick = () => showNotice("");
