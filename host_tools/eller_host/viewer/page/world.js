// All that the page knows, and what the user can do with it. Nothing here touches the document.

import { Camera } from "./camera.js";
import { sameCell } from "./cells.js";
import { Palette } from "./colours.js";
import { Marks } from "./marks.js";
import { COMPLAINTS, condition } from "./status.js";
import { Tiles } from "./tiles.js";
import { Walker } from "./walker.js";

/** @import { Cell, Ends, Facts, Source, State } from "./types.js" */

const MOST_CELLS_UNASKED = 5e7; // a larger maze takes memory and time only when the user says so
const LEAST_OPENING_ZOOM = 6; // a maze that fits at this zoom opens whole
const NEWEST_ROW_AT = 0.4; // of the view, below its middle
const ASK_AGAIN_MS = { changing: 100, still: 1000 };

export class World {
  walking = false; // or else exploring
  /** @type {"start" | "finish" | null} the end that a click sets */
  nextEnd = null;
  /** @type {Cell | null} the pixel under the pointer */
  pointer = null;
  usingKeys = false;
  complaint = ""; // about the last thing that the user asked for
  /** @type {Set<string>} the notices that the user has closed */
  closed = new Set();
  /** @type {"stopped" | "changed" | null} why `state` is no longer kept up, if it is not */
  outOfTouch = null;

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
    const usualStart = facts.suggested?.start ?? [0, 0];
    this.marks = new Marks(source, usualStart, changed, (ends) => this.setEnds(ends));
    this.walker = new Walker(this.tiles, this.camera, facts.identity);
    this.setEnds(facts.ends ?? { start: null, finish: null });
  }

  get cells() {
    return this.camera.columns * this.camera.rows;
  }

  /** Whether the page was made to be played: with two different ends, and no solution. */
  get isPuzzle() {
    const { ends, solved } = this.facts;
    return Boolean(ends && !solved && !sameCell(ends.start, ends.finish));
  }

  /** @returns {Ends} those that the maze marks, or else its corners */
  get ownEnds() {
    const { width, suggested } = this.facts;
    const { height } = this.state;
    /** @type {Cell | null} */
    const finish = height ? [width - 1, height - 1] : null;
    return suggested ?? { start: [0, 0], finish, gates: true };
  }

  /** @returns {Ends} */
  get suggestedEnds() {
    return this.facts.ends ?? this.ownEnds;
  }

  /** The first view. */
  open() {
    const { camera } = this;
    if (this.state.height && camera.fittedZoom >= LEAST_OPENING_ZOOM) camera.fit();
    else camera.home();
  }

  /**
   * Give the view a new size, in which what mattered in the old one is still to be seen.
   * @param {{width: number, height: number, ratio: number}} size
   */
  resize(size) {
    const { camera, walker } = this;
    const player = this.walking ? walker.trail?.end : null;
    const finish = walker.finish && camera.shows(walker.finish) ? walker.finish : null;
    const [wasFitted, showedAll] = [camera.isFitted, camera.showsAll];
    Object.assign(camera, size).moveTo(camera.x, camera.y);
    if (wasFitted || (player && showedAll)) camera.fit();
    if (!player) return;
    const isClear = (/** @type {Cell} */ cell) => camera.near && camera.shows(cell);
    if (finish && !(isClear(player) && isClear(finish))) camera.frame(player, finish);
    if (!isClear(player)) walker.show();
  }

  /** @param {string} text about what the user has just asked for, or "" if all is well */
  complain(text) {
    this.complaint = text;
    this.closed.delete(text);
    this.changed();
  }

  /** @param {Ends} ends */
  setEnds(ends) {
    const { walker, facts } = this;
    if (!sameCell(ends.start, walker.start) || !sameCell(ends.finish, walker.finish)) {
      this.explore();
      walker.putAway();
    }
    this.marks.setEnds(ends);
    // The ends that a page was made with move only after Start or Finish is pressed.
    const needsAsking = facts.crop || ends === facts.ends;
    this.nextEnd = needsAsking ? null : ends.start ? "finish" : "start";
  }

  /**
   * @param {"start" | "finish"} end
   * @param {Cell} cell
   */
  setEnd(end, cell) {
    const { start, finish } = this.marks;
    this.complain(this.tiles.isSolid(cell) ? COMPLAINTS.solid(cell) : "");
    if (!this.complaint) this.setEnds({ start, finish, [end]: cell });
  }

  clear() {
    this.marks.forget("solution");
    if (this.cells > MOST_CELLS_UNASKED) this.marks.forget("distances");
    this.setEnds({ start: null, finish: null });
  }

  /** @param {boolean} shown */
  showSolution(shown) {
    if (!shown) return this.marks.forget("solution");
    this.#fillInEnds();
    if (this.cells > MOST_CELLS_UNASKED) this.marks.request("solution");
    else this.marks.request("solution", "distances");
  }

  /** Walk from the start. If none is set, and the usual one is out of view, walk from here. */
  walk() {
    const { camera, marks, walker, tiles } = this;
    const wanderer = walker.trail && camera.shows(walker.trail.end) ? walker.start : null;
    const usual = this.suggestedEnds.start;
    if (marks.start || (!wanderer && usual && camera.shows(usual))) this.#fillInEnds();
    const start = marks.start ?? wanderer ?? camera.middle;
    if (sameCell(start, marks.finish)) return this.complain(COMPLAINTS.sameEnds);
    if (tiles.isSolid(start)) return this.complain(COMPLAINTS.solid(start));
    if (!this.hasRow(start[1])) return this.complain(COMPLAINTS.noRow(start[1]));
    this.walkFrom(start);
    walker.show();
  }

  /** @param {Cell} start */
  walkFrom(start) {
    const { marks } = this;
    if (marks.wanted.has("farthest")) marks.cancel();
    marks.problem = "";
    Object.assign(this, { walking: true, following: false });
    this.walker.resume(start, marks.finish);
    this.changed();
  }

  explore() {
    this.walking = false;
    this.marks.wanted.delete("shortest");
    this.changed();
  }

  /** If it is quick, find what the user would want next: a walk's shortest way, or colours. */
  workAhead() {
    const { marks, state } = this;
    if (condition(this) !== "whole" || state.checking || this.cells > MOST_CELLS_UNASKED) return;
    const feature = this.walking ? "shortest" : "distances";
    const isDue = this.walking ? !marks.problem : !this.camera.near && !marks.interrupted;
    if (isDue && !marks.wanted.has(feature)) marks.request(feature);
  }

  /** Keep up with the rows that arrive, and notice when the file changes or the server goes. */
  async keepUp() {
    for (;;) {
      const changing = (this.state.growing || this.state.checking) && !this.outOfTouch;
      const wait = changing ? ASK_AGAIN_MS.changing : ASK_AGAIN_MS.still;
      await new Promise((resume) => setTimeout(resume, wait));
      const state = await this.source.state().catch(() => null);
      const before = condition(this);
      const sameMaze = this.state.growing || state?.version === this.state.version;
      const outOfTouch = state ? (sameMaze ? null : "changed") : "stopped";
      if (outOfTouch !== this.outOfTouch) this.changed();
      this.outOfTouch = outOfTouch;
      if (!state || outOfTouch) this.following = false;
      else if (JSON.stringify(state) !== JSON.stringify(this.state)) await this.#become(state);
      if (condition(this) !== before) this.complain(""); // Its reason may be gone.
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

  /** @param {number} y */
  hasRow(y) {
    const { rows, lost } = this.state;
    return y < rows && !lost.some(([first, stop]) => first <= y && y < stop);
  }

  #fillInEnds() {
    const { start, finish } = this.marks;
    const usual = this.suggestedEnds;
    if (start && finish) return;
    if (!start && !finish) this.setEnds(usual);
    else this.setEnds({ start: start ?? usual.start, finish: finish ?? usual.finish });
  }
}
