// The page keeps the settings and shows pictures. Each module here ties itself to its own part of the page.

import { readAddress } from "./address.js";
import "./controls.js";
import { $ } from "./dom.js";
import "./exports.js";
import "./keyboard.js";
import { refresh } from "./pictures.js";
import "./pointer.js";
import "./sliders.js";

await readAddress();
new ResizeObserver(refresh).observe($("canvas"));
