// The buttons and the joystick, for keys, the mouse and fingers.

import { send } from "./link.js";
import { element, facts } from "./types.js";

const DIRECTIONS = ["up", "right", "down", "left"];
const ARROW_KEYS = ["ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft"];
const ARROW_SIGNS = "↑→↓←";
const ARROW_CODES = "ACBD"; // the last letters of what a terminal sends for those keys

/** @type {Map<string | number, number[]>} The pins that each key or pointer is holding down. */
const held = new Map();
/** @type {Map<string, number>} */
const pinOfKey = new Map();
/** @type {number | null} A Shift-clicked pin, which waits to go down together with the next. */
let waiting = null;

/**
 * @param {string | number} holder
 * @param {number} pin
 */
function hold(holder, pin) {
  if (held.has(holder)) return;
  const pins = waiting === null ? [pin] : [waiting, pin];
  send(`press?pin=${pins}`);
  showPressed(pin, true);
  held.set(holder, pins);
  waiting = null;
}

/** @param {number} pin */
function shiftClick(pin) {
  waiting = pin;
  showPressed(pin, true);
}

/** @param {string | number} holder */
function letGo(holder) {
  const pins = held.get(holder) ?? [];
  held.delete(holder);
  for (const pin of pins.filter((one) => !isHeld(one))) {
    send(`release?pin=${pin}`);
    showPressed(pin, false);
  }
}

/** @param {number} pin */
const isHeld = (pin) => [...held.values()].flat().includes(pin);

/**
 * @param {number} pin
 * @param {boolean} down
 */
function showPressed(pin, down) {
  document.getElementById(`pin${pin}`)?.setAttribute("aria-pressed", String(down));
}

/**
 * @param {number} pin
 * @param {string} key
 * @param {string} text
 * @param {string} name For a screen reader.
 */
function makeButton(pin, key, text, name) {
  const button = document.createElement("button");
  Object.assign(button, { id: `pin${pin}`, textContent: text, ariaLabel: name, tabIndex: -1 });
  button.ariaPressed = String(isHeld(pin));
  button.onpointerdown = (event) => {
    if (event.button !== 0) return;
    if (event.shiftKey && waiting === null) shiftClick(pin);
    else hold(event.pointerId, pin);
  };
  button.oncontextmenu = (event) => event.preventDefault(); // a long touch would open it
  pinOfKey.set(key, pin);
  return button;
}

/**
 * @param {import("./types.js").Stick} stick
 * @param {number} quarters
 */
function makeStick(stick, quarters) {
  const pad = document.createElement("div");
  pad.className = "stick";
  DIRECTIONS.forEach((name, way) => {
    const pin = stick.pins[(way + quarters) % 4];
    pad.appendChild(makeButton(pin, ARROW_KEYS[way], ARROW_SIGNS[way], name)).style.gridArea = name;
  });
  if (stick.press !== null) {
    pad.appendChild(makeButton(stick.press, " ", "●", "stick press")).style.gridArea = "press";
  }
  return pad;
}

/**
 * Lays the controls out as they lie when the board is turned so that its picture is upright.
 * @param {number} quarters How far the picture is turned clockwise.
 */
export function placeControls(quarters) {
  const sides = [0, 1, 2, 3].map((side) => element(`side${(side + 4 - quarters) % 4}`));
  for (const side of sides) side.replaceChildren();
  for (const { pin, side, label, action, key } of facts.buttons) {
    const button = sides[side].appendChild(makeButton(pin, key, label, label));
    button.appendChild(document.createElement("small")).textContent = action;
  }
  if (facts.stick) sides[facts.stick.side].append(makeStick(facts.stick, quarters));
}

function describeKeys() {
  const sentences = [];
  const keys = facts.buttons.map(({ key, label }) => (key === label ? key : `${key} for ${label}`));
  if (keys.length) sentences.push(`Keys: ${keys.sort().join(", ")}.`);
  if (facts.stick) sentences.push("The arrow keys push the stick.");
  else if (facts.size) sentences.push("In a game the arrow keys walk.");
  if (facts.stick && facts.stick.press !== null) sentences.push("Space presses it.");
  if (keys.length > 1) sentences.push("To press two at once, Shift-click one and then the other.");
  return sentences.join(" ");
}

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  // On an empty command line the arrow keys have nothing to do, so they stay the board's.
  const line = event.target instanceof HTMLInputElement ? event.target : null;
  const typing = line && (line.value || !ARROW_KEYS.includes(event.key));
  const onButton = event.key === " " && element("command").contains(document.activeElement);
  if (typing || onButton || event.ctrlKey || event.altKey || event.metaKey) return;
  const pin = pinOfKey.get(event.key.length === 1 ? event.key.toUpperCase() : event.key);
  const way = facts.size ? ARROW_KEYS.indexOf(event.key) : -1;
  if (pin !== undefined) hold(event.code, pin);
  else if (way >= 0) send("type", `\x1b[${ARROW_CODES[way]}`);
  else return;
  event.preventDefault();
}

function letGoOfAll() {
  for (const holder of [...held.keys()]) letGo(holder);
  if (waiting !== null) showPressed(waiting, false);
  waiting = null;
}

export function watchControls() {
  element("keys").textContent = describeKeys();
  addEventListener("keydown", onKeyDown);
  addEventListener("keyup", (event) => (event.key === "Shift" ? letGoOfAll() : letGo(event.code)));
  addEventListener("pointerup", (event) => letGo(event.pointerId));
  addEventListener("pointercancel", (event) => letGo(event.pointerId));
  addEventListener("blur", letGoOfAll);
  addEventListener("pagehide", letGoOfAll);
}
