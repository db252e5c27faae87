// The panel, turned so that its picture is upright, and enlarged by a whole number.

import { element, facts } from "./types.js";

const MOST_SCALE = 6;
const MOST_SCALE_OF_LEDS = 24;
const LEAST_SIDE_OF_A_SCREEN = 32; // pixels. A smaller panel is an LED matrix.
const NARROW = matchMedia("(max-width: 760px)");
const SHARE_OF_A_PHONE = 0.85; // of its height, which leaves room for the heading
const SHARE_BESIDE_A_RECEIPT = 0.6;
const EYE_GAMMA = 0.45; // A dimmed light looks brighter than it is.

const panel = /** @type {HTMLCanvasElement} */ (element("panel"));

/**
 * @param {Uint8Array} rgb The pixels of the unturned panel.
 * @param {number} quarters How far its picture is turned clockwise.
 * @param {number} brightness
 */
export function showPicture(rgb, quarters, brightness) {
  if (!facts.size) return;
  const [width, height] = facts.size;
  const image = quarters % 2 ? new ImageData(height, width) : new ImageData(width, height);
  // Where the upright picture's first pixel is on the panel, and the steps to its next ones.
  const [first, across, down] = [
    [0, 1, width],
    [width - 1, width, -1],
    [width * height - 1, -1, -width],
    [width * (height - 1), -width, 1],
  ][quarters];
  const pixels = new Uint32Array(image.data.buffer);
  for (let y = 0, to = 0; y < image.height; y++) {
    for (let x = 0; x < image.width; x++) {
      const from = 3 * (first + x * across + y * down);
      pixels[to++] = rgb[from] | (rgb[from + 1] << 8) | (rgb[from + 2] << 16) | 0xff000000;
    }
  }
  if (panel.width !== image.width || panel.height !== image.height) {
    [panel.width, panel.height] = [image.width, image.height];
    fitPanel();
  }
  panel.getContext("2d")?.putImageData(image, 0, 0);
  panel.style.filter = brightness < 1 ? `brightness(${brightness ** EYE_GAMMA})` : "";
}

/** Gives each of the panel's pixels as many of the screen's as there is room for. */
export function fitPanel() {
  const room = element("hardware");
  const share = facts.paperBytes ? SHARE_BESIDE_A_RECEIPT : 1;
  const tallest = NARROW.matches ? SHARE_OF_A_PHONE * innerHeight : share * room.clientHeight;
  const hasLeds = Math.min(panel.width, panel.height) < LEAST_SIDE_OF_A_SCREEN;
  panel.classList.toggle("leds", hasLeds);
  panel.style.maskSize = `${100 / panel.width}% ${100 / panel.height}%`;
  const mostScale = hasLeds ? MOST_SCALE_OF_LEDS : MOST_SCALE;
  for (let dots = Math.floor(mostScale * devicePixelRatio); dots > 0; dots--) {
    panel.style.width = `${(panel.width * dots) / devicePixelRatio}px`;
    panel.style.height = `${(panel.height * dots) / devicePixelRatio}px`;
    const board = element("board");
    if (board.offsetWidth <= room.clientWidth && board.offsetHeight <= tallest) return;
  }
}
