// Draws the canvas: walls up close, distances or a grid far out, and the marks on either.

import { clamp, roundNumber } from "./cells.js";
import { Walls } from "./walls.js";

/** @import { Cell, DistanceMap, State } from "./types.js" */
/** @import { Colours } from "./colours.js" */
/** @import { Route } from "./route.js" */
/** @import { World } from "./world.js" */

// In CSS pixels.
const GRID_GAP = 260; // at most
const LABEL_SIZE = 11;
const FAR_LINE = 2;
const FAR_DOT = 7;
const SMALLEST_DOT = 5;
export const THINNEST_LOSS = 3; // so that one damaged row shows, however far out
// As shares of a cell's floor.
const SOLUTION_WIDTH = 0.45;
const TRAIL_WIDTH = 0.25;
const DOT_RADIUS = 0.42;

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 * @param {string} colour
 */
export function drawDot(pen, x, y, radius, colour) {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}

const CROSS_REACH = 0.7; // of the radius, so that it takes no more room than a dot
const CROSS_WEIGHT = 0.6;

/**
 * The finish's shape, which differs from the start's without colour.
 * @type {typeof drawDot}
 */
function drawCross(pen, x, y, radius, colour) {
  const reach = CROSS_REACH * radius;
  pen.strokeStyle = colour;
  pen.lineWidth = CROSS_WEIGHT * radius;
  pen.beginPath();
  for (const rise of [reach, -reach]) {
    pen.moveTo(x - reach, y - rise);
    pen.lineTo(x + reach, y + rise);
  }
  pen.stroke();
}

export class Picture {
  #walls = new Walls();

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {World} world
   */
  constructor(canvas, world) {
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
    this.world = world;
    this.camera = world.camera;
  }

  /** @param {Colours} colours */
  draw(colours) {
    const { pen, camera } = this;
    const { tiles, marks, walker, walking, state } = this.world;
    pen.fillStyle = colours.outside;
    pen.fillRect(0, 0, camera.width, camera.height);
    this.#fillRows(camera.rows, colours.blank);
    if (camera.near) {
      this.#walls.draw(pen, camera, tiles, colours);
      this.#openGaps(colours.background);
    } else if (marks.distances && !walking) {
      this.#drawDistances(marks.distances);
    } else {
      this.#fillRows(tiles.rows, colours.background);
      this.#drawGrid(colours);
    }
    if (!camera.near) this.#markLostRows(state.lost, colours.lost);
    this.#drawRoute(marks.shownSolution, SOLUTION_WIDTH, colours.path);
    this.#drawRoute(walker.trail, TRAIL_WIDTH, colours.trail);
    this.#drawMark(marks.finish, colours.finish, drawCross);
    this.#drawMark(walker.start ?? marks.start, colours.start);
    this.#drawMark(walker.trail?.end ?? null, colours.trail);
  }

