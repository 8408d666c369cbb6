// Making and finding elements. Text from a rule file or a link only ever becomes text.

import { pictureOf, shape } from "./board/shapes.js";
import { VariantBoard } from "./board/board.js";

/** @typedef {Node | string | false | null | undefined} Child One that is none is left out. */

const TOAST_MILLISECONDS = 4000;

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 */
export function find(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return element;
}

export const byId = (/** @type {string} */ id) => find(id, HTMLElement);
export const input = (/** @type {string} */ id) => find(id, HTMLInputElement);
export const select = (/** @type {string} */ id) => find(id, HTMLSelectElement);
export const dialog = (/** @type {string} */ id) => find(id, HTMLDialogElement);

/**
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => child || []));
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} name
 * @param {Partial<HTMLElementTagNameMap[K]>} properties
 * @param {Child[]} children
 */
export function make(name, properties = {}, ...children) {
  const element = Object.assign(document.createElement(name), properties);
  fill(element, ...children);
  return element;
}

/**
 * @param {string} id
 * @param {() => unknown} act
 */
export function onClick(id, act) {
  byId(id).addEventListener("click", () => act());
}

/**
 * A sentence, with what stands between backticks as code.
 * @param {string} text
 */
export function prose(text) {
  const pieces = text.replace(/^[a-z](?=[a-z]*[ ,])/, (letter) => letter.toUpperCase()).split("`");
  return pieces.length % 2 ? pieces.map((piece, index) => (index % 2 ? make("code", {}, piece) : piece)) : [text];
}

/**
 * A refusal, without the lines that it quotes from a rule file.
 * @param {string} message
 */
export function problem(message) {
  const lines = message.split("\n").filter((line) => !/^\s*(\d*\s*\||-->|\.\.\.)/.test(line));
  return make("p", { className: "problem" }, ...prose(lines.join("\n").replace(/^error: |(?<=\n)\s*= help: /g, "")));
}

/** @param {import("./board/board.js").View} view */
export function boardOf(view) {
  const board = new VariantBoard();
  board.dataset.view = JSON.stringify(view);
  return board;
}

/** @param {import("./answers.js").Captioned} board */
export function figureOf({ caption, view }) {
  return make("figure", {}, boardOf(view), make("figcaption", {}, caption));
}

/**
 * @param {string} piece
 * @param {import("./board/shapes.js").Kinds} [kinds]
 */
export function pieceIcon(piece, kinds = {}) {
  return shape("svg", { viewBox: "0 0 1 1", "aria-hidden": "true" }, shape("use", { href: pictureOf(piece, kinds) }));
}

let toastTimer = 0;

/** @param {string} text */
export function toast(text) {
  const element = byId("toast");
  element.textContent = text;
  element.togglePopover(true);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => element.togglePopover(false), TOAST_MILLISECONDS);
}

/**
 * @param {string} text
 * @param {string} what
 */
export function copy(text, what) {
  navigator.clipboard.writeText(text).then(
    () => toast(`${what} is copied.`),
    () => toast("This browser does not let the page copy. Select the text and copy it."),
  );
}

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  make("a", { download: name, href: `data:application/octet-stream,${encodeURIComponent(text.toWellFormed())}` }).click();
}

/** @param {number} number */
export function count(number) {
  return number.toLocaleString("en");
}
