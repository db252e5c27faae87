// Somebody who walks the maze. The browser keeps each walk under its maze and its two ends, and
// all of its tabs share that one walk.

import { EAST, NORTH, SOUTH, WEST, clamp, neighbour, opposite, sameCell } from "./cells.js";
import { Route } from "./route.js";
import { recall, remember } from "./storage.js";

/** @import { Cell } from "./types.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Tiles } from "./tiles.js" */

/**
 * @typedef {object} Walk As the browser keeps it.
 * @property {string} [moves] a digit for each step of the trail
 * @property {number} [steps]
 * @property {number} [milliseconds]
 * @property {Walk} [erased] the walk before Start over, until this one takes a step
 */

const ROAM = 0.2; // of the view, from its middle, before the view follows
const EDGE = 3; // cells of the view that stay beyond the maze's border
const LONGEST_RUN = 256; // steps for one swipe
const PENCIL_REACH = 12; // steps to catch up with a quick finger
const CUT_CORNER = 2; // steps more than the direct way, for a finger that cuts a corner
const LONGEST_PAUSE_MS = 60_000; // a longer one is time away from the maze

/**
 * The moves that take a pencil to `target`. There are none if a wall is plainly in between.
 * @param {Tiles} tiles
 * @param {Cell} from
 * @param {Cell} target
 */
function pencilMoves(tiles, from, target) {
  const direct = Math.abs(target[0] - from[0]) + Math.abs(target[1] - from[1]);
  const most = Math.min(PENCIL_REACH, direct > 1 ? direct + CUT_CORNER : direct);
  const reached = new Map([[String(from), { cell: from, moves: /** @type {number[]} */ ([]) }]]);
  for (const { cell, moves } of reached.values()) {
    if (sameCell(cell, target)) return moves;
    for (const move of moves.length < most ? [WEST, SOUTH, EAST, NORTH] : []) {
      const next = neighbour(cell, move);
      if (tiles.isOpen(cell, move) && !reached.has(String(next))) {
        reached.set(String(next), { cell: next, moves: [...moves, move] });
      }
    }
  }
  return [];
}

export class Walker {
  /** @type {Route | null} the way back to the start. Null when there is no walk */
  trail = null;
  /** @type {Cell | null} */
  start = null;
  /** @type {Cell | null} */
  finish = null;
  steps = 0; // wrong turns and all
  milliseconds = 0; // from the first step to the latest
  /** @type {Walk | undefined} */
  erased;
  #stored = ""; // what the browser held when this tab last looked, as JSON
  #lastStepAt = 0;
  #moving = Promise.resolve();

  /**
   * @param {Tiles} tiles
   * @param {Camera} camera
   * @param {string} mazeName which no other maze has
   */
  constructor(tiles, camera, mazeName) {
    this.tiles = tiles;
    this.camera = camera;
    this.mazeName = mazeName;
  }

  get arrived() {
    return this.trail !== null && sameCell(this.trail.end, this.finish);
  }

  /**
   * Go on with the walk between these ends, or begin it if there has been none.
   * @param {Cell} start
   * @param {Cell | null} finish
   */
  resume(start, finish) {
    if (sameCell(start, this.start) && sameCell(finish, this.finish)) return;
    Object.assign(this, { start, finish });
    this.#load();
  }

