// The colours of the canvas: the theme's, from style.css, and those of distances.

import { fromBase64 } from "./cells.js";

/** @import { DistanceMap } from "./types.js" */

const COLOUR_NAMES = /** @type {const} */ ([
  "background", "wall", "path", "start", "finish", "trail", "outside", "blank", "lost", "faint",
]);

/** @typedef {Record<(typeof COLOUR_NAMES)[number], string>} Colours */

export function themeColours() {
  const style = getComputedStyle(document.documentElement);
  const pairs = COLOUR_NAMES.map((name) => [name, style.getPropertyValue(`--${name}`).trim()]);
  return /** @type {Colours} */ (Object.fromEntries(pairs));
}

/** @param {Iterable<number>} channels red, green and blue */
const pixelOf = (channels) => new Uint32Array(Uint8Array.of(...channels, 255).buffer)[0];

/**
 * A colour as a pixel of an ImageData.
 * @param {string} colour #rrggbb
 */
export const asPixel = (colour) =>
  pixelOf([1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16)));

/**
 * @param {number} width
 * @param {number} height
 * @param {(pixels: Uint32Array) => void} paint
 */
export function painted(width, height, paint) {
  const image = new ImageData(width, height);
  paint(new Uint32Array(image.data.buffer));
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

export class Palette {
  /** @type {WeakMap<DistanceMap, OffscreenCanvas>} */
  #pictures = new WeakMap();
  /** @type {Uint8Array[]} */
  #levels = [];

  /** @param {string} base64 */
  constructor(base64) {
    const bytes = fromBase64(base64);
    for (let at = 0; at < bytes.length; at += 3) this.#levels.push(bytes.subarray(at, at + 3));
  }

  /**
   * Draw the colours of distance, from near to far. As a CSS gradient, so many can crash Firefox.
   * @param {HTMLCanvasElement} canvas
   */
  drawRamp(canvas) {
    const colours = this.#levels.slice(1).map(pixelOf);
    Object.assign(canvas, { width: colours.length, height: 1 });
    canvas.getContext("2d")?.drawImage(painted(colours.length, 1, (row) => row.set(colours)), 0, 0);
  }

  /**
   * Draw the map of distances, with a pixel for each block.
   * @param {DistanceMap} map
   */
  picture(map) {
    const { levels, columns } = map;
    const picture =
      this.#pictures.get(map) ??
      painted(columns, levels.length / columns, (pixels) => {
        const colours = this.#levels.map(pixelOf);
        for (let at = 0; at < levels.length; at++) pixels[at] = colours[levels[at]];
      });
    this.#pictures.set(map, picture);
    return picture;
  }
}
