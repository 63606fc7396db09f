// For someone who has lost their seat: back into the room as soon as they have it again.

import { post } from "../live/connection.js";
import { byId } from "../shared/dom.js";

const ASK_MS = 3000;

async function ask() {
  const replies = document.hidden
    ? null
    : await post("/live/", { type: "watch", room: byId("unseated").dataset.code });
  if (replies?.[0]?.type === "room") location.reload();
  else setTimeout(ask, ASK_MS);
}

setTimeout(ask, ASK_MS);
