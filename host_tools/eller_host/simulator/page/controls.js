// The buttons and the joystick, for keys, the mouse and fingers.

import { send } from "./link.js";
import { element, facts } from "./types.js";

const DIRECTIONS = ["up", "right", "down", "left"];
const ARROW_KEYS = ["ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft"];
const ARROW_SIGNS = "↑→↓←";
const ARROW_CODES = "ACBD"; // the last letters of what a terminal sends for those keys

/** @type {Map<string | number, number>} The pin that each key or pointer is holding down. */
const held = new Map();
/** @type {Map<string, number>} */
const pinOfKey = new Map();

/**
 * @param {string | number} holder
 * @param {number} pin
 */
function hold(holder, pin) {
  if (held.has(holder)) return;
  if (![...held.values()].includes(pin)) setPin(pin, true);
  held.set(holder, pin);
}

/** @param {string | number} holder */
function letGo(holder) {
  const pin = held.get(holder);
  held.delete(holder);
  if (pin !== undefined && ![...held.values()].includes(pin)) setPin(pin, false);
}

/**
 * @param {number} pin
 * @param {boolean} down
 */
function setPin(pin, down) {
  send(`${down ? "press" : "release"}?pin=${pin}`);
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
  button.ariaPressed = String([...held.values()].includes(pin));
  button.onpointerdown = (event) => {
    if (event.button === 0) hold(event.shiftKey ? `Shift ${pin}` : event.pointerId, pin);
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
  else if (facts.size) sentences.push("The arrow keys walk, as they do at a terminal.");
  if (facts.stick && facts.stick.press !== null) sentences.push("Space presses it.");
  if (keys.length > 1) sentences.push("A button that you Shift-click stays down until you let go of Shift.");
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

/** @param {string} prefix */
function letGoOfAll(prefix) {
  for (const holder of [...held.keys()]) if (String(holder).startsWith(prefix)) letGo(holder);
}

export function watchControls() {
  element("keys").textContent = describeKeys();
  addEventListener("keydown", onKeyDown);
  addEventListener("keyup", (event) => (event.key === "Shift" ? letGoOfAll("Shift") : letGo(event.code)));
  addEventListener("pointerup", (event) => letGo(event.pointerId));
  addEventListener("pointercancel", (event) => letGo(event.pointerId));
  addEventListener("blur", () => letGoOfAll(""));
  addEventListener("pagehide", () => letGoOfAll(""));
}
