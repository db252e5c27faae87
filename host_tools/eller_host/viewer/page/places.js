// Reads a place as somebody types it. Commas may part X from Y, and group their digits too.

/** @import { Cell } from "./types.js" */

const WHOLE_NUMBER = /^(-?\d+|[1-9]\d{0,2}(,\d{3})+)$/;
const LABELLED = /^(?:x\s*([\d,]*\d))?[\s,]*(?:y\s*([\d,]*\d))?$/i; // as the grid prints it

/** @param {string} text */
const wholeNumber = (text) => (WHOLE_NUMBER.test(text) ? Number(text.replaceAll(",", "")) : NaN);

/**
 * Return every cell that `typedText` could mean: 1,200,300 is either 1,200300 or 1200,300.
 * @param {string} typedText
 * @param {Cell} here which gives the other number, if only x or only y is named
 * @returns {Cell[]}
 */
export function possiblePlaces(typedText, here) {
  const text = typedText.replaceAll("_", "").trim();
  const [labelled, x = `${here[0]}`, y = `${here[1]}`] = text.match(LABELLED) ?? [];
  const splits = [...text.matchAll(/[\s,]+/g)].map(({ index, 0: gap }) => [
    text.slice(0, index),
    text.slice(index + gap.length),
  ]);
  return (labelled && /\d/.test(labelled) ? [[x, y]] : splits)
    .map((pair) => /** @type {Cell} */ (pair.map(wholeNumber)))
    .filter((cell) => cell.every(Number.isInteger));
}