  /** Go on from where another tab has got to, if one has walked since this one looked. */
  catchUp() {
    if (!this.start || JSON.stringify(recall(this.#name)) === this.#stored) return;
    this.#load();
    this.camera.changed();
  }

  /** Go back to the start. If that has just been done, undo it. */
  startOver() {
    this.catchUp();
    this.#become(this.erased ?? { erased: this.steps ? this.#walkSoFar : undefined });
    this.#save();
    this.show();
  }

  /** Take the walk off the screen. `resume` finds it again. */
  putAway() {
    this.trail = this.start = this.finish = null;
  }

  /** Bring the walker into view, close enough to see the walls. */
  show() {
    if (this.trail && !this.camera.near) this.camera.visit(this.trail.end);
    this.keepInView();
  }

  /**
   * Zoom about the walker, unless the user has moved away to look at something else.
   * @param {number} factor
   */
  zoomBy(factor) {
    const { camera, trail } = this;
    if (!trail || !camera.shows(trail.end)) return camera.zoomBy(factor);
    camera.zoomBy(factor, camera.pixelX(trail.x), camera.pixelY(trail.y));
    this.keepInView();
  }

  keepInView() {
    const { camera, trail } = this;
    if (!trail) return;
    const follow = (/** @type {number[]} */ [middle, walker, cellsInView, cells]) => {
      const roam = ROAM * cellsInView;
      if (cells <= cellsInView) return (cells - 1) / 2;
      // Only the top and the left stay near the view's edge: the far corner has the minimap.
      return Math.max(clamp(middle, walker - roam, walker + roam), cellsInView / 2 - EDGE);
    };
    camera.moveTo(
      follow([camera.x, trail.x, camera.width / camera.scaleX, camera.columns]),
      follow([camera.y, trail.y, camera.height / camera.scaleY, camera.rows]),
    );
  }

  /**
   * Take one step, or `run` to the next turning. Moves keep their order while walls are fetched.
   * @param {number} move
   * @param {boolean} run
   */
  go(move, run) {
    this.catchUp();
    const { trail } = this;
    if (trail) this.#moving = this.#moving.then(() => this.#walk(trail, move, run));
  }

  /**
   * Follow a pencil to `target`. The view stays still, or the maze would slide from under it.
   * @param {Cell} target
   */
  drawTo(target) {
    this.catchUp();
    const { trail } = this;
    if (!trail) return;
    for (const move of pencilMoves(this.tiles, trail.end, target)) {
      if (!this.arrived) this.#step(trail, move);
    }
  }

  /** The walk's name in the browser's storage. */
  get #name() {
    return `walk ${this.mazeName} from ${this.start} to ${this.finish}`;
  }

  /** @returns {Walk} */
  get #walkSoFar() {
    const { trail, steps, milliseconds, erased } = this;
    return { moves: trail?.moves.join(""), steps, milliseconds, erased };
  }

  /** @param {Walk} walk */
  #become({ moves = "", steps = 0, milliseconds = 0, erased }) {
    this.trail = this.start && new Route(this.start, Uint8Array.from(moves, Number));
    Object.assign(this, { steps, milliseconds, erased });
    this.#lastStepAt = performance.now();
  }

  #load() {
    const walk = recall(this.#name);
    this.#stored = JSON.stringify(walk);
    this.#become(walk ?? {});
  }

  #save() {
    remember(this.#name, this.#walkSoFar);
    this.#stored = JSON.stringify(recall(this.#name)); // The browser may have refused it.
  }

  /**
   * @param {Route} trail
   * @param {number} move
   * @param {boolean} run
   */
  async #walk(trail, move, run) {
    const sideways = [move ^ 1, opposite(move ^ 1)];
    for (let taken = 0; taken < (run ? LONGEST_RUN : 1); taken++) {
      const [x, y] = trail.end;
      await this.tiles.need({ left: x - 1, top: y - 1, right: x + 2, bottom: y + 2 });
      const isOpen = (/** @type {number} */ way) => this.tiles.isOpen(trail.end, way);
      if (trail !== this.trail || this.arrived) return;
      if (!isOpen(move) || (taken && sideways.some(isOpen))) return;
      this.#step(trail, move);
      this.keepInView();
    }
  }

  /**
   * @param {Route} trail
   * @param {number} move
   */
  #step(trail, move) {
    if (trail.lastMove === opposite(move)) trail.pop();
    else trail.push(move);
    const now = performance.now();
    if (this.steps) this.milliseconds += Math.min(now - this.#lastStepAt, LONGEST_PAUSE_MS);
    this.#lastStepAt = now;
    this.steps++;
    this.erased = undefined;
    this.#save();
    this.camera.changed();
  }
}
