// Taking things away: the present picture, a clip of the whole scene, or the command that renders one.
// Each first waits for the present settings to be drawn, so it cannot differ from the page.

import { $, all } from "./dom.js";
import { showError } from "./messages.js";
import { pictureSize, refresh, setPlaying } from "./pictures.js";
import { jsonLines, Mistake, post } from "./server.js";
import { onChange, settings } from "./settings.js";

const KEEP_FILE = 60_000;  // milliseconds, for the browser to save it

function download(href, name) {
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

async function saveStill(format) {
  setPlaying(false);
  if (!await refresh()) return;
  const name = `xorjax-step-${Math.floor(settings.step)}.${format}`;
  const response = await post("still", { state: { ...settings, ...pictureSize() }, format });
  const href = URL.createObjectURL(await response.blob());
  download(href, name);
  setTimeout(() => URL.revokeObjectURL(href), KEEP_FILE);
}

async function saveClip(format) {
  const bar = $("progress");
  bar.removeAttribute("value");
  bar.hidden = false;
  try {
    if (!await refresh()) return;
    for await (const line of jsonLines(await post("export", { state: settings, format }))) {
      if (line.error) throw new Mistake(line);
      if (line.file) download(`downloads/${encodeURIComponent(line.file)}`, line.file);
      else bar.value = line.progress;
    }
  } finally {
    bar.hidden = true;
  }
}

async function copyCommand() {
  const answer = await refresh();
  if (!answer) return;
  $("#command").textContent = answer.command;
  $("#command").hidden = false;
  $("#command").scrollIntoView({ block: "nearest" });
  try {
    await navigator.clipboard.writeText(answer.command);
    $("#copy").textContent = "Copied";
  } catch {
    $("#copy").textContent = "Copy it from below";
    getSelection().selectAllChildren($("#command"));
  }
}

// The `buttons` rest while the job of one of them runs.
function offer(buttons, job) {
  for (const button of buttons) {
    button.onclick = async () => {
      for (const each of buttons) each.disabled = true;
      await job(button.dataset).catch(showError);
      for (const each of buttons) each.disabled = false;
    };
  }
}

offer(all("[data-still]"), data => saveStill(data.still));
offer(all("[data-export]"), data => saveClip(data.export));
$("#copy").onclick = copyCommand;

// A command on show must not outlive its settings.
onChange((names, byUser) => {
  if (!byUser && !names.includes("weights")) return;
  $("#command").hidden = true;
  $("#copy").textContent = "Copy command";
});
