// The receipt, in strips, as an endless one would outgrow any canvas.

import { following } from "./terminal.js";
import { element, facts } from "./types.js";

const STRIP_LINES = 512;
const OPAQUE = 255;

let printedLines = 0;

/** @param {string} dots A byte in each character, with the leftmost dot in its top bit. */
export function showPaper(dots) {
  const receipt = element("receipt");
  following(receipt, () => {
    for (let at = 0; at < dots.length; at += facts.paperBytes) {
      printLine(receipt, dots.slice(at, at + facts.paperBytes));
    }
  });
}

/**
 * @param {HTMLElement} receipt
 * @param {string} dots
 */
function printLine(receipt, dots) {
  const width = 8 * dots.length;
  const y = printedLines++ % STRIP_LINES;
  if (y === 0) {
    const paper = receipt.appendChild(document.createElement("div"));
    Object.assign(paper.appendChild(document.createElement("canvas")), { width, height: STRIP_LINES });
  }
  const strip = /** @type {HTMLCanvasElement} */ (receipt.lastChild?.firstChild);
  const line = new ImageData(width, 1);
  for (let x = 0; x < width; x++) {
    if (dots.charCodeAt(x >> 3) & (0x80 >> (x & 7))) line.data[4 * x + 3] = OPAQUE;
  }
  strip.getContext("2d")?.putImageData(line, 0, y);
  // What is not printed yet is still inside the printer. A margin's percent is of the width.
  strip.style.marginBottom = `${(-100 * (STRIP_LINES - 1 - y)) / width}%`;
}
