// The pictures of pieces and signs, each in a square of side 1. A document defines each once, and its boards refer to it.

import { isWhite, letterOf } from "./position.js";

/**
 * @typedef {Record<string, string>} Kinds By letter, the name of each kind whose letter means something else in chess.
 *
 * @typedef {object} Glyph An outline from a font.
 * @property {string[]} contours Filled one by one they make a figurine's body, and filled together its lines.
 * @property {number} middle
 * @property {number} width In ems, like `middle`.
 */

/** @type {Record<string, string>} */
const CHESS_KINDS = { P: "pawn", N: "knight", B: "bishop", R: "rook", Q: "queen", K: "king" };
const UNITS_PER_EM = 2048;
/** In ems. */
const CAPITAL_HEIGHT = 0.729;

const SIGNS = `
  <g id="sign-hole"><rect class="hole" width="1" height="1"/><path class="hatch" d="M0 .5L.5 0M0 1L1 0M.5 1L1 .5"/></g>
  <rect id="sign-move" width="1" height="1"/>
  <rect id="sign-effect" x=".05" y=".05" width=".9" height=".9"/>
  <circle id="sign-reason" cx=".5" cy=".5" r=".46"/>
  <rect id="sign-cursor" x=".05" y=".05" width=".9" height=".9"/>
  <path id="sign-gone" d="M.2 .2l.6 .6m0-.6l-.6 .6"/>
  <circle id="sign-move-or-capture" cx=".5" cy=".5" r=".27"/>
  <circle id="sign-only-move" cx=".5" cy=".5" r=".22"/>
  <path id="sign-only-capture" d="M.5 .14L.86 .5L.5 .86L.14 .5z"/>
  <rect id="sign-other-piece" x=".16" y=".16" width=".68" height=".68" rx=".14"/>
  <path id="sign-barred" d="M.25 .25l.5 .5m0-.5l-.5 .5"/>
  <rect id="sign-outside-zone" width="1" height="1"/>`;

/** @type {Record<string, Glyph> | undefined} */
let glyphs;

/**
 * A page need not have them until it draws its first piece.
 * @param {string} name `white knight` or the like, or a capital letter.
 * @returns {Glyph}
 */
function glyphOf(name) {
  return (glyphs ??= JSON.parse(document.getElementById("board-glyphs")?.textContent ?? "{}"))[name];
}

/**
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function shape(name, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  element.append(...children);
  return element;
}

const definitions = shape("defs", {});
definitions.innerHTML = SIGNS;
document.body.append(shape("svg", { class: "board-shapes", "aria-hidden": "true" }, definitions));

/**
 * @param {string} piece
 * @param {Kinds} kinds
 */
export function kindOf(piece, kinds) {
  return kinds[letterOf(piece)] ?? CHESS_KINDS[letterOf(piece)] ?? letterOf(piece);
}

/**
 * The address of a piece's picture: a figurine for a kind of chess, and a tile with its letter for any other.
 * @param {string} piece
 * @param {Kinds} kinds
 */
export function pictureOf(piece, kinds) {
  const [colour, kind] = [isWhite(piece) ? "white" : "black", kindOf(piece, kinds)];
  const glyph = glyphOf(`${colour} ${kind}`);
  const id = glyph ? `piece-${colour}-${kind}${piece.endsWith("~") ? "~" : ""}` : `tile-${piece}`;
  if (!document.getElementById(id)) {
    const picture = shape("g", { id }, glyph ? figurine(glyph) : tile(piece));
    if (piece.endsWith("~")) picture.append(promotedBadge());
    definitions.append(picture);
  }
  return `#${id}`;
}

/**
 * From the font's coordinates to the square's.
 * @param {Glyph} glyph
 * @param {number} size That of an em.
 * @param {number[]} foot Where the middle of the glyph's baseline goes.
 */
function placed(glyph, size, [x, y]) {
  return `translate(${x - size * glyph.middle} ${y}) scale(${size / UNITS_PER_EM} ${-size / UNITS_PER_EM})`;
}

/** @param {Glyph} glyph */
function figurine(glyph) {
  const body = glyph.contours.map((d) => shape("path", { class: "body", d }));
  const lines = shape("path", { d: glyph.contours.join("") });
  return shape("g", { class: "figurine", transform: placed(glyph, 1.08, [0.5, 0.9]) }, ...body, lines);
}

/**
 * A tile points toward the opponent.
 * @param {string} piece
 */
function tile(piece) {
  const [white, hasPlus, glyph] = [isWhite(piece), piece.startsWith("+"), glyphOf(letterOf(piece).slice(-1))];
  const body = shape("g", white ? {} : { transform: "matrix(1 0 0 -1 0 1)" });
  body.append(shape("path", { class: "body", d: "M.5 .06L.85 .24L.91 .92H.09L.15 .24z" }));
  if (hasPlus) body.append(shape("path", { d: "M.18 .515h.075V.44h.07v.075H.4v.07H.325V.66h-.07V.585H.18z" }));

  // A `+` takes the left of the tile, and the point its top or its bottom.
  const size = Math.min(0.6, (hasPlus ? 0.36 : 0.54) / glyph.width);
  const foot = [hasPlus ? 0.61 : 0.5, (white ? 0.55 : 0.45) + (size * CAPITAL_HEIGHT) / 2];
  const letter = shape("path", { d: glyph.contours.join(""), transform: placed(glyph, size, foot) });
  return shape("g", { class: `tile ${white ? "white" : "black"}${hasPlus ? " plus" : ""}` }, body, letter);
}

function promotedBadge() {
  const tilde = shape("path", { d: "M.71 .22q.055-.11 .11-.03t.11-.03" });
  return shape("g", { class: "promoted" }, shape("circle", { cx: 0.82, cy: 0.19, r: 0.17 }), tilde);
}
