// The board's terminal, a line at a time.

import { send } from "./link.js";
import { element } from "./types.js";

const KEPT_TEXT = 50_000; // characters
const NEAR_THE_END = 40; // pixels

/**
 * Keeps the end of a box in view while it grows, unless its reader has scrolled up.
 * @param {HTMLElement} box
 * @param {() => void} grow
 */
export function following(box, grow) {
  const atEnd = box.scrollHeight - box.scrollTop - box.clientHeight < NEAR_THE_END;
  grow();
  if (atEnd) box.scrollTop = box.scrollHeight;
}

/** @param {string} text */
export function showText(text) {
  const output = element("output");
  following(output, () => (output.textContent = (output.textContent + text).slice(-KEPT_TEXT)));
}

export function watchTerminal() {
  const line = /** @type {HTMLInputElement} */ (element("line"));
  const escape = () => send("type", "\x1b");
  element("command").onsubmit = (event) => {
    event.preventDefault();
    send("type", `${line.value}\r`);
    line.value = "";
    element("output").scrollTop = element("output").scrollHeight;
  };
  element("escape").onclick = escape;
  addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    escape();
    line.blur(); // so that the keys are the board's buttons again
  });
}
