// The console's Back, Next and notes. The server draws them, for wherever the lesson stands.

import { byId } from "../shared/dom.js";
import "./answered.js";

/** @import { Overview, Room } from "../live/protocol.js" */

const RETRY_MS = 2000;

const guide = byId("guide");
let wanted = "";
let requests = 0;

/** @param {Room & Overview} room */
export function drawGuide(room) {
  const { phase, round, scene, debrief_step, shows_podium, ranks_hidden, stages, scenes, removed } = room;
  const shown = [phase, round?.number, scene, debrief_step, shows_podium, ranks_hidden];
  const state = JSON.stringify([shown, stages, scenes, removed.length]);
  if (state === wanted) return;
  wanted = state;
  requests += 1;
  if (phase === "lobby" || phase === "podium") void load(requests);
  else guide.replaceChildren();
}

/** @param {number} request  A slow answer must not replace a later one. */
async function load(request) {
  const html = await fetch(guide.dataset.url ?? "")
    .then((response) => (response.ok ? response.text() : null))
    .catch(() => null);
  if (request !== requests) return;
  if (html === null) return void setTimeout(() => load(request), RETRY_MS);
  const focused = guide.contains(document.activeElement) ? document.activeElement?.id : null;
  guide.innerHTML = html;
  if (typeof focused === "string")
    (document.getElementById(focused) ?? document.getElementById("next"))?.focus();
}