  /**
   * Where the maze's first `rows` rows are, cut to the canvas, which is vague about huge numbers.
   * @param {number} rows
   */
  #visible(rows) {
    const { left, top, width, height, scaleX, scaleY, columns } = this.camera;
    const [x, right] = [0, columns * scaleX].map((edge) => clamp(edge - left, 0, width));
    const [y, bottom] = [0, rows * scaleY].map((edge) => clamp(edge - top, 0, height));
    return { x, y, width: right - x, height: bottom - y };
  }

  /**
   * @param {number} rows
   * @param {string} colour
   */
  #fillRows(rows, colour) {
    const { x, y, width, height } = this.#visible(rows);
    this.pen.fillStyle = colour;
    this.pen.fillRect(x, y, width, height);
  }

  /**
   * @param {State["lost"]} lost
   * @param {string} colour
   */
  #markLostRows(lost, colour) {
    const { top, scaleY, ratio, rows } = this.camera;
    const { x, width } = this.#visible(rows);
    this.pen.fillStyle = colour;
    for (const [first, stop] of lost) {
      const height = Math.max((stop - first) * scaleY, THINNEST_LOSS * ratio);
      this.pen.fillRect(x, ((first + stop) * scaleY - height) / 2 - top, width, height);
    }
  }

  /** @param {string} colour */
  #openGaps(colour) {
    const { scaleX: pitch, wall, left, top } = this.camera;
    const { start, finish, gates } = this.world.marks;
    const gaps = [...(this.world.facts.gaps ?? [])];
    if (gates && start && finish) {
      gaps.push([2 * start[0] + 1, 0], [2 * finish[0] + 1, 2 * finish[1] + 2]);
    }
    const edge = (/** @type {number} */ at) => Math.floor(at / 2) * pitch + (at % 2) * wall;
    this.pen.fillStyle = colour;
    for (const [x, y] of gaps) {
      const [across, down] = [x, y].map((at) => edge(at + 1) - edge(at));
      this.pen.fillRect(edge(x) - left, edge(y) - top, across, down);
    }
  }

  /** @param {DistanceMap} map */
  #drawDistances(map) {
    const { left, top, scaleX, scaleY, rows } = this.camera;
    const { x, y, width, height } = this.#visible(rows);
    const [across, down] = [map.block[0] * scaleX, map.block[1] * scaleY];
    const picture = this.world.palette.picture(map);
    const [fromX, fromY] = [(x + left) / across, (y + top) / down];
    this.pen.drawImage(picture, fromX, fromY, width / across, height / down, x, y, width, height);
  }

  /**
   * Lines at round numbers of cells, each with its number.
   * @param {Colours} colours
   */
  #drawGrid(colours) {
    const { pen } = this;
    const { left, top, scaleX, scaleY, ratio, rows, columns, box } = this.camera;
    const { x, y, width, height } = this.#visible(rows);
    const [line, size] = [Math.ceil(ratio), LABEL_SIZE * ratio];
    const marked = function* (/** @type {number[]} */ [first, stop, scale]) {
      const gap = roundNumber((GRID_GAP * ratio) / scale);
      const begin = Math.max(1, Math.ceil(first / gap)) * gap;
      for (let cell = begin; cell < stop; cell += gap) yield cell;
    };
    pen.font = `${size}px system-ui, sans-serif`;
    for (const cell of marked([box.left, Math.min(box.right, columns), scaleX])) {
      const at = Math.round(cell * scaleX - left);
      pen.fillStyle = colours.blank;
      pen.fillRect(at, y, line, height);
      pen.fillStyle = colours.faint;
      pen.fillText(`x ${cell.toLocaleString("en")}`, at + size / 2, y + height - size / 2);
    }
    for (const cell of marked([box.top, Math.min(box.bottom, rows), scaleY])) {
      const at = Math.round(cell * scaleY - top);
      pen.fillStyle = colours.blank;
      pen.fillRect(x, at, width, line);
      pen.fillStyle = colours.faint;
      const label = `y ${cell.toLocaleString("en")}`;
      const fitsInside = x + width >= this.camera.width || pen.measureText(label).width < width;
      pen.fillText(label, (fitsInside ? x : x + width) + size / 2, at - size / 2);
    }
  }

  /**
   * @param {Route | null} route
   * @param {number} share
   * @param {string} colour
   */
  #drawRoute(route, share, colour) {
    if (!route) return;
    const { pen, camera } = this;
    const floor = camera.scaleX - camera.wall;
    // With the same whole margin on each side, the line's edges fall between pixels.
    const crisp = floor - 2 * Math.floor((floor * (1 - share)) / 2);
    pen.lineWidth = camera.near ? crisp : FAR_LINE * camera.ratio;
    pen.lineJoin = camera.near ? "miter" : "bevel";
    pen.strokeStyle = colour;
    pen.stroke(route.line(camera));
  }

  /**
   * @param {Cell | null} cell
   * @param {string} colour
   */
  #drawMark(cell, colour, draw = drawDot) {
    if (!cell) return;
    const { camera } = this;
    const least = (camera.near ? SMALLEST_DOT : FAR_DOT) * camera.ratio;
    const radius = Math.max(least, camera.near ? DOT_RADIUS * (camera.scaleX - camera.wall) : 0);
    draw(this.pen, camera.pixelX(cell[0]), camera.pixelY(cell[1]), radius, colour);
  }
}
