// What buttons, keys and the pointer have in common.

import { about, act, setPlaying } from "./pictures.js";
import { choose, settings } from "./settings.js";

const LEAST_ZOOM = 0.5;
const MOST_ZOOM = 3;

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const rounded = (value, decimals) => Number(value.toFixed(decimals));

export function pauseAndAct(gesture, kind) {
  act(gesture, kind);
  setPlaying(false);
}

export function goToStep(step) {
  setPlaying(false);
  choose({ step: Math.max(0, step) });
}

export function stepBy(count) {
  goToStep((Math.floor(settings.step) || 0) + count);
}

export function changeSeedBy(count) {
  const seed = parseInt(settings.seed) || 0;
  choose({ seed: Math.max(0, seed + count) });
}

// Turn the 3D camera by these degrees.
export function orbit(across, up) {
  if (!about.camera) return;
  const azimuth = Number(settings.azimuth || about.camera.azimuth) + across;
  const elevation = Number(settings.elevation || about.camera.elevation) + up;
  choose({ azimuth: rounded(azimuth, 2), elevation: rounded(clamp(elevation, about.camera.lowest, 90), 2) });
}

export function zoomBy(factor) {
  if (about.camera) choose({ zoom: rounded(clamp(settings.zoom * factor, LEAST_ZOOM, MOST_ZOOM), 3) });
}

// `place` is "edge-on", "top" or "home".
export function lookFrom(place) {
  if (place === "edge-on" ? about.hasEdge : about.camera) act([place]);
}
