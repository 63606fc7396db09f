// Nobody can scroll a projector, so a scene that would run off the bottom is drawn smaller.

const SIZES = [1, 0.95, 0.9, 0.85, 0.8, 0.75, 0.7, 0.65, 0.6];
// In rem. Few, so that a growing text seldom changes size.
const TEXT_SIZES = [3.8, 3.1, 2.5, 2.1, 1.8, 1.5, 1.3, 1.1, 0.95];

/** @param {Element} box */
const holdsItsContent = (box) => box.scrollHeight <= box.clientHeight;

/** A text marked `fills` takes the largest size that its box has room for. @param {HTMLElement} text */
const fillBox = (text) =>
  TEXT_SIZES.some((size) => (text.style.setProperty("--text", `${size}rem`), holdsItsContent(text)));

function fit() {
  const page = document.documentElement;
  const texts = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".fills")]);
  for (const size of SIZES) {
    page.style.setProperty("--fit", String(size));
    if (texts.every(fillBox) && holdsItsContent(page)) return;
  }
}

new MutationObserver(fit).observe(document.body, {
  childList: true,
  subtree: true,
  attributeFilter: ["hidden"],
});
addEventListener("resize", fit);
