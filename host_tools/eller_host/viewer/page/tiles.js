// The parts of the maze that have been fetched. A fetch is dropped when its place leaves the view.

import { EAST, NORTH, OPEN_SOUTH, OPEN_WEST, STEP_X, STEP_Y } from "./cells.js";
import { TILE, pairAt, rowBytes } from "./cells.js";

/** @import { Box, Cell, Facts, Source, Tile } from "./types.js" */

/**
 * @typedef {Tile & {width: number, rows: number, asked: number}} HeldTile
 * It has `rows` rows, and `asked` is how many there were when it was asked for.
 */

/**
 * @typedef {object} ComingTile
 * @property {Promise<void>} done
 * @property {AbortController} stop
 * @property {boolean} needed wherever the view goes
 * @property {boolean} slow
 */

const MOST_TILES = 1024; // 16 MB
const CELLS_AHEAD = 48; // around the view, so that a drag finds its walls waiting
const SLOW_MS = 400; // a shorter wait needs no explaining

export class Tiles {
  /** @type {Map<string, HeldTile>} */
  #held = new Map();
  /** @type {Map<string, ComingTile>} */
  #coming = new Map();
  damaged = false; // as far as has been seen

  // These are about the tiles in view.
  busy = false;
  slow = false;
  problem = "";

  /**
   * @param {Source} source
   * @param {Facts} facts
   * @param {() => void} changed
   */
  constructor(source, { width, tileMap, state }, changed) {
    this.source = source;
    this.width = width;
    this.tileMap = tileMap;
    this.rows = state.rows; // so far
    this.changed = changed;
  }

  /**
   * The tile that holds this cell, if it is here.
   * @param {number} x
   * @param {number} y
   */
  at(x, y) {
    return this.#held.get(`${Math.floor(x / TILE)},${Math.floor(y / TILE)}`);
  }

  /**
   * Fetch what `box` lacks, and stop fetching all else.
   * @param {Box | null} box
   */
  show(box) {
    const seen = box ? this.#under(box, 0) : [];
    const wanted = box ? [...seen, ...this.#under(box, CELLS_AHEAD)] : [];
    const keys = new Set(wanted.map(String));
    for (const [key, { stop, needed }] of this.#coming) {
      if (keys.has(key) || needed) continue;
      stop.abort();
      this.#coming.delete(key);
    }
    for (const [key, tile] of this.#held) {
      const failed = !tile.rows; // and is tried again on the next visit
      if (!keys.has(key) && (failed || this.#held.size > MOST_TILES)) this.#held.delete(key);
    }
    for (const place of wanted) this.#fetch(place);
    this.busy = seen.some((place) => this.#coming.has(String(place)));
    this.slow = seen.some((place) => this.#coming.get(String(place))?.slow);
    this.problem = seen.map((place) => this.#held.get(String(place))?.problem).find(Boolean) ?? "";
  }

  /**
   * Wait for these cells, wherever the view is.
   * @param {Box} box
   */
  async need(box) {
    const waits = this.#under(box, 0).map((place) => {
      const coming = this.#fetch(place);
      if (coming) coming.needed = true;
      return coming?.done;
    });
    await Promise.all(waits);
  }

  /**
   * Whether there is a door on that side. What has not been fetched counts as a wall.
   * @param {Cell} cell
   * @param {number} move
   */
  isOpen([x, y], move) {
    const [toX, toY] = [x + STEP_X[move], y + STEP_Y[move]];
    if (toX < 0 || toX >= this.width || toY < 0 || toY >= this.rows) return false;
    if (this.tileMap) return Boolean(this.#bitsOf(toX, toY));
    if (move === EAST || move === NORTH) [x, y] = [toX, toY]; // the neighbour holds that wall
    return Boolean((this.#bitsOf(x, y) ?? 0) & (STEP_X[move] ? OPEN_WEST : OPEN_SOUTH));
  }

  /** @param {Cell} cell */
  isSolid([x, y]) {
    return this.tileMap && this.#bitsOf(x, y) === 0;
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  #bitsOf(x, y) {
    const tile = this.at(x, y);
    if (!tile || y % TILE >= tile.rows) return null;
    return pairAt(tile.bits, (y % TILE) * 4 * rowBytes(tile.width) + (x % TILE));
  }

  /**
   * @param {Box} box
   * @param {number} margin
   * @returns {Cell[]} the column and row of each tile
   */
  #under({ left, top, right, bottom }, margin) {
    const first = (/** @type {number} */ cell) => Math.max(0, Math.floor((cell - margin) / TILE));
    /** @type {Cell[]} */
    const places = [];
    for (let row = first(top); row * TILE < Math.min(bottom + margin, this.rows); row++) {
      const end = Math.min(right + margin, this.width);
      for (let column = first(left); column * TILE < end; column++) places.push([column, row]);
    }
    return places;
  }

  /** @param {Cell} place */
  #fetch([column, row]) {
    const key = `${column},${row}`;
    const asked = Math.min(TILE, this.rows - row * TILE);
    if (!this.#coming.has(key) && this.#held.get(key)?.asked !== asked) {
      const stop = new AbortController();
      const width = Math.min(TILE, this.width - column * TILE);
      const done = this.source
        .tile(column, row, stop.signal)
        .catch((error) => ({ bits: new Uint8Array(), lost: new Set(), problem: error.message }))
        .then((tile) => {
          if (stop.signal.aborted) return;
          this.#coming.delete(key);
          this.damaged ||= tile.lost.size > 0;
          this.#held.set(key, { ...tile, width, asked, rows: tile.bits.length / rowBytes(width) });
          this.changed();
        });
      const coming = { done, stop, needed: false, slow: false };
      this.#coming.set(key, coming);
      const timer = setTimeout(() => {
        coming.slow = true;
        this.changed();
      }, SLOW_MS);
      done.then(() => clearTimeout(timer));
    }
    return this.#coming.get(key);
  }
}
