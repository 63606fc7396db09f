// Nobody can scroll a projector, so a scene that would run off the bottom is drawn smaller.

const SIZES = [1, 0.95, 0.9, 0.85, 0.8, 0.75, 0.7, 0.65, 0.6];

function fit() {
  const page = document.documentElement;
  for (const size of SIZES) {
    page.style.setProperty("--fit", String(size));
    if (page.scrollHeight <= page.clientHeight) return;
  }
}

new MutationObserver(fit).observe(document.body, { childList: true, subtree: true });
addEventListener("resize", fit);
