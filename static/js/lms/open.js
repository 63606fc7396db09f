// Where a course begins a launch. In a frame, it opens a tab and waits there for any choice that a teacher makes.

const ASK_MS = 2000;
const LONGEST_WAIT_MS = 70 * 60 * 1000;

const link = /** @type {HTMLAnchorElement} */ (document.getElementById("open"));
const addresses = /** @type {Record<string, string>} */ (link.dataset);

async function awaitChoice() {
  link.hidden = true;
  document.getElementById("opened")?.removeAttribute("hidden");
  for (const until = Date.now() + LONGEST_WAIT_MS; Date.now() < until;) {
    await new Promise((resolve) => setTimeout(resolve, ASK_MS));
    const step = await fetch(addresses.waiting, { credentials: "omit" })
      .then((reply) => reply.text())
      .catch(() => "");
    if (step === "chosen") return location.replace(addresses.return);
    if (step === "over") return;
  }
}

if (window.top === window) {
  link.hidden = true;
  location.replace(addresses.here);
} else {
  link.addEventListener("click", awaitChoice);
  link.addEventListener("auxclick", (event) => event.button === 1 && awaitChoice());
}
