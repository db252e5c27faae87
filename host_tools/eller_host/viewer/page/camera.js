// Which part of the maze is on the canvas. Pixels are the screen's own, except in `zoom`.

import { clamp } from "./cells.js";

/** @import { Box, Cell } from "./types.js" */

const USUAL_ZOOM = 16;
const LEAST_WALL_ZOOM = 3; // below this, walls are only static
const MOST_ZOOM = 96;
const MOST_FITTED_ZOOM = 48;
const THINNEST = 64; // far out, a thin maze is stretched to this many CSS pixels
const BORDER = 20; // CSS pixels around a maze that is shown whole
const WALLS_A_PITCH = 7;

/**
 * Round a number as the address does, so that an address gives the same pixels again.
 * @param {number} coordinate
 */
export const kept = (coordinate) => Number(coordinate.toFixed(3));

export class Camera {
  x = 0; // the place in the middle. Whole numbers are the middles of cells
  y = 0;
  zoom = USUAL_ZOOM; // CSS pixels a cell
  width = 1;
  height = 1;
  ratio = 1; // pixels in a CSS pixel

  // These follow from the ones above.
  near = true; // whether walls are drawn. Then the scales are equal and whole, for crisp lines
  scaleX = 1;
  scaleY = 1;
  wall = 0; // its thickness
  left = 0; // pixels from the maze's corner to the canvas's
  top = 0;

  /**
   * @param {number} columns
   * @param {number} rows
   * @param {boolean} thinWalls which a tile map lacks
   * @param {() => void} changed
   */
  constructor(columns, rows, thinWalls, changed) {
    this.columns = columns;
    this.rows = rows;
    this.thinWalls = thinWalls;
    this.changed = changed;
  }

  /** The zoom that shows the whole maze. */
  get fittedZoom() {
    const zoom = this.#zoomFor(this.columns, this.rows);
    return zoom < LEAST_WALL_ZOOM ? zoom : Math.min(Math.floor(zoom), MOST_FITTED_ZOOM);
  }

  /** Whether the view is as `fit` leaves it. */
  get isFitted() {
    const centred = this.x === (this.columns - 1) / 2 && this.y === (this.rows - 1) / 2;
    return centred && this.zoom === this.fittedZoom;
  }

  get showsAll() {
    const { left, top, right, bottom } = this.box;
    return left <= 0 && top <= 0 && right >= this.columns && bottom >= this.rows;
  }

  /** @returns {Box} the cells in view, which may be outside the maze */
  get box() {
    return {
      left: Math.floor(this.left / this.scaleX),
      top: Math.floor((this.top - this.wall) / this.scaleY),
      right: Math.ceil((this.left + this.width) / this.scaleX),
      bottom: Math.ceil((this.top + this.height) / this.scaleY),
    };
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} zoom
   */
  moveTo(x, y, zoom = this.zoom) {
    const { ratio, columns, rows } = this;
    // A maze that is still growing may be closer than its fit, so only zooming is held to that.
    this.zoom = clamp(zoom, Math.min(this.zoom, this.fittedZoom / 2), MOST_ZOOM);
    this.near = this.zoom >= LEAST_WALL_ZOOM;
    [this.scaleX, this.scaleY] = [columns, rows].map((cells) =>
      this.near
        ? Math.max(2, Math.round(this.zoom * ratio))
        : ratio * Math.max(this.zoom, Math.min(LEAST_WALL_ZOOM, THINNEST / cells)),
    );
    const walled = this.near && this.thinWalls;
    this.wall = walled ? Math.max(1, Math.round(this.scaleX / WALLS_A_PITCH)) : 0;
    this.x = clamp(x, 0, columns - 1);
    this.y = clamp(y, 0, rows - 1);
    this.left = Math.round((kept(this.x) + 0.5) * this.scaleX) - Math.floor(this.width / 2);
    this.top = Math.round((kept(this.y) + 0.5) * this.scaleY) - Math.floor(this.height / 2);
    this.changed();
  }

  /**
   * @param {number} across pixels
   * @param {number} down
   */
  moveBy(across, down) {
    this.moveTo(this.x + across / this.scaleX, this.y + down / this.scaleY);
  }

  /**
   * Zoom about a pixel, which keeps its place in the maze.
   * @param {number} factor
   */
  zoomBy(factor, pixelX = this.width / 2, pixelY = this.height / 2) {
    const [across, down] = [pixelX - this.width / 2, pixelY - this.height / 2];
    const [x, y] = [this.x + across / this.scaleX, this.y + down / this.scaleY];
    this.moveTo(x, y, this.zoom * factor);
    this.moveTo(x - across / this.scaleX, y - down / this.scaleY);
  }

  fit() {
    this.moveTo((this.columns - 1) / 2, (this.rows - 1) / 2, this.fittedZoom);
  }

  /**
   * Show two cells, zooming out if need be, but never so far that the walls go.
   * @param {Cell} one
   * @param {Cell} other
   */
  frame([x, y], [otherX, otherY]) {
    const needed = this.#zoomFor(Math.abs(x - otherX) + 1, Math.abs(y - otherY) + 1);
    const zoom = clamp(Math.floor(needed), LEAST_WALL_ZOOM, this.zoom);
    this.moveTo((x + otherX) / 2, (y + otherY) / 2, zoom);
  }

  /** The top left corner, or the middle of a side that is all in view. */
  home() {
    const zoom = USUAL_ZOOM;
    const [x, y] = [this.width, this.height].map((side) => (side / this.ratio / 2 - BORDER) / zoom);
    this.moveTo(Math.min(x, this.columns / 2) - 0.5, Math.min(y, this.rows / 2) - 0.5, zoom);
  }

  /**
   * Put a cell in the middle, close enough to see its walls.
   * @param {Cell} cell
   */
  visit([x, y]) {
    this.moveTo(x, y, this.near ? this.zoom : USUAL_ZOOM);
  }

  /**
   * Where the middle of a cell's floor is on the canvas.
   * @param {number} x
   */
  pixelX(x) {
    return (x + 0.5) * this.scaleX + this.wall / 2 - this.left;
  }

  /** @param {number} y */
  pixelY(y) {
    return (y + 0.5) * this.scaleY + this.wall / 2 - this.top;
  }

  /**
   * @param {number} pixelX
   * @param {number} pixelY
   * @returns {Cell | null}
   */
  cellAt(pixelX, pixelY) {
    const x = Math.floor((pixelX + this.left - this.wall / 2) / this.scaleX);
    const y = Math.floor((pixelY + this.top - this.wall / 2) / this.scaleY);
    return this.holds([x, y]) ? [x, y] : null;
  }

  /** @param {Cell} cell */
  holds([x, y]) {
    return x >= 0 && x < this.columns && y >= 0 && y < this.rows;
  }

  /** @param {Cell} cell */
  shows([x, y]) {
    const [across, down] = [this.pixelX(x), this.pixelY(y)];
    return across >= 0 && across < this.width && down >= 0 && down < this.height;
  }

  /** @returns {Cell} */
  get middle() {
    return [Math.round(this.x), Math.round(this.y)];
  }

  /**
   * The zoom at which this many cells fill the view.
   * @param {number} columns
   * @param {number} rows
   */
  #zoomFor(columns, rows) {
    const room = (/** @type {number} */ side) => Math.max(1, side / this.ratio - 2 * BORDER);
    return Math.min(room(this.width) / columns, room(this.height) / rows);
  }
}
