// The address holds every setting that is not as usual, so a bookmark does not depend on the command line.

import { showError, showNotice } from "./messages.js";
import { post } from "./server.js";
import { namesThatDiffer, onChange, pick, restore, settings, usual } from "./settings.js";

const WRITE_EVERY = 350;  // milliseconds. Browsers refuse to change the address with every picture.
const MOVING = ["step", "azimuth", "elevation", "zoom"];

let timer = null;
let written = null;  // the address that the settings were last known to belong to

function write() {
  clearTimeout(timer);
  timer = null;
  if (location.hash !== written) return;  // the user has gone to another, which is yet to be read
  const query = new URLSearchParams({ ...pick(settings, ["data", ...namesThatDiffer(usual)]), others: "usual" });
  try {
    history.replaceState(null, "", `#${query}`.replaceAll("%2C", ","));
  } catch {
    writeSoon();  // it has been changed too often
  }
  written = location.hash;
}

function writeSoon() {
  timer ??= setTimeout(write, WRITE_EVERY);
}

export async function readAddress() {
  const hash = location.hash;
  try {
    const inAddress = Object.fromEntries(new URLSearchParams(hash.slice(1)));
    const { state, ignored } = await (await post("address", { state: inAddress })).json();
    if (hash !== location.hash) return;
    written = hash;
    showNotice(ignored.length ? `Left out of the address, as there is no such setting: ${ignored.join(", ")}.` : "");
    restore(state);
  } catch (error) {
    written = hash;
    showError(error);
  }
}

onChange((names, byUser) => {
  const isChoice = byUser && names.some(name => !MOVING.includes(name));
  if (isChoice) write();
  else writeSoon();
});
addEventListener("hashchange", readAddress);
