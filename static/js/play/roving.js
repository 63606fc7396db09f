// The on-screen keys are one stop for Tab, and the arrows move among them.

/** @type {Record<string, [number, number] | undefined>} Rows down, and keys along. */
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * @param {HTMLElement} keyboard
 * @param {EventTarget | null} stop
 */
export function makeOneTabStop(keyboard, stop = keyboard.querySelector("button")) {
  for (const key of keyboard.querySelectorAll("button")) key.tabIndex = key === stop ? 0 : -1;
}

/** @param {HTMLElement} keyboard */
export function moveByArrows(keyboard) {
  keyboard.addEventListener("focusin", ({ target }) => makeOneTabStop(keyboard, target));
  keyboard.addEventListener("keydown", (event) => {
    const step = STEPS[event.key];
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    const rows = [...keyboard.children].map((row) => [...row.querySelectorAll("button")]);
    const row = rows.findIndex((keys) => keys.some((key) => key === event.target));
    const column = rows[row].findIndex((key) => key === event.target);
    const keys = rows[row + step[0]] ?? [];
    keys[Math.min(column + step[1], keys.length - 1)]?.focus();
  });
}
