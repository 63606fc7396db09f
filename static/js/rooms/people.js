// The list of who is in a room. Looking at it counts as being there, or the controls would pass to someone else.

import { post } from "../live/connection.js";
import { byId } from "../shared/dom.js";
import "../shared/sharing.js";

const ASK_MS = 2000;

setInterval(
  () => document.hidden || post("/live/", { type: "watch", room: byId("people").dataset.code }),
  ASK_MS,
);
