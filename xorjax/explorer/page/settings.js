// The present settings, each as text. The fields, the address, the picture, the command and the exports follow them.

import choices from "../choices.js";  // which the server writes

// Another seed, rate or optimizer is compared at the same step. Another problem starts from the beginning.
const PROBLEM = ["data", "columns", "label", "classes", "features", "hidden"];
const RESTARTS = [...PROBLEM, "weights"];
const DROPS_WEIGHTS = [...PROBLEM, "seed", "init"];
const CAMERA = ["azimuth", "elevation", "zoom"];
const KEEPS_REACH = [...CAMERA, "step", "view", "theme", "captions"];

export const { first, usual, menus, brought } = choices;
export const settings = { ...first };

const listeners = [];

// `listener` is given the names of the settings that were set, and whether it was the user who set them.
export function onChange(listener) {
  listeners.push(listener);
}

function set(changes, byUser) {
  for (const [name, value] of Object.entries(changes)) settings[name] = String(value);
  for (const listener of listeners) listener(Object.keys(changes), byUser);
}

// A choice of the user's, with all that follows from it.
export function choose(changes) {
  const names = Object.keys(changes);
  const touches = group => names.some(name => group.includes(name));
  const following = { ...brought[changes.data] };
  if (touches(DROPS_WEIGHTS)) following.weights = "";
  if (touches(RESTARTS)) following.step = 0;
  if (touches(["view"])) Object.assign(following, pick(usual, CAMERA));
  if (names.some(name => !KEEPS_REACH.includes(name))) following.reach = usual.reach;
  set({ ...following, ...changes }, true);
}

// Settings that belong together, such as a bookmark's, and so change no others.
export function restore(changes) {
  set(changes, true);
}

// What the server made of a gesture.
export function adopt(changes) {
  set(changes, false);
}

export function pick(source, names) {
  return Object.fromEntries(names.map(name => [name, source[name]]));
}

export function namesThatDiffer(other) {
  return Object.keys(settings).filter(name => settings[name] !== other[name]);
}
