// Cells, moves and packed rows. A row's number can pass 2^32, so it never meets a bit operator.

/** @import { Cell } from "./types.js" */

export const TILE = 256; // cells a side, as on the server
export const [WEST, SOUTH, EAST, NORTH] = [0, 1, 2, 3];
export const STEP_X = [-1, 0, 1, 0];
export const STEP_Y = [0, 1, 0, -1];
export const [OPEN_WEST, OPEN_SOUTH] = [1, 2];

/** @param {number} move */
export const opposite = (move) => move ^ 2;

/** @param {number} cells */
export const rowBytes = (cells) => Math.ceil(cells / 4);

/**
 * A cell's two bits.
 * @param {Uint8Array} bits
 * @param {number} index
 */
export const pairAt = (bits, index) => (bits[index >> 2] >> (2 * (index & 3))) & 3;

/**
 * @param {Cell | null} one
 * @param {Cell | null} other
 */
export const sameCell = (one, other) => String(one) === String(other);

/**
 * @param {Cell} cell
 * @param {number} move
 * @returns {Cell}
 */
export const neighbour = ([x, y], move) => [x + STEP_X[move], y + STEP_Y[move]];

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/** @param {string} text */
export function fromBase64(text) {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = characters.charCodeAt(at);
  return bytes;
}

/**
 * @param {number} number
 * @param {string} thing
 */
export const counted = (number, thing) =>
  `${number.toLocaleString("en")} ${thing}${number === 1 ? "" : "s"}`;

/**
 * The largest of 1, 2, 5, 10, 20 and so on that is no more than `most`.
 * @param {number} most
 */
export function roundNumber(most) {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(most)));
  return power * ([5, 2].find((factor) => factor * power <= most) ?? 1);
}
