// Uses the report as a reader would, and tells the frame around it what it saw.

/** @param {string} selector */
const all = (selector) => [...document.querySelectorAll(selector)];

/** The pieces that are drawn, such as "Ka1". */
function pieces() {
  const ranks = all(`${all("#frame")[0].getAttribute("href")} > rect`)[0].getAttribute("height");
  return all("#position use").map((piece) => {
    const [file, row] = ["x", "y"].map((axis) => Number(piece.getAttribute(axis)));
    return `${piece.getAttribute("href")?.split("-")[1]}${"abcdefghijkl"[file]}${Number(ranks) - row}`;
  });
}

/** The pieces in hand, such as "P×2". */
function held() {
  return all("#hands use").map((piece) => `${piece.getAttribute("href")?.split("-")[1]}×${piece.parentNode?.textContent}`);
}

/** @param {string} key */
function press(key) {
  all("#viewer")[0].dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  return [[...pieces(), ...held()].join(" "), all("#status")[0].textContent, all("#position .special").length];
}

const steps = ["Home", "ArrowRight", "ArrowRight", "ArrowLeft", "End", "s"].map(press);
const pgn = decodeURIComponent(all("#download")[0].getAttribute("href") ?? "");

const choice = /** @type {HTMLSelectElement} */ (all("#game")[0]);
choice.selectedIndex = choice.length - 1;
choice.dispatchEvent(new Event("change"));

// Printing unfolds everything, so that the width of all of it is measured.
window.dispatchEvent(new Event("beforeprint"));
const { scrollWidth, clientWidth } = document.documentElement;

window.addEventListener("load", () => {
  const requests = performance.getEntriesByType("resource").map((entry) => entry.name);
  const seen = { steps, pgn, nextGame: pieces().length, overflow: scrollWidth - clientWidth, requests };
  window.parent.postMessage(JSON.stringify(seen), "*");
});
