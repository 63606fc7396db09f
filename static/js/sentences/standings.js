// A sentence's standings fill in as friends and the language model finish.

import { byId, fill } from "../shared/dom.js";
import "../shared/sharing.js";

const POLL_MS = 5000;

const standings = byId("standings");
setInterval(() => document.hidden || fill(standings, standings.dataset.url ?? ""), POLL_MS);
