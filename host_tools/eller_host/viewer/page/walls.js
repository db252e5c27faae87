// Draws packed rows as walls, pixel for pixel. Squares of cells are kept, so a drag only copies.

import { OPEN_SOUTH, OPEN_WEST, TILE, clamp, pairAt, rowBytes } from "./cells.js";
import { asPixel, painted } from "./colours.js";

/** @import { Camera } from "./camera.js" */
/** @import { Colours } from "./colours.js" */
/** @import { HeldTile, Tiles } from "./tiles.js" */

const SQUARE_PIXELS = 384; // a side, at most

/**
 * Each cell is its west wall and its floor, over its south wall. So it needs no neighbour.
 * Draw a square of a tile map, whose cells are each all floor or all solid.
 * @param {HeldTile} tile
 * @param {number} left the first cell, within the tile
 * @param {number} top
 * @param {number} side in cells
 * @param {Camera} camera
 * @param {Colours} colours
 */
function paintSquare(tile, left, top, side, { scaleX: pitch, wall }, colours) {
  const [columns, rows] = [Math.min(side, tile.width - left), Math.min(side, tile.rows - top)];
  const [ink, floor, lost] = [colours.wall, colours.background, colours.lost].map(asPixel);
  const width = columns * pitch;
  return painted(width, rows * pitch, (pixels) => {
    for (let row = 0; row < rows; row++) {
      const [begin, end] = [row * pitch * width, (row + 1) * pitch * width];
      if (tile.lost.has(top + row)) {
        pixels.fill(lost, begin, end);
        continue;
      }
      const below = end - wall * width;
      const first = (top + row) * 4 * rowBytes(tile.width) + left;
      for (let column = 0; column < columns; column++) {
        const pair = pairAt(tile.bits, first + column);
        const west = pair & OPEN_WEST ? floor : ink;
        const middle = wall || pair ? floor : ink;
        const south = pair & OPEN_SOUTH ? floor : ink;
        for (let within = 0, x = column * pitch; within < pitch; within++, x++) {
          pixels[begin + x] = within < wall ? west : middle;
          if (wall) pixels[below + x] = within < wall ? ink : south;
        }
      }
      for (let at = begin + width; at < end; at += width) {
        if (at !== below) pixels.copyWithin(at, at - width, at);
      }
    }
  });
}

export class Walls {
  /** @type {Map<string, {tile: HeldTile, picture: OffscreenCanvas}>} those of the last frame */
  #squares = new Map();

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Camera} camera
   * @param {Tiles} tiles
   * @param {Colours} colours
   */
  draw(pen, camera, tiles, colours) {
    const { scaleX: pitch, wall, box } = camera;
    const side = clamp(2 ** Math.floor(Math.log2(SQUARE_PIXELS / pitch)), 1, TILE);
    const first = (/** @type {number} */ cell) => Math.max(0, Math.floor(cell / side) * side);
    const before = this.#squares;
    this.#squares = new Map();
    pen.fillStyle = colours.wall;
    for (let y = first(box.top); y < Math.min(box.bottom, tiles.rows); y += side) {
      for (let x = first(box.left - 1); x < Math.min(box.right, tiles.width); x += side) {
        const tile = tiles.at(x, y);
        if (!tile || y % TILE >= tile.rows) continue;
        const key = [x, y, pitch, colours.wall, colours.background, colours.lost].join();
        let square = before.get(key);
        if (square?.tile !== tile) {
          square = { tile, picture: paintSquare(tile, x % TILE, y % TILE, side, camera, colours) };
        }
        this.#squares.set(key, square);
        const [left, top] = [x * pitch - camera.left, y * pitch - camera.top];
        const { width, height } = square.picture;
        pen.drawImage(square.picture, left, top + wall);
        if (y === 0) pen.fillRect(left, top, width, wall);
        if (x + side >= tiles.width) pen.fillRect(left + width, top, wall, height + wall);
      }
    }
  }
}
