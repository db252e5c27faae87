// What the browser keeps between visits. One that forbids this still runs the page, and forgets.

/**
 * @param {string} name
 * @returns {any} null if nothing was kept
 */
export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(`eller ${name}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {unknown} value null to forget it
 */
export function remember(name, value) {
  try {
    if (value === null) localStorage.removeItem(`eller ${name}`);
    else localStorage.setItem(`eller ${name}`, JSON.stringify(value));
  } catch {
    // Storage is forbidden, or full.
  }
}
