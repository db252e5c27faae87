// The one place that decides what state the page is in: what it says, and which buttons work.
// panels.js shows the answer, and controls.js obeys it.

import { counted, sameCell } from "./cells.js";
import { SERVER_STOPPED } from "./served.js";

/** @import { Cell } from "./types.js" */
/** @import { World } from "./world.js" */

/** What is said when the user asks for something that cannot be done. */
export const COMPLAINTS = {
  solid: (/** @type {Cell} */ cell) => `Tile ${cell} is a wall.`,
  noRow: (/** @type {number} */ y) => `A walk cannot start in row ${y}, which is missing.`,
  sameEnds: "The start and the finish are the same cell. Move one of them first.",
  noPlace: (/** @type {Cell} */ last) => `Type a cell as X,Y, such as ${last}.`,
  outside: (/** @type {Cell} */ cell, /** @type {Cell} */ last) =>
    `Cell ${cell} is outside the maze, which is 0,0 to ${last}.`,
  unclearPlace: (/** @type {Cell[]} */ cells) =>
    `That could be ${cells.join(" or ")}. Put a space between X and Y.`,
};

/** For each condition of the maze, why it can be neither solved nor coloured. */
const WHY_NOT_SOLVED = {
  stopped: "Only a running viewer can solve or colour the maze.",
  changed: "The maze that is shown is no longer there to solve or colour.",
  damaged: "Solving and colouring need every row, and some are damaged.",
  arriving: "Solving and colouring need every row, and some are yet to come.",
  unfinished: "Solving and colouring need a maze that is whole.",
  crop: "A crop's paths are cut, so it cannot be solved or coloured.",
  tooBig: "This maze is too big to colour by distance or to solve.",
  whole: "",
};

const TASKS = {
  farthest: "Finding the farthest two",
  solution: "Solving",
  shortest: "Solving",
  distances: "Colouring by distance",
};

const ALWAYS = ["in", "out", "fit", "theme", "closer", "cancel", "reload"];
const FOR_WALKING = ["explore", "over"];
const FOR_LOOKING = ["visit", "help", "save"];
const FOR_PATHS = [
  "suggested", "farthest", "clear", "start", "finish", "solution", "colour", "walk",
];
export const BUTTONS = [...ALWAYS, ...FOR_WALKING, ...FOR_LOOKING, ...FOR_PATHS, "follow"];

/**
 * The condition of the maze. The first that applies is the one that matters.
 * @param {World} world
 * @returns {keyof typeof WHY_NOT_SOLVED}
 */
export function condition({ outOfTouch, state, tiles, facts, cells }) {
  if (outOfTouch) return outOfTouch;
  if (state.lost.length || tiles.damaged) return "damaged";
  if (state.growing) return "arriving";
  if (facts.crop) return "crop";
  if (cells > (facts.mostCells ?? Infinity)) return "tooBig";
  return state.whole ? "whole" : "unfinished";
}

/**
 * What is wrong. Only the root cause is told, as whatever else fails follows from it.
 * @param {World} world
 */
function fault({ outOfTouch, facts, state, tiles }) {
  if (outOfTouch === "stopped") return SERVER_STOPPED;
  if (outOfTouch === "changed") return `${facts.name} has changed since this page was loaded.`;
  return state.problem || tiles.problem;
}

/**
 * The text of each notice over the maze, or "" if it is not called for.
 * @param {World} world
 */
function notices(world) {
  const { camera, marks, tiles, walking, complaint } = world;
  const wrong = fault(world);
  const task = walking ? null : marks.task;
  const isBlank = !camera.near && (walking || !(marks.distances || task));
  const failure = wrong && condition(world) !== "whole" ? "" : marks.problem;
  return {
    fault: wrong,
    complaint: complaint || (failure === wrong ? "" : failure),
    task: task ? `${TASKS[task.feature]}: ${task.label}` : "",
    slow: tiles.slow && !wrong ? "Preparing the walls. The first run takes a few seconds." : "",
    far: isBlank && !wrong ? "This is too far out to show walls." : "",
  };
}

