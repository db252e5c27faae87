// The buttons, the keys, and the box for going to a cell.

import { jump } from "./address.js";
import { EAST, NORTH, SOUTH, STEP_X, STEP_Y, WEST } from "./cells.js";
import { button, element, typed } from "./elements.js";
import { possiblePlaces } from "./places.js";
import { COMPLAINTS, pageStatus } from "./status.js";

/** @import { Cell } from "./types.js" */
/** @import { World } from "./world.js" */

const ZOOM_STEP = 2;
const ARROW_PIXELS = 64;
const SAVING_MS = 60_000; // time for a browser to ask where to save
/** @type {Record<string, number | undefined>} */
const ARROWS = { arrowleft: WEST, arrowdown: SOUTH, arrowright: EAST, arrowup: NORTH };
/** @type {typeof ARROWS} */
const WALKING_KEYS = { ...ARROWS, a: WEST, s: SOUTH, d: EAST, w: NORTH };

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
 * @param {() => void} switchTheme
 */
export function listenToControls(canvas, world, switchTheme) {
  const { camera, marks, walker } = world;
  const place = typed("place", HTMLInputElement);
  const help = typed("keys", HTMLDialogElement);

  /** @param {Cell} cell */
  function visit(cell) {
    jump(world, () => {
      Object.assign(world, { following: false, usingKeys: true });
      camera.visit(cell);
    });
  }

  function visitTypedPlace() {
    /** @type {Cell} */
    const last = [camera.columns - 1, camera.rows - 1];
    const cells = possiblePlaces(place.value, camera.middle);
    const inside = cells.filter((cell) => camera.holds(cell));
    if (!cells.length) return world.complain(COMPLAINTS.noPlace(last));
    if (!inside.length) return world.complain(COMPLAINTS.outside(cells[0], last));
    if (inside.length > 1) return world.complain(COMPLAINTS.unclearPlace(inside));
    visit(inside[0]);
    canvas.focus();
  }

  /**
   * @param {number} move
   * @param {boolean} shifted
   */
  function pressArrow(move, shifted) {
    if (world.walking) return walker.go(move, shifted);
    const cells = (/** @type {number} */ scale) =>
      shifted ? 1 : Math.ceil((ARROW_PIXELS * camera.ratio) / scale);
    const [x, y] = camera.middle;
    world.following = false;
    camera.moveTo(x + STEP_X[move] * cells(camera.scaleX), y + STEP_Y[move] * cells(camera.scaleY));
  }

  /** @type {Record<string, () => unknown>} */
  const buttons = {
    in: () => (world.walking ? walker : camera).zoomBy(ZOOM_STEP),
    out: () => (world.walking ? walker : camera).zoomBy(1 / ZOOM_STEP),
    fit: () =>
      jump(world, () => {
        world.following = false;
        camera.fit();
      }),
    suggested: () => world.setEnds(world.suggestedEnds),
    farthest: () => marks.request("farthest"),
    clear: () => world.clear(),
    start: () => (world.nextEnd = "start"),
    finish: () => (world.nextEnd = "finish"),
    solution: () => world.showSolution(!marks.wanted.has("solution")),
    colour: () => marks.request("distances"),
    closer: () => (world.walking ? walker.show() : jump(world, () => camera.visit(camera.middle))),
    cancel: () => marks.cancel(),
    walk: () => jump(world, () => world.walk()),
    explore: () => jump(world, () => world.explore()),
    over: () => walker.startOver(),
    follow: () => (world.following = !world.following) && world.follow(),
    save: () => saveView(canvas, world),
    reload: () => location.reload(),
    theme: switchTheme,
    help: () => help.showModal(),
  };

  /**
   * Do what a button does, or else `action`, if that button is there and works.
   * @param {string} id
   */
  function press(id, action = buttons[id]) {
    const whyNot = pageStatus(world).buttons.get(id);
    if (whyNot === undefined) return;
    world.complain(whyNot);
    if (!whyNot) action();
  }

  function cancelOrCloseNotices() {
    const { notices } = pageStatus(world);
    if (notices.task) marks.cancel();
    else for (const text of Object.values(notices)) world.closed.add(text);
  }

  /** @type {Record<string, (() => unknown) | undefined>} */
  const keys = {
    "+": () => press("in"),
    "=": () => press("in"),
    "-": () => press("out"),
    0: () => press("fit"),
    "?": () => help.showModal(),
    w: () => press("walk"),
    g: () => press("visit", () => place.select()),
    s: () => press("start", () => world.setEnd("start", camera.middle)),
    f: () => press("finish", () => world.setEnd("finish", camera.middle)),
    home: () => press("visit", () => visit([0, 0])),
    end: () => press("visit", () => visit([camera.columns - 1, world.tiles.rows - 1])),
    escape: cancelOrCloseNotices,
  };

  for (const id of Object.keys(buttons)) {
    button(id).onclick = (event) => {
      press(id);
      // Otherwise Space or Enter, in the middle of a walk, would press the button again.
      const byPointer = event.detail > 0;
      if (["walk", "explore", "over"].includes(id) || (byPointer && world.walking)) canvas.focus();
    };
  }

  element("go").onsubmit = (event) => {
    event.preventDefault();
    press("visit", visitTypedPlace);
  };

  for (const id of ["fault", "complaint", "slow", "far"]) {
    button(`${id}-close`).onclick = () => {
      world.closed.add(element(`${id}-text`).textContent);
      world.changed();
    };
  }

  document.onkeydown = (event) => {
    if (event.target === place && event.key === "Escape") canvas.focus();
    if (event.target === place || help.open) return;
    if (event.ctrlKey || event.metaKey || event.altKey) return; // the browser's own shortcuts
    const key = event.key.toLowerCase();
    const move = (world.walking ? WALKING_KEYS : ARROWS)[key];
    if (move === undefined && !keys[key]) return;
    event.preventDefault();
    world.usingKeys = true;
    world.complain("");
    if (move === undefined) keys[key]?.();
    else pressArrow(move, event.shiftKey);
  };
}
