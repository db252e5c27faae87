// Brings the words and buttons around the canvas up to date. All text goes in as text.

import { counted, roundNumber } from "./cells.js";
import { button, element, typed } from "./elements.js";

/** @import { World } from "./world.js" */

const LONGEST_SCALE = 120; // CSS pixels
const TASKS = {
  farthest: "Finding the farthest two",
  solution: "Solving",
  distances: "Colouring by distance",
};

/**
 * Set the text only if it has changed, or a screen reader would say it at every frame.
 * @param {string} id
 * @param {string} text
 */
function say(id, text) {
  if (element(id).textContent !== text) element(id).textContent = text;
}

/** @param {string[]} problems */
function showProblems(problems) {
  const list = element("problems");
  const texts = [...new Set(problems.filter(Boolean))];
  if (list.textContent === texts.join("")) return;
  const card = (/** @type {string} */ textContent) =>
    Object.assign(document.createElement("p"), { className: "card", textContent });
  list.replaceChildren(...texts.map(card));
}

/** @param {World} world */
function praise({ walker: { trail, steps, arrived } }) {
  if (!trail || !arrived) return "";
  const wasted = steps - trail.length;
  const rest = wasted ? `, ${wasted.toLocaleString("en")} of them on wrong turns` : "";
  return `You reached the finish in ${counted(steps, "step")}${rest}!`;
}

/** @param {World} world */
function news({ walker: { trail, steps }, marks }) {
  if (trail) return steps ? counted(steps, "step") : "Walk with the arrow keys, or swipe.";
  if (marks.shownSolution) {
    const cells = counted(marks.shownSolution.length + 1, "cell");
    return `The solution from ${marks.start} to ${marks.finish} has ${cells}.`;
  }
  const ends = [marks.start && `Start ${marks.start}.`, marks.finish && `Finish ${marks.finish}.`];
  return ends.filter(Boolean).join(" ");
}

/** @param {World} world */
function showReadings({ camera, marks, walker, pointer, usingKeys }) {
  const chosen = walker.trail?.end ?? camera.middle;
  const cell = usingKeys ? chosen : pointer && camera.cellAt(...pointer);
  say("cell", cell ? `Cell ${cell}` : "");
  element("crosshair").hidden = !usingKeys || walker.trail !== null;

  const stretched = camera.scaleX !== camera.scaleY;
  const fitting = (LONGEST_SCALE * camera.ratio) / camera.scaleX;
  const cells = roundNumber(stretched ? Math.min(fitting, camera.columns) : fitting);
  const down = Math.round((cells * camera.scaleX) / camera.scaleY);
  const rest = stretched ? ` across, ${Number(down.toPrecision(2)).toLocaleString("en")} down` : "";
  say("scale", counted(cells, "cell") + rest);
  element("scale").style.setProperty("--length", `${(cells * camera.scaleX) / camera.ratio}px`);

  element("legend").hidden = camera.near || !marks.distances;
  say("reach", `0 to ${counted(marks.distances?.longest ?? 0, "step")} from ${marks.origin}`);
}

/** @param {World} world */
function showButtons({ marks, walker, state, obstacle, nextEnd, following }) {
  const pressed = {
    start: nextEnd === "start",
    finish: nextEnd === "finish",
    solution: marks.wanted.has("solution"),
    walk: walker.trail !== null,
    follow: following,
  };
  for (const [id, on] of Object.entries(pressed)) button(id).setAttribute("aria-pressed", `${on}`);
  for (const id of ["solution", "farthest"]) button(id).disabled = Boolean(obstacle);
  button("solution").title = obstacle;
  button("colour").hidden = Boolean(obstacle);
  button("follow").hidden = !state.growing;
}

/**
 * @param {World} world
 * @param {string[]} problems of the tiles in view
 */
export function showPanels(world, problems) {
  const { camera, marks, state } = world;
  const arrived = state.growing ? `, ${counted(state.rows, "row")} so far` : "";
  say("about", state.about + arrived);
  showProblems([world.complaint, state.problem, marks.problem, problems[0]]);
  say("news", news(world));
  say("won", praise(world));

  element("task").hidden = !marks.task;
  if (marks.task) {
    const { feature, label, share } = marks.task;
    const progress = typed("progress", HTMLProgressElement);
    say("doing", `${TASKS[feature]}: ${label}`);
    if (share === null) progress.removeAttribute("value");
    else progress.value = share;
  }

  element("far").hidden = camera.near || Boolean(marks.distances || marks.task);
  say("why", world.obstacle || "This is too far out to show walls.");
  showReadings(world);
  showButtons(world);
}
