// Uses the report as a reader would, and tells the frame around it what it saw.

/** @param {string} selector */
const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
/** @param {string} selector */
const one = (selector) => all(selector)[0];
const choice = /** @type {HTMLSelectElement} */ (one("#viewer select"));

/** The pieces that the viewer draws, such as "white-king a1" and, in a hand, "tile-G×1". */
function pieces() {
  const ranks = Number(one("#viewer .light").getAttribute("height"));
  const drawn = all("#viewer use:not(.gone):not([href^='#sign'])").map((piece) => {
    const name = piece.getAttribute("href")?.replace(/^#(piece-)?/, "");
    const [file, row] = ["x", "y"].map((axis) => Number(piece.getAttribute(axis)));
    return piece.hasAttribute("x") ? `${name} ${"abcdefghijkl"[file]}${ranks - row}` : `${name}×${piece.parentNode?.textContent}`;
  });
  return drawn.join(", ");
}

/**
 * Says whether the page took the key.
 * @param {string} key
 */
function press(key, target = document.body) {
  return !target.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true }));
}

/** @param {() => void} action */
function navigate(action) {
  return new Promise((resolve) => {
    window.addEventListener("hashchange", () => setTimeout(resolve), { once: true });
    action();
  });
}

function viewer() {
  return {
    pieces: pieces(),
    status: one("#viewer .status").textContent?.trim(),
    signs: [all("#viewer .arrow.move").length, all("#viewer [href='#sign-effect']").length, all("#viewer .gone").length],
  };
}

function chosenGame() {
  const download = one("#viewer .download");
  return {
    names: [choice.value, download.getAttribute("download"), location.hash],
    round: decodeURIComponent(download.getAttribute("href") ?? "").match(/\[Round "(\d+)"\]/)?.[1],
    hasSpecial: !one("#viewer [data-key=s]").hasAttribute("disabled"),
    pieces: pieces(),
  };
}

/** Whether the board and its buttons are on the screen together, and the smallest text in a picture, in pixels. */
function legibility() {
  one("#viewer").scrollIntoView();
  const boxes = all("#viewer variant-board, #viewer .buttons").map((part) => part.getBoundingClientRect());
  const sizes = all("svg text.coordinate, .charts text").map((text) => {
    const scale = text instanceof SVGTextElement ? (text.getScreenCTM()?.a ?? 0) : 0;
    return parseFloat(getComputedStyle(text).fontSize) * scale;
  });
  return { fits: boxes.every((box) => box.top >= 0 && box.bottom <= innerHeight), smallestText: Math.min(...sizes) };
}

function readByKeyboard() {
  const board = one("#viewer variant-board");
  const said = ["Enter", "ArrowUp", "Escape"].map((key) => press(key, board) && board.querySelector("output")?.textContent);
  return [board.querySelector("[role=img]")?.getAttribute("aria-label"), ...said];
}

/** Whether the first puzzle's solution can be seen before and after asking, and its last move. */
function solve() {
  const [solution, isSeen] = [one(".solution"), () => one(".solution .status").checkVisibility()];
  if (!solution) return null;
  const before = isSeen();
  one(".solution summary").click();
  solution.scrollIntoView();
  press("End");
  return [before, isSeen(), one(".solution .status strong").textContent];
}

async function use() {
  const takesKeysOutOfView = press("ArrowRight") || press("End");
  await navigate(() => one("nav [href='#example-games']").click());
  const steps = ["Home", "ArrowRight", "ArrowRight", "ArrowLeft", "End", "s"].map((key) => press(key) && viewer());
  const [first, reading, { fits, smallestText }] = [chosenGame(), readByKeyboard(), legibility()];

  choice.selectedIndex = choice.length - 1;
  choice.dispatchEvent(new Event("change"));
  press("ArrowRight");
  const last = chosenGame();
  await navigate(() => (location.hash = first.names[2] ?? ""));
  const linked = chosenGame();
  await navigate(() => history.back());
  const [back, puzzle] = [chosenGame(), solve()];

  // Printing unfolds everything, so that the width of all of it is measured.
  window.dispatchEvent(new Event("beforeprint"));
  const { scrollWidth, clientWidth } = document.documentElement;
  const requests = performance.getEntriesByType("resource").map((entry) => entry.name);
  const undefinedShapes = all("use").filter((shape) => !document.getElementById(shape.getAttribute("href")?.slice(1) ?? ""));
  const page = { overflow: scrollWidth - clientWidth, requests, undefinedShapes: undefinedShapes.length, fits };
  const paper = getComputedStyle(document.body).backgroundColor;
  return { page, smallestText, paper, takesKeysOutOfView, steps, reading, first, last, linked, back, puzzle };
}

window.addEventListener("load", () =>
  setTimeout(async () => window.parent.postMessage(JSON.stringify(await use()), "*")),
);
