// What the server tells the page. Sides are 0 to 3, clockwise from the top of the unturned panel.

/**
 * @typedef {object} Button
 * @property {number} pin
 * @property {number} side
 * @property {string} label What is printed beside it.
 * @property {string} action Its name in the board file.
 * @property {string} key
 */

/**
 * @typedef {object} Stick
 * @property {number} side
 * @property {number[]} pins The pin that closes when it is pushed towards each side.
 * @property {number | null} press
 */

/**
 * @typedef {object} Facts
 * @property {string} name
 * @property {string} summary
 * @property {[number, number] | null} size The panel's, unturned.
 * @property {Button[]} buttons In clockwise order along each side.
 * @property {Stick | null} stick
 * @property {number} paperBytes In a line of the receipt, or 0 with no printer.
 */

/**
 * @typedef {object} News
 * @property {{frames: number, text: number, paper: number}} progress
 * @property {string} text What the terminal has said since.
 * @property {string} paper What has been printed since, in base64.
 * @property {number} rotation The degrees by which the picture is turned, clockwise.
 * @property {number} brightness From 0 to 1.
 */

/** @param {string} id */
export function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @type {Facts} */
export const facts = JSON.parse(element("facts").textContent ?? "");
