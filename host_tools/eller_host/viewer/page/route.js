// A path from a start, as a move for each step: the solution, or a walker's trail.

import { STEP_X, STEP_Y } from "./cells.js";
import { FINEST, Line } from "./line.js";

/** @import { Box, Cell } from "./types.js" */
/** @import { View } from "./line.js" */

const STRETCH = 256; // steps. Each stretch has a box, so that those out of view cost nothing

export class Route {
  length = 0; // in steps
  x = 0; // its last cell
  y = 0;
  #moves;
  /** @type {(Box & {x: number, y: number})[]} where each stretch begins, and what it stays in */
  #stretches = [];

  /**
   * @param {Cell} start
   * @param {Uint8Array} moves
   */
  constructor(start, moves = new Uint8Array()) {
    [this.x, this.y] = start;
    this.#moves = new Uint8Array(moves.length + STRETCH);
    for (const move of moves) this.push(move);
  }

  /** @returns {Cell} */
  get end() {
    return [this.x, this.y];
  }

  get moves() {
    return this.#moves.subarray(0, this.length);
  }

  get lastMove() {
    return this.length ? this.#moves[this.length - 1] : null;
  }

  /** @param {number} move */
  push(move) {
    if (this.length === this.#moves.length) {
      const longer = new Uint8Array(2 * this.length);
      longer.set(this.#moves);
      this.#moves = longer;
    }
    if (this.length % STRETCH === 0) {
      const { x, y } = this;
      this.#stretches.push({ x, y, left: x, top: y, right: x + 1, bottom: y + 1 });
    }
    this.#moves[this.length++] = move;
    this.x += STEP_X[move];
    this.y += STEP_Y[move];
    const box = this.#stretches[this.#stretches.length - 1];
    box.left = Math.min(box.left, this.x);
    box.top = Math.min(box.top, this.y);
    box.right = Math.max(box.right, this.x + 1);
    box.bottom = Math.max(box.bottom, this.y + 1);
  }

  pop() {
    const move = this.#moves[--this.length];
    this.x -= STEP_X[move];
    this.y -= STEP_Y[move];
    if (this.length % STRETCH === 0) this.#stretches.pop();
  }

  /**
   * The line through the middles of its cells, where it is in view.
   * @param {View} view
   */
  line(view) {
    const { box, scaleX, scaleY } = view;
    const line = new Line(view);
    this.#stretches.forEach(({ x, y, left, top, right, bottom }, number) => {
      if (left > box.right || right < box.left || top > box.bottom || bottom < box.top) {
        return line.end(x, y);
      }
      line.add(x, y);
      if (Math.max(right - left, bottom - top) * Math.min(scaleX, scaleY) < 2 * FINEST) return;
      const stop = Math.min(this.length, (number + 1) * STRETCH);
      for (let at = number * STRETCH; at < stop; at++) {
        line.add((x += STEP_X[this.#moves[at]]), (y += STEP_Y[this.#moves[at]]));
      }
    });
    line.end(this.x, this.y);
    return line.path;
  }
}
