// The whole maze in a corner, with the view and the walker in it. Pressing it goes there.

import { jump } from "./address.js";
import { clamp } from "./cells.js";
import { THINNEST_LOSS, drawDot } from "./picture.js";

/** @import { Cell } from "./types.js" */
/** @import { Colours } from "./colours.js" */
/** @import { World } from "./world.js" */

// In CSS pixels.
const LONG_SIDE = 160;
const SHORT_SIDE = 36; // at least: a thin maze is stretched
const SMALLEST_FRAME = 8;
const DOT = 3.5; // its radius
const MOST_OF_THE_VIEW = 0.25;

export class Minimap {
  /** @type {unknown[]} what the backdrop was drawn from */
  #drawnFrom = [];
  #backdrop = document.createElement("canvas");

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {World} world
   */
  constructor(canvas, world) {
    this.canvas = canvas;
    this.world = world;
    const { camera } = world;
    const go = (/** @type {PointerEvent} */ event) => {
      world.following = false;
      const [x, y] = [event.offsetX / canvas.clientWidth, event.offsetY / canvas.clientHeight];
      camera.moveTo(x * camera.columns - 0.5, y * camera.rows - 0.5);
    };
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      jump(world, () => go(event));
    };
    canvas.onpointermove = (event) => canvas.hasPointerCapture(event.pointerId) && go(event);
  }

  /** @param {Colours} colours */
  draw(colours) {
    const { canvas } = this;
    const { camera, marks, tiles, state, walker, walking } = this.world;
    const { columns, rows, ratio, box } = camera;
    canvas.hidden = camera.showsAll;
    if (canvas.hidden) return;
    const room = Math.min(camera.width, 2 * camera.height);
    const long = Math.min(LONG_SIDE * ratio, MOST_OF_THE_VIEW * room);
    const [width, height] = [columns, rows].map((cells) =>
      Math.round(Math.max(SHORT_SIDE * ratio, (long * cells) / Math.max(columns, rows))),
    );
    const shown = [marks.distances, marks.shownSolution, marks.start, marks.finish, walking];
    const from = [width, height, rows, tiles.rows, state.lost, colours, ...shown];
    if (from.some((part, at) => part !== this.#drawnFrom[at])) {
      this.#drawnFrom = from;
      for (const sized of [canvas, this.#backdrop]) Object.assign(sized, { width, height });
      Object.assign(canvas.style, { width: `${width / ratio}px`, height: `${height / ratio}px` });
      this.#drawBackdrop(colours);
    }

    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    const frame = (/** @type {number[]} */ [first, stop, cells, pixels]) => {
      const [near, far] = [first, stop].map((cell) => clamp(cell / cells, 0, 1) * pixels);
      const size = Math.max(far - near, SMALLEST_FRAME * ratio);
      return [clamp((near + far - size) / 2, 0, pixels - size), size];
    };
    const [x, across] = frame([box.left, box.right, columns, width]);
    const [y, down] = frame([box.top, box.bottom, rows, height]);
    pen.drawImage(this.#backdrop, 0, 0);
    const thicknesses = { [colours.background]: 4, [colours.trail]: 2 };
    for (const [colour, thickness] of Object.entries(thicknesses)) {
      pen.strokeStyle = colour;
      pen.lineWidth = thickness * ratio;
      pen.strokeRect(x, y, across, down);
    }
    if (walker.trail) this.#mark(pen, walker.trail.end, colours, "trail");
  }

  /**
   * Draw a dot, ringed with the background that its colour was chosen for.
   * One in a corner is moved in, to be seen whole.
   * @param {CanvasRenderingContext2D} pen
   * @param {Cell} cell
   * @param {Colours} colours
   * @param {keyof Colours} part
   */
  #mark(pen, [x, y], colours, part) {
    const { width, height } = this.canvas;
    const { columns, rows, ratio } = this.world.camera;
    const radius = DOT * ratio;
    const across = clamp(((x + 0.5) * width) / columns, radius, width - radius);
    const down = clamp(((y + 0.5) * height) / rows, radius, height - radius);
    drawDot(pen, across, down, radius + ratio, colours.background);
    drawDot(pen, across, down, radius, colours[part]);
  }

  /** @param {Colours} colours */
  #drawBackdrop(colours) {
    const { width, height } = this.#backdrop;
    const { camera, marks, tiles, palette, state, walking } = this.world;
    const { columns, rows, ratio } = camera;
    const pen = /** @type {CanvasRenderingContext2D} */ (this.#backdrop.getContext("2d"));
    const [scaleX, scaleY] = [width / columns, height / rows];
    const pixelX = (/** @type {number} */ x) => (x + 0.5) * scaleX;
    const pixelY = (/** @type {number} */ y) => (y + 0.5) * scaleY;
    pen.fillStyle = colours.outside;
    pen.fillRect(0, 0, width, height);
    pen.fillStyle = colours.blank;
    pen.fillRect(0, 0, width, tiles.rows * scaleY);
    pen.fillStyle = colours.lost;
    for (const [first, stop] of state.lost) {
      const thickness = Math.max((stop - first) * scaleY, THINNEST_LOSS * ratio);
      pen.fillRect(0, ((first + stop) * scaleY - thickness) / 2, width, thickness);
    }
    if (marks.distances && !walking) {
      const [across, down] = marks.distances.block;
      const picture = palette.picture(marks.distances);
      pen.drawImage(picture, 0, 0, columns / across, rows / down, 0, 0, width, height);
    }
    if (marks.shownSolution) {
      const box = { left: 0, top: 0, right: columns, bottom: rows };
      Object.assign(pen, { strokeStyle: colours.path, lineWidth: 1.5 * ratio, lineJoin: "bevel" });
      pen.stroke(marks.shownSolution.line({ box, scaleX, scaleY, pixelX, pixelY }));
    }
    for (const end of /** @type {const} */ (["finish", "start"])) {
      const cell = marks[end];
      if (cell) this.#mark(pen, cell, colours, end);
    }
  }
}
