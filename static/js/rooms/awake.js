// Keeping a screen on. Browsers allow it only over https, and take it back whenever the page is hidden.

/** @type {Promise<WakeLockSentinel | null> | null} */
let lock = null;
let isWanted = false;

/** @param {boolean} wanted */
export function keepAwake(wanted) {
  if (wanted === isWanted) return;
  isWanted = wanted;
  renew();
}

function renew() {
  void lock?.then((held) => held?.release());
  const canAsk = isWanted && !document.hidden && "wakeLock" in navigator;
  lock = canAsk ? navigator.wakeLock.request("screen").catch(() => null) : null;
}

document.addEventListener("visibilitychange", renew);
