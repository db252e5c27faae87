// All that the page knows, and what the user can do with it. Nothing here touches the document.

import { Camera } from "./camera.js";
import { Palette } from "./colours.js";
import { Marks } from "./marks.js";
import { Tiles } from "./tiles.js";
import { Walker } from "./walker.js";

/** @import { Cell, Ends, Facts, Source, State } from "./types.js" */

const MOST_CELLS_UNASKED = 5e7; // a larger maze takes memory and time only when the user says so
const LEAST_OPENING_ZOOM = 6; // a maze that fits at this zoom opens whole
const NEWEST_ROW_AT = 0.4; // of the view, below its middle
const ASK_AGAIN_MS = { growing: 100, still: 1000 };

export class World {
  /** @type {"start" | "finish"} the end that a click sets */
  nextEnd = "start";
  /** @type {Cell | null} the pixel under the pointer */
  pointer = null;
  usingKeys = false;
  complaint = ""; // about the last thing that the user asked for

  /**
   * @param {Facts} facts
   * @param {Source} source
   * @param {() => void} changed
   */
  constructor(facts, source, changed) {
    const { width, tileMap, state } = facts;
    this.facts = facts;
    this.source = source;
    this.changed = changed;
    this.state = state;
    this.following = state.growing;
    this.palette = new Palette(facts.palette);
    this.camera = new Camera(width, state.height ?? Math.max(1, state.rows), !tileMap, changed);
    this.tiles = new Tiles(source, facts, changed);
    this.marks = new Marks(source, facts.suggested?.start ?? [0, 0], changed);
    this.walker = new Walker(this.tiles, this.camera);
  }

  get cells() {
    return this.camera.columns * this.camera.rows;
  }

  /** Why the maze can be neither solved nor coloured, or "" if it can. */
  get obstacle() {
    const { growing, rows, height } = this.state;
    if (this.tiles.damaged) return "This maze is damaged, so it cannot be coloured or solved.";
    if (growing) return "This maze is still arriving, so it cannot be coloured or solved yet.";
    if (this.cells > (this.facts.mostCells ?? Infinity)) {
      return "This maze is too big to colour by distance or to solve.";
    }
    return rows === height ? "" : "This maze is unfinished, so it cannot be coloured or solved.";
  }

  /** @returns {Ends} */
  get suggestedEnds() {
    const { width, suggested } = this.facts;
    const { height } = this.state;
    /** @type {Cell | null} */
    const finish = height ? [width - 1, height - 1] : null;
    return suggested ?? { start: [0, 0], finish, gates: true };
  }

  /** The first view. */
  open() {
    const { camera } = this;
    if (this.state.height && camera.fittedZoom >= LEAST_OPENING_ZOOM) camera.fit();
    else camera.home();
  }

  /** @param {Ends} ends */
  setEnds(ends) {
    this.walker.end();
    this.marks.setEnds(ends);
    this.nextEnd = ends.start ? "finish" : "start";
  }

  /**
   * @param {"start" | "finish"} end
   * @param {Cell} cell
   */
  setEnd(end, cell) {
    const { start, finish } = this.marks;
    this.complaint = this.tiles.isSolid(cell) ? `Tile ${cell} is a wall.` : "";
    if (!this.complaint) this.setEnds({ start, finish, [end]: cell });
    this.changed();
  }

  clear() {
    this.marks.forget("solution");
    if (this.cells > MOST_CELLS_UNASKED) this.marks.forget("distances");
    this.setEnds({ start: null, finish: null });
  }

  findFarthest() {
    this.walker.end();
    this.nextEnd = "finish";
    this.marks.request("farthest");
  }

  toggleSolution() {
    if (this.marks.wanted.has("solution")) return this.marks.forget("solution");
    this.#fillInEnds();
    this.marks.request("solution", "distances");
  }

  toggleWalking() {
    if (this.walker.trail) return this.walker.end();
    if (this.marks.wanted.has("farthest")) this.marks.cancel();
    this.#fillInEnds();
    this.following = false;
    this.walker.begin(this.marks.origin, this.marks.finish);
  }

  /** Far out, a maze that is quick to colour is coloured without being asked. */
  colourIfCheap() {
    const { marks } = this;
    const cheap = !this.obstacle && this.cells <= MOST_CELLS_UNASKED;
    if (cheap && !this.camera.near && !marks.interrupted && !marks.wanted.has("distances")) {
      marks.request("distances");
    }
  }

  /** Keep up with the rows that arrive, and notice when the server goes. */
  async keepUp() {
    for (;;) {
      const wait = this.state.growing ? ASK_AGAIN_MS.growing : ASK_AGAIN_MS.still;
      await new Promise((resume) => setTimeout(resume, wait));
      const state = await this.source.state().catch((error) => ({
        ...this.state,
        problem: error.message,
      }));
      if (JSON.stringify(state) !== JSON.stringify(this.state)) await this.#become(state);
    }
  }

  /** Bring the newest row into view, once its walls are here, so that nothing flickers. */
  async follow() {
    const { camera, tiles } = this;
    const newest = tiles.rows - (NEWEST_ROW_AT * camera.height) / camera.scaleY;
    const down = Math.ceil(newest - camera.y);
    if (down <= 0 && tiles.rows > camera.box.top) return;
    const { box } = camera;
    if (camera.near) await tiles.need({ ...box, top: box.top + down, bottom: box.bottom + down });
    if (this.following) camera.moveTo(camera.x, newest);
  }

  /** @param {State} state */
  async #become(state) {
    const { camera } = this;
    this.tiles.rows = state.rows;
    camera.rows = state.height ?? Math.max(1, state.rows);
    if (this.following) await this.follow();
    this.following &&= state.growing;
    this.state = state;
    camera.moveTo(camera.x, camera.y);
  }

  #fillInEnds() {
    const { start, finish } = this.marks;
    const usual = this.suggestedEnds;
    if (start && finish) return;
    if (!start && !finish) this.setEnds(usual);
    else this.setEnds({ start: start ?? usual.start, finish: finish ?? usual.finish });
  }
}
