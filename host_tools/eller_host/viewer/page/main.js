// Starts the page, and draws a frame whenever anything has changed.

import { followAddress, readAddress, writeAddress } from "./address.js";
import { themeColours } from "./colours.js";
import { listenToControls } from "./controls.js";
import { element, typed } from "./elements.js";
import { embedded } from "./embedded.js";
import { listenToGestures } from "./gestures.js";
import { Minimap } from "./minimap.js";
import { showPanels } from "./panels.js";
import { Picture } from "./picture.js";
import { served } from "./served.js";
import { recall, remember } from "./storage.js";
import { World } from "./world.js";

/** @import { Facts } from "./types.js" */

function startPage() {
  /** @type {Facts} */
  const facts = JSON.parse(element("facts").textContent ?? "");
  const ownRows = element("rows").textContent;
  element("rows").remove();
  const canvas = typed("maze", HTMLCanvasElement);
  const root = document.documentElement;
  let frameIsDue = false;
  const world = new World(facts, ownRows ? embedded(facts, ownRows) : served, changed);
  const { camera } = world;
  const picture = new Picture(canvas, world);
  const minimap = new Minimap(typed("minimap", HTMLCanvasElement), world);
  let colours = themeColours();

  function changed() {
    if (frameIsDue) return;
    frameIsDue = true;
    requestAnimationFrame(() => {
      frameIsDue = false;
      drawFrame();
    });
  }

  function drawFrame() {
    world.workAhead();
    world.tiles.show(camera.near ? camera.box : null);
    picture.draw(colours);
    minimap.draw(colours);
    showPanels(world);
    canvas.setAttribute("aria-busy", `${world.tiles.busy}`);
    writeAddress(world);
  }

  /** One pixel of the canvas for each of the screen's. */
  function resize() {
    const ratio = devicePixelRatio;
    const room = element("stage").getBoundingClientRect();
    const [width, height] = [room.width, room.height].map((side) => Math.ceil(side * ratio) || 1);
    if (width === camera.width && height === camera.height && ratio === camera.ratio) return;
    Object.assign(canvas, { width, height });
    Object.assign(canvas.style, { width: `${width / ratio}px`, height: `${height / ratio}px` });
    world.resize({ width, height, ratio });
  }

  /** A window that is dragged to a denser screen keeps its size. */
  function watchDensity() {
    resize();
    const density = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    density.addEventListener("change", watchDensity, { once: true });
  }

  /** @param {boolean} dark */
  function setTheme(dark) {
    root.classList.toggle("dark", dark);
    colours = themeColours();
    changed();
  }

  /** Switching back to the system's theme follows the system again. */
  function switchTheme() {
    const dark = !root.classList.contains("dark");
    remember("dark", dark === prefersDark.matches ? null : dark);
    setTheme(dark);
  }

  document.title = element("name").textContent = facts.name;
  world.palette.drawRamp(typed("ramp", HTMLCanvasElement));
  for (const [part, colour] of Object.entries(facts.colors ?? {})) {
    root.style.setProperty(`--${part}`, colour);
  }
  if (facts.walkerColor) root.style.setProperty("--trail", facts.walkerColor);
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  const applyTheme = () => setTheme(recall("dark") ?? prefersDark.matches);
  applyTheme();
  prefersDark.onchange = applyTheme;

  element("without-script").remove();
  showPanels(world); // which settles how much room the canvas has
  watchDensity();
  world.open();
  if (facts.solved) world.showSolution(true);
  if (world.isPuzzle && !location.hash.includes("at=")) world.walk();
  readAddress(world);
  showPanels(world);
  new ResizeObserver(() => {
    resize();
    drawFrame(); // at once, as resizing has wiped the canvas
  }).observe(element("stage"));
  addEventListener("hashchange", () => followAddress(world));
  addEventListener("storage", () => world.walker.catchUp());
  for (const dragged of [canvas, minimap.canvas]) {
    // Otherwise Chromium takes a quick stroke for a fling, and spends the next tap on stopping it.
    dragged.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  }
  listenToGestures(canvas, world);
  listenToControls(canvas, world, switchTheme);
  if (world.following) world.follow();
  if (!ownRows) world.keepUp();
}

startPage();
