// Counts down homework's last minutes, then asks the server whether time is up or the deadline has moved.

import { byId } from "../shared/dom.js";
import { gettext } from "../shared/words.js";

const WARNING_SECONDS = 600;

// Only the time that passes is read from this device, whose clock may be wrong.
const due = Date.now() + 1000 * Number(byId("time-left").dataset.secondsLeft);
const ticking = setInterval(() => {
  const left = Math.max(0, Math.ceil((due - Date.now()) / 1000));
  if (left > WARNING_SECONDS) return;
  const time = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  // Translators: minutes and seconds until the homework's deadline. Keep it short.
  byId("time-left").textContent = gettext("Due in {time}", { time });
  if (left || !navigator.onLine) return;
  clearInterval(ticking);
  location.reload();
}, 1000);
