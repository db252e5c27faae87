// Talks to the simulator.

/** @import { News } from "./types.js" */

const LINE_FEED = 10;

/** @type {Promise<unknown>} */
let sending = Promise.resolve();

/**
 * Requests go one after another, so that a release never overtakes its press. A failure is left
 * for `listen` to notice. `keepalive` lets one outlast a closing tab, but makes it slower.
 * @param {string} address
 * @param {string} [body]
 */
export function send(address, body) {
  sending = sending.then(() => fetch(address, { method: "POST", body, keepalive: document.hidden })).catch(() => {});
}

/**
 * Passes on all news until the simulator stops. A hidden page asks for none.
 * @param {(news: News, picture: Uint8Array) => void} show
 */
export async function listen(show) {
  let seen = { frames: 0, text: 0, paper: 0 };
  for (;;) {
    const bytes = await ask(`news?frames=${seen.frames}&text=${seen.text}&paper=${seen.paper}`);
    if (!bytes) return;
    const end = bytes.indexOf(LINE_FEED);
    /** @type {News} */
    const news = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
    show(news, bytes.subarray(end + 1));
    seen = news.progress;
    await new Promise(requestAnimationFrame);
  }
}

/** @param {string} address */
async function ask(address) {
  try {
    const answer = await fetch(address);
    return answer.ok ? new Uint8Array(await answer.arrayBuffer()) : null;
  } catch {
    return null;
  }
}
