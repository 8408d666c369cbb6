// `<move-stepper>` steps through a `line` of moves, which starts as the JSON in its attribute `data-line`. Each move comes
// with its position and its words, so no rule is implemented here. It fires `step` when the reader has moved in the line.

import { VariantBoard } from "../board/board.js";
import { describeScore, drawGraph } from "./graph.js";

/**
 * @typedef {import("../board/board.js").View} View
 *
 * @typedef {object} Move
 * @property {string} name With its number.
 * @property {string} words What the piece does.
 * @property {string} [effects] What the rules do besides.
 * @property {string} [special] The rules that make it special.
 * @property {number} [score] Centipawns for White.
 * @typedef {Move & View} Ply A move, and the board after it.
 *
 * @typedef {object} Line
 * @property {View} start
 * @property {string} [legend] What the letters of new kinds stand for.
 * @property {Ply[]} plies
 * @property {string} [outcome]
 */

/** Keys act on a stepper of whose board at least this share is on the screen. */
const IN_VIEW = 0.25;

/**
 * @template {Element} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} kind
 * @returns {T}
 */
export function find(parent, selector, kind) {
  const element = parent.querySelector(selector);
  if (element instanceof kind) return element;
  throw new Error(`the page has no ${selector}`);
}

export class MoveStepper extends HTMLElement {
  /** @type {Line} */
  #line = { start: { fen: "" }, plies: [] };
  /** How many plies are on the board. */
  shown = 0;

  connectedCallback() {
    this.replaceChildren(document.importNode(find(document, "#stepper", HTMLTemplateElement).content, true));
    this.#board.toggleAttribute("flipped", this.hasAttribute("flipped"));
    for (const button of this.querySelectorAll("button")) {
      button.addEventListener("click", () => this.actOn(button.dataset.key ?? ""));
    }
    const graph = find(this, ".graph svg", SVGSVGElement);
    graph.addEventListener("click", (event) => {
      const { left, width } = graph.getBoundingClientRect();
      this.#step(Math.round(((event.clientX - left) / width) * this.#line.plies.length));
    });
    if (this.dataset.line) this.load(JSON.parse(this.dataset.line), 0);
  }

  get #board() {
    return find(this, "variant-board", VariantBoard);
  }

  /** The share of its board that is on the screen. */
  get shareInView() {
    const { top, bottom, height } = this.#board.getBoundingClientRect();
    const isFolded = this.closest("details:not([open])") !== null;
    return isFolded || height === 0 ? 0 : (Math.min(bottom, window.innerHeight) - Math.max(top, 0)) / height;
  }

  /**
   * @param {Line} line
   * @param {number} shown
   */
  load(line, shown) {
    this.#line = line;
    const buttons = line.plies.map((ply, index) => {
      const button = document.createElement("button");
      // Black's move needs its number only where it opens the list.
      button.textContent = (index > 0 ? ply.name.replace(/^\d+… /, "") : ply.name) + (ply.special ? " ◆" : "");
      button.className = ply.special ? "special" : "";
      button.tabIndex = -1;
      button.addEventListener("click", () => this.#step(index + 1));
      return button;
    });
    find(this, ".moves", HTMLElement).replaceChildren(...buttons);
    find(this, ".legend", HTMLElement).textContent = line.legend ?? "";
    find(this, ".graph", HTMLElement).hidden = line.plies.every((ply) => ply.score === undefined);
    find(this, "[data-key=s]", HTMLButtonElement).disabled = !line.plies.some((ply) => ply.special);
    this.#show(shown);
  }

  /**
   * Says whether the key was one of the stepper's.
   * @param {string} key
   */
  actOn(key) {
    const { plies } = this.#line;
    const special = plies.flatMap((ply, index) => (ply.special ? [index + 1] : []));
    /** @type {Record<string, number | undefined>} */
    const targets = {
      arrowleft: this.shown - 1,
      arrowright: this.shown + 1,
      home: 0,
      end: plies.length,
      s: special.find((ply) => ply > this.shown) ?? special[0],
    };
    const [target, flips] = [targets[key.toLowerCase()], key.toLowerCase() === "f"];
    if (flips) this.#board.flip();
    if (target !== undefined) this.#step(target);
    return flips || target !== undefined;
  }

  /** @param {number} plies */
  #step(plies) {
    this.#show(plies);
    this.dispatchEvent(new Event("step"));
  }

  /** @param {number} count */
  #show(count) {
    const { start, plies, outcome } = this.#line;
    this.shown = Math.min(Math.max(count, 0), plies.length);
    /** @type {Ply | undefined} */
    const ply = plies[this.shown - 1];
    this.#board.view = { ...(ply ?? start), kinds: start.kinds };
    drawGraph(find(this, ".graph svg", SVGSVGElement), plies, this.shown);

    const score = ply?.score === undefined ? "" : describeScore(ply.score);
    const heading = [ply?.name ?? "Before the first move", score, this.shown === plies.length && outcome];
    find(this, ".status strong", HTMLElement).textContent = heading.filter(Boolean).join(" · ");
    find(this, ".status .words", HTMLElement).textContent = ply?.words ?? "";
    find(this, ".status .effects", HTMLElement).textContent = ply?.effects ?? "";

    const moves = find(this, ".moves", HTMLElement);
    moves.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const current = moves.children[this.shown - 1];
    current?.setAttribute("aria-current", "step");
    // Not scrollIntoView, which would move the whole page.
    moves.scrollTop = current instanceof HTMLElement ? current.offsetTop - moves.clientHeight / 2 : 0;
  }
}

customElements.define("move-stepper", MoveStepper);

// A key goes to a stepper that is on the screen: the one with the focus, or else the one that shows the most.
document.addEventListener("keydown", (event) => {
  if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
  const steppers = [...document.querySelectorAll("move-stepper")].filter((one) => one instanceof MoveStepper);
  const inView = steppers.filter((one) => one.shareInView >= IN_VIEW).sort((a, b) => b.shareInView - a.shareInView);
  const stepper = inView.find((one) => one.contains(document.activeElement)) ?? inView[0];
  if (stepper?.actOn(event.key)) event.preventDefault();
});
