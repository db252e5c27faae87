// The shapes of what the page's parts hand each other. There is no code here.

/** @typedef {[x: number, y: number]} Cell */

/**
 * @typedef {object} Ends
 * @property {Cell | null} start
 * @property {Cell | null} finish
 * @property {boolean} [gates] the border is open above the start and below the finish
 */

/**
 * @typedef {object} State What may change while the page is open.
 * @property {string} about
 * @property {number | null} height null while the maze is endless
 * @property {number} rows how many there are to look at
 * @property {boolean} growing
 * @property {string} problem
 * @property {boolean} whole as far as is known
 * @property {string} version it changes when the maze's file does
 * @property {boolean} checking whether the file's checksums are still being read
 * @property {[first: number, stop: number][]} lost the runs of rows that fail them
 */

/**
 * @typedef {object} Facts What eller wrote into the page.
 * @property {string} name
 * @property {string} identity the same whenever this maze is shown. Walks are kept under it
 * @property {number} width
 * @property {boolean} tileMap whether each cell is open or solid, with no thin walls. Its bits
 *   are then 1 or 0, and not its doors
 * @property {State} state
 * @property {string} palette in base64: red, green and blue for each level of distance
 * @property {Ends} [suggested] if not the corners
 * @property {Cell[]} [gaps] in the border, among the 2w+1 by 2h+1 posts, walls and floors
 * @property {number} [mostCells] that the server will solve
 * @property {boolean} [crop] whether it is only a part of a maze, whose paths are cut
 * @property {Ends | null} [ends] those that the page was made with
 * @property {boolean} [solved] whether to show the solution at once
 * @property {Record<string, string>} [colors] in place of the theme's
 * @property {string | null} [walkerColor] a blue that stands out among those
 */

/**
 * @typedef {object} Tile A square of the maze, cut short at its right and bottom borders.
 * @property {Uint8Array} bits packed rows
 * @property {Set<number>} lost those of its rows that could not be read
 * @property {string} problem why not
 */

/**
 * @typedef {object} DistanceMap
 * @property {number} longest steps from the start
 * @property {Cell} block cells across and down for each level
 * @property {number} columns of blocks
 * @property {Uint16Array} levels 0 where the start does not lead, or else 1 (near) and up
 */

/**
 * @typedef {object} Watch Follows long work, and can stop it.
 * @property {AbortSignal} signal
 * @property {(label: string, share: number | null) => void} progress
 */

/**
 * @typedef {object} Source Where the maze comes from: the server, or the page's own rows.
 * @property {() => Promise<State>} state
 * @property {(column: number, row: number, signal: AbortSignal) => Promise<Tile>} tile
 * @property {(watch: Watch) => Promise<Ends>} farthest
 * @property {(start: Cell, watch: Watch) => Promise<DistanceMap>} distances
 * @property {(start: Cell, finish: Cell, watch: Watch) => Promise<Uint8Array>} solution its moves
 */

/**
 * @typedef {object} Box Cells from `left` and `top`, up to but not including `right` and `bottom`.
 * @property {number} left
 * @property {number} top
 * @property {number} right
 * @property {number} bottom
 */

export {};
