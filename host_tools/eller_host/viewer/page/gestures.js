// The mouse and fingers on the canvas: drag, wheel, pinch, click, and a walker's pencil and swipes.

import { EAST, NORTH, SOUTH, WEST } from "./cells.js";

/** @import { Cell } from "./types.js" */
/** @import { World } from "./world.js" */

// In CSS pixels.
const CLICK_SLACK = 5; // a press that strays farther is a drag
const SWIPE = 24;
const FINGERTIP = 28; // a press this near the walker picks up the pencil
const WHEEL_A_DOUBLING = 250;
const TOUCHPAD_PINCH_A_DOUBLING = 70; // which a browser sends as the wheel with Ctrl
const PENCIL_SLACK = 0.7; // of a cell, from the walker's middle, so that a wobble is not a step
const WHEEL_UNITS = [1, 30, 400]; // for a wheel that counts pixels, lines or pages
const PINCH_MS = 250; // the two fingers of a pinch land within this time of each other

/**
 * @param {HTMLCanvasElement} canvas
 * @param {World} world
 */
export function listenToGestures(canvas, world) {
  const { camera, walker } = world;
  /** @type {Map<number, Cell>} the pixel that each finger or button is down on */
  const down = new Map();
  let anchor = [0, 0]; // where the press, or its latest swipe, began
  let isClick = false;
  let pressedAt = 0; // the time of the latest press
  /** @type {"move" | "pencil" | "swipe"} what a drag does */
  let tool = "move";
  /** @type {number | null} */
  let lastSwipe = null;

  /** @returns {Cell} */
  const pixelUnder = (/** @type {MouseEvent} */ { offsetX, offsetY }) => [
    offsetX * camera.ratio,
    offsetY * camera.ratio,
  ];

  /** The middle of the first two fingers, and how far apart they are. */
  function grip() {
    const [[x, y], [otherX, otherY] = [x, y]] = down.values();
    return { x: (x + otherX) / 2, y: (y + otherY) / 2, span: Math.hypot(x - otherX, y - otherY) };
  }

  /** @param {Cell} pixel */
  function distanceFromWalker([x, y]) {
    const { trail } = walker;
    return trail ? Math.hypot(x - camera.pixelX(trail.x), y - camera.pixelY(trail.y)) : Infinity;
  }

  /** @param {PointerEvent} event */
  function isOnWalker(event) {
    const reach = Math.max(FINGERTIP * camera.ratio, camera.scaleX);
    return distanceFromWalker(pixelUnder(event)) <= reach;
  }

  /**
   * @param {PointerEvent} event the press that begins the drag
   * @returns {typeof tool}
   */
  function chooseTool(event) {
    if (!world.walking || !camera.near || down.size > 1) return "move";
    if (isOnWalker(event)) return "pencil";
    // A mouse has no second finger to move a large maze with.
    return event.pointerType === "mouse" && !camera.showsAll ? "move" : "swipe";
  }

  /** @param {Cell} pixel */
  function draw(pixel) {
    const cell = camera.cellAt(...pixel);
    if (cell && distanceFromWalker(pixel) > PENCIL_SLACK * camera.scaleX) walker.drawTo(cell);
  }

  /** @param {Cell} pixel */
  function swipe(pixel) {
    const [across, below] = [pixel[0] - anchor[0], pixel[1] - anchor[1]];
    if (Math.hypot(across, below) < SWIPE * camera.ratio) return;
    const [sideways, upright] = [across < 0 ? WEST : EAST, below < 0 ? NORTH : SOUTH];
    const move = Math.abs(across) > Math.abs(below) ? sideways : upright;
    if (move !== lastSwipe) walker.go(move, true);
    [anchor, lastSwipe] = [pixel, move];
  }

  canvas.onpointerdown = (event) => {
    if (event.button) return;
    if (down.size && event.timeStamp - pressedAt > PINCH_MS) {
      // One of the two is a resting thumb, which must not take the pencil from the other.
      if (tool === "pencil") return;
      if (tool === "swipe" && isOnWalker(event)) down.clear();
    }
    pressedAt = event.timeStamp;
    canvas.setPointerCapture(event.pointerId);
    anchor = world.pointer = pixelUnder(event);
    down.set(event.pointerId, world.pointer);
    isClick = down.size === 1;
    tool = chooseTool(event);
    lastSwipe = null;
    world.usingKeys = false;
    world.changed();
  };

  canvas.onpointermove = (event) => {
    const pixel = (world.pointer = pixelUnder(event));
    world.usingKeys = false;
    world.changed();
    if (!down.has(event.pointerId)) return;
    isClick &&= Math.hypot(pixel[0] - anchor[0], pixel[1] - anchor[1]) < CLICK_SLACK * camera.ratio;
    if (isClick) return;
    const before = grip();
    down.set(event.pointerId, pixel);
    if (tool === "pencil") return draw(pixel);
    if (tool === "swipe") return swipe(pixel);
    const after = grip();
    world.following = false;
    camera.moveBy(before.x - after.x, before.y - after.y);
    if (before.span && after.span) camera.zoomBy(after.span / before.span, after.x, after.y);
  };

  canvas.onpointerup = (event) => {
    if (!down.delete(event.pointerId)) return;
    const cell = camera.cellAt(...pixelUnder(event));
    if (tool === "pencil" && !isClick) {
      if (cell) walker.drawTo(cell);
      walker.keepInView();
    }
    if (isClick && cell && !world.walking && world.nextEnd) world.setEnd(world.nextEnd, cell);
  };

  canvas.onpointercancel = (event) => down.delete(event.pointerId);

  canvas.onpointerleave = (event) => {
    if (event.pointerType === "mouse") world.pointer = null; // a finger's cell stays to be read
    world.changed();
  };

  const turnWheel = (/** @type {WheelEvent} */ event) => {
    event.preventDefault();
    const doubling = event.ctrlKey ? TOUCHPAD_PINCH_A_DOUBLING : WHEEL_A_DOUBLING;
    const factor = 2 ** ((-event.deltaY * WHEEL_UNITS[event.deltaMode]) / doubling);
    camera.zoomBy(factor, ...pixelUnder(event));
  };
  canvas.addEventListener("wheel", turnWheel, { passive: false });
}
