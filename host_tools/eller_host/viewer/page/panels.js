// Shows what status.js decides, in the words and buttons around the canvas. Text goes in as text.

import { counted, roundNumber } from "./cells.js";
import { button, element, typed } from "./elements.js";
import { BUTTONS, pageStatus } from "./status.js";

/** @import { World } from "./world.js" */

const LONGEST_SCALE = 120; // CSS pixels

/**
 * Set the text only if it has changed, or a screen reader would say it at every frame.
 * @param {string} id
 * @param {string} text
 */
function say(id, text) {
  if (element(id).textContent !== text) element(id).textContent = text;
}

/**
 * @param {Record<string, string>} notices
 * @param {World} world
 */
function showNotices(notices, { closed, marks }) {
  for (const text of closed) {
    if (!Object.values(notices).includes(text)) closed.delete(text); // it is news if it comes back
  }
  for (const [id, text] of Object.entries(notices)) {
    element(id).hidden = !text || closed.has(text);
    say(`${id}-text`, text);
  }
  const [progress, share] = [typed("progress", HTMLProgressElement), marks.task?.share ?? null];
  if (share === null) progress.removeAttribute("value");
  else progress.value = share;
}

/** @param {World} world */
function showReadings({ camera, marks, walking, pointer, usingKeys }) {
  const cell = usingKeys ? camera.middle : pointer && camera.cellAt(...pointer);
  say("cell", cell ? `Cell ${cell}` : "");
  element("crosshair").hidden = !usingKeys || walking;

  const stretched = camera.scaleX !== camera.scaleY;
  const fitting = (LONGEST_SCALE * camera.ratio) / camera.scaleX;
  const cells = roundNumber(stretched ? Math.min(fitting, camera.columns) : fitting);
  const down = Math.round((cells * camera.scaleX) / camera.scaleY);
  const rest = stretched ? ` across, ${Number(down.toPrecision(2)).toLocaleString("en")} down` : "";
  say("scale", counted(cells, "cell") + rest);
  element("scale").style.setProperty("--length", `${(cells * camera.scaleX) / camera.ratio}px`);

  element("legend").hidden = camera.near || !marks.distances || walking;
  say("reach", `0 to ${counted(marks.distances?.longest ?? 0, "step")} from ${marks.origin}`);
}

/** @param {World} world */
export function showPanels(world) {
  const { mode, won, about, line, steps, startOver, notices, buttons, pressed } = pageStatus(world);
  if (document.body.className !== mode) document.body.className = mode;
  element("line").classList.toggle("won", won);
  for (const [id, text] of Object.entries({ about, line, steps, over: startOver })) say(id, text);
  for (const id of BUTTONS) {
    button(id).hidden = !buttons.has(id);
    // A button that is really disabled hears no press, so it could not say why.
    button(id).setAttribute("aria-disabled", `${Boolean(buttons.get(id))}`);
  }
  for (const [id, on] of Object.entries(pressed)) button(id).setAttribute("aria-pressed", `${on}`);
  showNotices(notices, world);
  showReadings(world);
}
