// Keeps the view in the address, so that a reload, a link and the Back button all find it again:
//   at=X,Y&zoom=PIXELS     the middle of the view, and the size of a cell
//   start=X,Y&finish=X,Y   the ends
//   solution=1 or 0        if that is not how the page was made
//   walk=X,Y               where the walk began, while walking
//   fit=1                  a walker sees the whole maze, on whatever screen

import { kept } from "./camera.js";
import { sameCell } from "./cells.js";
import { pageStatus } from "./status.js";

/** @import { Cell } from "./types.js" */
/** @import { World } from "./world.js" */

const SETTLE_MS = 100; // browsers limit how often an address may change
const ZOOM_DIGITS = 6;
const NONE = "none"; // for an end that the page was saved with, and that has been cleared
const JUMP = "jump"; // the history's state for an address that a jump has left or reached

let [addressTimer, latestHash] = [0, ""];

/**
 * @param {string | null} text
 * @returns {Cell | null}
 */
function parsePlace(text) {
  const match = text?.replaceAll("_", "").match(/^\s*(-?\d+(?:\.\d+)?)[\s,]+(-?\d+(?:\.\d+)?)\s*$/);
  return match ? [Number(match[1]), Number(match[2])] : null;
}

/**
 * Whatever the address does not mention stays as it is, but a place with no walk is for exploring.
 * @param {World} world
 */
export function readAddress(world, parts = new URLSearchParams(location.hash.slice(1))) {
  const { camera, marks, facts } = world;
  latestHash = ""; // so that a typed address is put right, even if it changes nothing
  world.complain("");
  const cellNamed = (/** @type {string} */ name) => {
    const cell = parsePlace(parts.get(name));
    return cell?.every(Number.isInteger) && camera.holds(cell) ? cell : null;
  };

  const [place, zoom] = [parsePlace(parts.get("at")), Number(parts.get("zoom"))];
  if (place) {
    world.following = false;
    world.explore();
    camera.moveTo(...place, zoom > 0 ? zoom : camera.zoom);
  }
  if (parts.has("fit")) camera.fit();

  const [start, finish] = /** @type {const} */ (["start", "finish"]).map((end) =>
    parts.get(end) === NONE ? null : (cellNamed(end) ?? marks[end]),
  );
  if (!sameCell(start, marks.start) || !sameCell(finish, marks.finish)) {
    const known = [world.suggestedEnds, world.ownEnds].find(
      (ends) => sameCell(start, ends.start) && sameCell(finish, ends.finish),
    );
    world.setEnds(known ?? { start, finish });
  }

  const { buttons } = pageStatus(world);
  if (parts.has("solution") && buttons.get("solution") === "") {
    world.showSolution(parts.get("solution") === "1");
  }
  const walkStart = cellNamed("walk");
  if (walkStart && !facts.crop && !sameCell(walkStart, marks.finish)) world.walkFrom(walkStart);
}

/**
 * Obey an address that has changed. Back and Forward undo only a jump: what the user has marked
 * since then stays, except that a walk needs its own ends.
 * @param {World} world
 */
export function followAddress(world) {
  const parts = new URLSearchParams(location.hash.slice(1));
  if (history.state === JUMP && !parts.has("walk")) {
    for (const name of ["start", "finish", "solution"]) parts.delete(name);
  }
  readAddress(world, parts);
}

/** @param {World} world */
function hashOf({ camera, facts, marks, following, walking, walker }) {
  const unset = facts.ends ? NONE : null;
  const solved = marks.wanted.has("solution");
  const parts = {
    at: following ? null : [kept(camera.x), kept(camera.y)],
    zoom: following ? null : Number(camera.zoom.toPrecision(ZOOM_DIGITS)),
    start: marks.start ?? unset,
    finish: marks.finish ?? unset,
    solution: solved === Boolean(facts.solved) ? null : Number(solved),
    walk: walking ? walker.start : null,
    fit: walking && camera.isFitted ? 1 : null,
  };
  const given = Object.entries(parts).filter(([, value]) => value !== null);
  return `#${given.map((part) => part.join("=")).join("&")}`;
}

/** @param {World} world */
export function writeAddress(world) {
  const hash = hashOf(world);
  if (hash === latestHash) return;
  latestHash = hash;
  const before = location.hash;
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => {
    const typedOver = location.hash !== before;
    if (!typedOver && hash !== (before || "#")) history.replaceState(history.state, "", hash);
  }, SETTLE_MS);
}

/**
 * Do something that takes the user elsewhere, in such a way that Back undoes it.
 * @param {World} world
 * @param {() => unknown} leave
 */
export function jump(world, leave) {
  const before = hashOf(world);
  leave();
  const after = hashOf(world);
  if (after === before) return;
  clearTimeout(addressTimer);
  history.replaceState(JUMP, "", before);
  history.pushState(JUMP, "", (latestHash = after));
}
