// Carries messages by websocket, or by HTTP for as long as no socket works.

import { byId, fetchWithin } from "../shared/dom.js";
import { gettext, inPageLanguage } from "../shared/words.js";
import { refresh } from "../accounts/here.js";

const SILENCE_MS = 3500; // A question unanswered for this long means a dead socket.
const IDLE_PING_MS = 5000;
const POLL_MS = 1500;
const HTTP_TIMEOUT_MS = 10000;
const LONGEST_RETRY_MS = 20000;
const NOT_A_PLAYER = 4401;

/**
 * One message's replies, or null if the server could not be reached.
 * @param {string} url
 * @param {object} message
 * @returns {Promise<import("./protocol.js").Message[] | null>}
 */
export async function post(url, message, timeoutMs = HTTP_TIMEOUT_MS) {
  const request = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(message),
  };
  try {
    const response = await fetchWithin(inPageLanguage(url), request, timeoutMs);
    return response.ok || response.status === 429 ? await response.json() : null;
  } catch {
    return null;
  }
}

export class Connection {
  /** @type {WebSocket | null} The socket in use, or being tried. */
  #socket = null;
  /** @type {"none" | "socket" | "http"} */
  #carrier = "none";
  /** @type {object[]} */
  #httpQueue = [];
  #posting = false;
  #hasSent = false;
  #offline = false;
  #failures = 0;
  #silenceTimer = 0;
  #retryTimer = 0;
  #banner = byId("connection");
  #listener;
  #query;

  /**
   * @param {{greet: () => void, poll?: () => void, receive: (message: import("./protocol.js").Message) => void}} listener
   *   `greet` asks for the present state whenever messages may have been lost; `poll` asks for news over HTTP.
   * @param {string} query  A projector's key, in place of a session.
   */
  constructor(listener, query = "") {
    this.#listener = listener;
    this.#query = query;
    this.#dial();
    setInterval(() => this.#pingIfIdle(), IDLE_PING_MS);
    setInterval(() => this.#pollOverHttp(), POLL_MS);
    // After a sleep the socket may look open and be dead, and asking it would take too long.
    document.addEventListener("visibilitychange", () => document.hidden || this.#abandonSocket(0));
    addEventListener("online", () => this.#abandonSocket(0));
  }

  /** Messages sent with no carrier are lost; `greet` follows, and the sender repeats them. @param {object} message */
  send(message) {
    if (this.#carrier === "socket") {
      this.#socket?.send(JSON.stringify(message));
      this.#hasSent = true;
      this.#expectAnswer();
    } else if (this.#carrier === "http") {
      this.#httpQueue.push(message);
      void this.#post();
    }
  }

  #pingIfIdle() {
    if (this.#carrier === "socket" && !this.#hasSent) this.send({ type: "ping" });
    this.#hasSent = false;
  }

  #dial() {
    const socket = new WebSocket(
      inPageLanguage(`${location.origin.replace("http", "ws")}/ws/${this.#query}`),
    );
    this.#socket = socket;
    this.#expectAnswer();
    // Some proxies accept a socket and then pass nothing, so it is trusted only once it has answered.
    socket.onopen = () => socket.send(JSON.stringify({ type: "ping" }));
    socket.onmessage = (event) => {
      this.#stopWaiting();
      if (this.#carrier === "socket") return this.#listener.receive(JSON.parse(event.data));
      this.#failures = 0;
      this.#showOffline(false);
      this.#carryBy("socket");
    };
    socket.onclose = (event) => (event.code === NOT_A_PLAYER ? refresh() : this.#abandonSocket());
  }

  #abandonSocket(retryMs = Math.min(LONGEST_RETRY_MS, 500 * 2 ** this.#failures++) * (0.5 + Math.random())) {
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
      this.#socket = null;
    }
    this.#stopWaiting();
    clearTimeout(this.#retryTimer);
    this.#retryTimer = setTimeout(() => this.#dial(), retryMs);
    if (this.#carrier !== "http") this.#carryBy("http");
  }

  /** @param {"socket" | "http"} carrier */
  #carryBy(carrier) {
    this.#carrier = document.body.dataset.carrier = carrier;
    this.#httpQueue = [];
    this.#listener.greet();
  }

  #expectAnswer() {
    this.#silenceTimer ||= setTimeout(() => this.#abandonSocket(), SILENCE_MS);
  }

  #stopWaiting() {
    clearTimeout(this.#silenceTimer);
    this.#silenceTimer = 0;
  }

  #pollOverHttp() {
    if (this.#carrier !== "http" || this.#posting) return;
    if (this.#offline) this.#listener.greet();
    else this.#listener.poll?.();
  }

  // One request at a time keeps the messages in order.
  async #post() {
    if (this.#posting) return;
    this.#posting = true;
    for (let message; (message = this.#httpQueue.shift());) {
      const replies = await post(`/live/${this.#query}`, message);
      if (this.#carrier !== "http") break;
      const wasOffline = this.#offline;
      this.#showOffline(!replies);
      if (!replies) this.#httpQueue = [];
      else if (wasOffline) this.#abandonSocket(0);
      replies?.forEach((reply) => this.#listener.receive(reply));
    }
    this.#posting = false;
  }

  /** @param {boolean} offline */
  #showOffline(offline) {
    if (offline === this.#offline) return;
    this.#offline = offline;
    this.#banner.hidden = !offline;
    this.#banner.textContent = offline ? gettext("Reconnecting… Your guesses so far are saved.") : "";
  }
}
