// The ends, and what follows from them: the solution and the distances, found in the background.

import { sameCell } from "./cells.js";
import { Route } from "./route.js";

/** @import { Cell, DistanceMap, Ends, Source, Watch } from "./types.js" */

/**
 * @typedef {"farthest" | "solution" | "shortest" | "distances"} Feature
 * "shortest" finds the solution for its length alone, and does not show it.
 */

export class Marks {
  /** @type {Cell | null} */
  start = null;
  /** @type {Cell | null} */
  finish = null;
  gates = false;
  /** @type {Route | null} */
  solution = null;
  /** @type {DistanceMap | null} from `origin` */
  distances = null;
  /** @type {Set<Feature>} what is to be shown, and found again when an end moves */
  wanted = new Set();
  /** @type {{feature: Feature, label: string, share: number | null, stop: AbortController}?} */
  task = null;
  interrupted = false; // something was cancelled or has failed, so nothing should start unasked
  problem = "";

  /**
   * @param {Source} source
   * @param {Cell} usualStart
   * @param {() => void} changed
   * @param {(ends: Ends) => void} foundFarthest
   */
  constructor(source, usualStart, changed, foundFarthest) {
    this.source = source;
    this.usualStart = usualStart;
    this.changed = changed;
    this.foundFarthest = foundFarthest;
  }

  get origin() {
    return this.start ?? this.usualStart;
  }

  get shownSolution() {
    return this.wanted.has("solution") ? this.solution : null;
  }

  /** @param {Ends} ends */
  setEnds({ start, finish, gates = false }) {
    const newOrigin = !sameCell(start ?? this.usualStart, this.origin);
    if (newOrigin) this.distances = null;
    if (newOrigin || this.wanted.delete("farthest")) this.#stop();
    if (!sameCell(start, this.start) || !sameCell(finish, this.finish)) this.solution = null;
    this.wanted.delete("farthest");
    Object.assign(this, { start, finish, gates, problem: "" });
    this.#catchUp();
  }

  /** @param {Feature[]} features */
  request(...features) {
    for (const feature of features) this.wanted.add(feature);
    this.problem = "";
    this.#catchUp();
  }

  /** @param {Feature} feature */
  forget(feature) {
    if (this.task?.feature === feature) this.cancel();
    this.wanted.delete(feature);
    this.changed();
  }

  cancel() {
    this.#stop();
    for (let feature; (feature = this.#unmet()); ) this.wanted.delete(feature);
    this.interrupted = true;
    this.changed();
  }

  #stop() {
    this.task?.stop.abort();
    this.task = null;
  }

  /** @returns {Feature | null} */
  #unmet() {
    const { wanted } = this;
    if (wanted.has("farthest")) return "farthest";
    if (this.start && this.finish && !this.solution) {
      if (wanted.has("solution")) return "solution";
      if (wanted.has("shortest")) return "shortest";
    }
    return wanted.has("distances") && !this.distances ? "distances" : null;
  }

  async #catchUp() {
    this.changed();
    const feature = this.#unmet();
    if (this.task || !feature) return;
    const stop = new AbortController();
    const task = (this.task = { feature, label: "preparing", share: null, stop });
    /** @type {Watch} */
    const watch = {
      signal: stop.signal,
      progress: (label, share) => {
        Object.assign(task, { label, share });
        this.changed();
      },
    };
    try {
      await this.#find(feature, watch);
    } catch (error) {
      if (stop.signal.aborted) return;
      this.problem = /** @type {Error} */ (error).message;
      this.interrupted = true;
      this.wanted.delete(feature);
    }
    if (this.task === task) this.task = null;
    this.#catchUp();
  }

  /**
   * @param {Feature} feature
   * @param {Watch} watch
   */
  async #find(feature, watch) {
    const { source, start, finish } = this;
    if (feature === "farthest") {
      const ends = await source.farthest(watch);
      if (!watch.signal.aborted) this.foundFarthest(ends);
    } else if (feature === "distances") {
      const distances = await source.distances(this.origin, watch);
      if (!watch.signal.aborted) this.distances = distances;
    } else if (start && finish) {
      const moves = await source.solution(start, finish, watch);
      const current = sameCell(start, this.start) && sameCell(finish, this.finish);
      if (current) this.solution = new Route(start, moves);
    }
  }
}
