// `<variant-board>` draws a position of any game, and holds no rule of any.
//
// It shows its `view`, which starts as the JSON in the attribute `data-view`. What the element holds before that is
// shown without JavaScript. With the focus on it, Enter starts and ends reading it square by square with the arrow keys,
// and F turns it round. The style `--board-height` limits its height.

import { describeBoard, describeSquare } from "./describe.js";
import { drawBoard } from "./draw.js";
import { Layout } from "./layout.js";
import { fileAndRank, hasSquare, readFen, squareName } from "./position.js";
import { shape } from "./shapes.js";

/**
 * @typedef {object} View
 * @property {string} fen The pieces, holes, hands and marks. All after its first field may be missing.
 * @property {import("./shapes.js").Kinds} [kinds]
 * @property {Record<string, string[]>} [signs] The squares of each sign in `shapes.js`, such as `effect` or `reason`.
 * @property {Record<string, string[][]>} [arrows] The two ends of each `move`, `forbidden` move, `effect` and `attack`.
 *   An end is a square, or a piece in hand such as `@N`.
 * @property {Record<string, string>} [gone] By square, a piece that a rule has just removed.
 */

/** @type {Record<string, number[] | undefined>} */
const CURSOR_STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export class VariantBoard extends HTMLElement {
  /** @type {View} */
  #view = { fen: "" };
  /**
   * The square that is being read.
   * @type {string | null}
   */
  #cursor = null;
  #reading = document.createElement("output");

  constructor() {
    super();
    this.addEventListener("keydown", (event) => {
      if (!event.altKey && !event.ctrlKey && !event.metaKey && this.#actOn(event.key)) event.preventDefault();
    });
    this.addEventListener("blur", () => this.#cursor && this.#read(null));
  }

  connectedCallback() {
    if (this.#reading.parentNode) return;
    this.tabIndex = 0;
    this.setAttribute("role", "group");
    this.setAttribute("aria-roledescription", "board");
    this.setAttribute("aria-description", "Press Enter to read it square by square.");
    this.replaceChildren(shape("svg", {}), this.#reading);
    this.view = this.dataset.view ? JSON.parse(this.dataset.view) : this.#view;
  }

  get view() {
    return this.#view;
  }

  set view(view) {
    this.#view = view;
    this.#read(this.#cursor && hasSquare(readFen(view.fen), this.#cursor) ? this.#cursor : null);
  }

  /** Puts the other side below. The attribute `flipped` says that this is Black. */
  flip() {
    this.toggleAttribute("flipped");
    this.#read(this.#cursor);
  }

  /**
   * Says whether the key was one of the board's.
   * @param {string} key
   */
  #actOn(key) {
    const step = CURSOR_STEPS[key];
    if (key === "Enter" || (key === "Escape" && this.#cursor)) {
      this.#read(this.#cursor ? null : "a1");
    } else if (key.toLowerCase() === "f") {
      this.flip();
    } else if (step && this.#cursor) {
      const [[file, rank], way] = [fileAndRank(this.#cursor), this.hasAttribute("flipped") ? -1 : 1];
      const next = squareName(file + way * step[0], rank + way * step[1]);
      if (hasSquare(readFen(this.#view.fen), next)) this.#read(next);
    } else {
      return false;
    }
    return true;
  }

  /**
   * Draws the view, with the cursor on this square or on none.
   * @param {string | null} cursor
   */
  #read(cursor) {
    this.#cursor = cursor;
    const [view, position] = [this.#view, readFen(this.#view.fen)];
    const layout = new Layout(position, this.hasAttribute("flipped"));
    const picture = drawBoard(cursor ? { ...view, signs: { ...view.signs, cursor: [cursor] } } : view, layout);
    picture.setAttribute("role", "img");
    picture.setAttribute("aria-label", describeBoard(view, position));
    this.style.setProperty("--board-ratio", String(position.files / layout.height));
    this.querySelector("svg")?.replaceWith(picture);
    this.#reading.textContent = cursor ? describeSquare(view, position, cursor) : "";
  }
}

customElements.define("variant-board", VariantBoard);