/** @param {number} milliseconds */
function duration(milliseconds) {
  const seconds = Math.max(1, Math.round(milliseconds / 1000));
  if (seconds < 60) return counted(seconds, "second");
  return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

/** @param {World} world */
function walkingLine(world) {
  const { walker, marks, camera } = world;
  const { trail, steps, milliseconds, start, finish, arrived } = walker;
  if (!trail || !arrived) {
    const others = "or swipe, or use the arrow keys.";
    if (!finish) return `Drag the blue dot, ${others} There is no finish.`;
    if (!world.hasRow(finish[1])) {
      const state = condition(world) === "arriving" ? "yet to come" : "missing";
      return `Drag the blue dot, ${others} The row with the finish is ${state}.`;
    }
    if (camera.shows(finish)) return `Drag the blue dot to the ✕, ${others}`;
    return `Drag the blue dot, ${others} The small map shows the finish.`;
  }
  const time = duration(milliseconds);
  const result = `You reached the finish in ${counted(steps, "step")} and ${time}!`;
  const shortest = sameCell(start, marks.start) ? marks.solution?.length : undefined;
  if (shortest === steps) return `${result} That is the shortest way.`;
  if (shortest) return `${result} The shortest way is ${counted(shortest, "step")}.`;
  return `${result} Wrong turns took ${counted(steps - trail.length, "step")}.`;
}

/** @param {World} world */
function exploringLine({ facts, marks, isPuzzle }) {
  const { start, finish, shownSolution } = marks;
  if (facts.crop) {
    return "This is a piece of a larger maze, so its paths are cut. You can move, zoom and save.";
  }
  if (shownSolution) {
    const cells = counted(shownSolution.length + 1, "cell");
    return `The solution from ${start} to ${finish} has ${cells}.`;
  }
  const ends = (start ? `Start ${start}. ` : "") + (finish ? `Finish ${finish}. ` : "");
  if (isPuzzle && facts.ends) {
    const asSent = sameCell(start, facts.ends.start) && sameCell(finish, facts.ends.finish);
    return ends + (asSent ? "Walk goes back to the puzzle." : "Suggested ends resets the puzzle.");
  }
  return ends || "This maze has no ends yet. Pick two cells, or press Walk.";
}

/** @param {World} world */
function about(world) {
  const { state, outOfTouch } = world;
  if (outOfTouch) return state.about;
  if (state.growing) return `${state.about}, ${counted(state.rows, "row")} so far`;
  return state.checking ? `${state.about}, being checked` : state.about;
}

/**
 * The buttons that are there to be pressed, each with why it will not work, or "" if it will.
 * @param {World} world
 */
function buttons(world) {
  const { walking, facts, marks, outOfTouch } = world;
  const now = condition(world);
  const ids = [...ALWAYS, ...(walking ? FOR_WALKING : FOR_LOOKING)];
  if (!walking && !facts.crop) ids.push(...FOR_PATHS);
  if (walking && marks.wanted.has("solution")) ids.push("solution"); // only to hide it
  if (!walking && world.state.growing && !outOfTouch) ids.push("follow");
  const offered = new Map(ids.map((id) => [id, ""]));
  if (outOfTouch !== "changed") offered.delete("reload");
  const solved = marks.solution || marks.wanted.has("solution"); // so it can be shown or hidden
  for (const id of ["farthest", "colour", ...(solved ? [] : ["solution"])]) {
    if (offered.has(id)) offered.set(id, WHY_NOT_SOLVED[now]);
  }
  return offered;
}

/** @param {World} world */
export function pageStatus(world) {
  const { walking, walker, marks, nextEnd, following } = world;
  const won = walking && walker.arrived;
  return {
    mode: walking ? "walking" : "exploring",
    won,
    about: about(world),
    line: walking ? walkingLine(world) : exploringLine(world),
    steps: walking && !won ? counted(walker.steps, "step") : "",
    startOver: walker.erased ? "Undo" : won ? "Play again" : "Start over",
    notices: notices(world),
    buttons: buttons(world),
    pressed: {
      start: nextEnd === "start",
      finish: nextEnd === "finish",
      solution: marks.wanted.has("solution"),
      follow: following,
    },
  };
}
