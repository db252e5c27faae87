// The buttons, the keys, and the box for going to a cell.

import { parsePlace } from "./address.js";
import { EAST, NORTH, SOUTH, STEP_X, STEP_Y, WEST } from "./cells.js";
import { button, element, typed } from "./elements.js";

/** @import { Cell } from "./types.js" */
/** @import { World } from "./world.js" */

const ZOOM_STEP = 2;
const ARROW_PIXELS = 64;
const SAVING_MS = 60_000; // time for a browser to ask where to save
/** @type {Record<string, number | undefined>} */
const ARROWS = { ArrowLeft: WEST, ArrowDown: SOUTH, ArrowRight: EAST, ArrowUp: NORTH };

/**
 * @param {HTMLCanvasElement} canvas
 * @param {World} world
 */
function saveView(canvas, { facts, camera }) {
  const name = `${facts.name.replace(/\.\w+$/, "")}-${camera.middle.join("-")}.png`;
  canvas.toBlob((png) => {
    if (!png) return;
    const href = URL.createObjectURL(png);
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), SAVING_MS);
  });
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {World} world
 */
export function listenToControls(canvas, world) {
  const { camera, marks, walker } = world;
  const place = typed("place", HTMLInputElement);
  const help = typed("keys", HTMLDialogElement);

  /** @param {Cell} cell */
  function visit(cell) {
    world.following = false;
    world.usingKeys = true;
    camera.visit(cell);
  }

  /**
   * @param {number} move
   * @param {boolean} shifted
   */
  function pressArrow(move, shifted) {
    if (walker.trail && !walker.arrived) return walker.go(move, shifted);
    const cells = (/** @type {number} */ scale) =>
      shifted ? 1 : Math.ceil((ARROW_PIXELS * camera.ratio) / scale);
    const [x, y] = camera.middle;
    world.following = false;
    camera.moveTo(x + STEP_X[move] * cells(camera.scaleX), y + STEP_Y[move] * cells(camera.scaleY));
  }

  /** @type {Record<string, () => unknown>} */
  const buttons = {
    in: () => camera.zoomBy(ZOOM_STEP),
    out: () => camera.zoomBy(1 / ZOOM_STEP),
    fit() {
      world.following = false;
      camera.fit();
    },
    suggested: () => world.setEnds(world.suggestedEnds),
    farthest: () => world.findFarthest(),
    clear: () => world.clear(),
    start: () => (world.nextEnd = "start"),
    finish: () => (world.nextEnd = "finish"),
    solution: () => world.toggleSolution(),
    colour: () => marks.request("distances"),
    closer: () => camera.visit(camera.middle),
    cancel: () => marks.cancel(),
    walk: () => world.toggleWalking(),
    follow: () => (world.following = !world.following) && world.follow(),
    save: () => saveView(canvas, world),
    help: () => help.showModal(),
  };

  /** @type {Record<string, (() => unknown) | undefined>} */
  const keys = {
    "+": buttons.in,
    "=": buttons.in,
    "-": buttons.out,
    0: buttons.fit,
    "?": buttons.help,
    w: buttons.walk,
    g: () => place.select(),
    s: () => world.setEnd("start", camera.middle),
    f: () => world.setEnd("finish", camera.middle),
    home: () => visit([0, 0]),
    end: () => visit([camera.columns - 1, world.tiles.rows - 1]),
    escape: () => (marks.task ? marks.cancel() : walker.end()),
  };

  for (const [id, press] of Object.entries(buttons)) {
    button(id).onclick = () => {
      world.complaint = "";
      press();
      world.changed();
    };
  }

  document.onkeydown = (event) => {
    if (event.target === place && event.key === "Escape") canvas.focus();
    if (event.target === place || help.open) return;
    if (event.ctrlKey || event.metaKey || event.altKey) return; // the browser's own shortcuts
    const [move, press] = [ARROWS[event.key], keys[event.key.toLowerCase()]];
    if (move === undefined && !press) return;
    event.preventDefault();
    Object.assign(world, { usingKeys: true, complaint: "" });
    if (move === undefined) press?.();
    else pressArrow(move, event.shiftKey);
    world.changed();
  };

  element("go").onsubmit = (event) => {
    event.preventDefault();
    const cell = parsePlace(place.value);
    const last = [camera.columns - 1, camera.rows - 1];
    if (!cell?.every(Number.isInteger)) {
      world.complaint = `Type a cell as X,Y, such as ${last}.`;
    } else if (!camera.holds(cell)) {
      world.complaint = `Cell ${cell} is outside the maze, which is 0,0 to ${last}.`;
    } else {
      world.complaint = "";
      visit(cell);
      canvas.focus();
    }
    world.changed();
  };
}
