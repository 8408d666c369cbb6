// A board in words, for readers who do not see its picture.

import { isWhite } from "./position.js";
import { kindOf } from "./shapes.js";

/**
 * @typedef {import("./position.js").Position} Position
 * @typedef {import("./board.js").View} View
 */

/** @type {Record<string, string>} */
const MEANINGS = {
  move: "move",
  forbidden: "forbidden move",
  attack: "attack",
  effect: "changed by a rule",
  reason: "part of the reason",
  "move-or-capture": "can move or capture",
  "only-move": "can only move",
  "only-capture": "can only capture",
  "other-piece": "another piece",
  barred: "barred by that piece",
  "outside-zone": "outside its zone",
};

/**
 * @param {string} piece
 * @param {View} view
 */
function nameOf(piece, view) {
  return `${piece.endsWith("~") ? "promoted " : ""}${kindOf(piece, view.kinds ?? {})}`;
}

/**
 * All that the picture shows.
 * @param {View} view
 * @param {Position} position
 */
export function describeBoard(view, { files, ranks, pieces, holes, hands, marks }) {
  const army = (/** @type {boolean} */ white) => {
    const isOwn = (/** @type {string} */ piece) => isWhite(piece) === white;
    const standing = [...pieces].filter(([, piece]) => isOwn(piece));
    const held = [...(hands ?? [])].filter(([piece]) => isOwn(piece));
    return [
      ...standing.map(([square, piece]) => `${nameOf(piece, view)} ${square}`),
      ...held.map(([piece, count]) => `${count} ${nameOf(piece, view)} in hand`),
    ];
  };
  const path = (/** @type {string[]} */ ends) => ends.map((end) => (end.startsWith("@") ? "hand" : end)).join(" to ");
  const lists = Object.entries({
    White: army(true),
    Black: army(false),
    holes,
    marks: marks.map(({ name, square, owner }) => `${owner === "shared" ? "" : `${owner} `}${name} ${square}`),
    gone: Object.entries(view.gone ?? {}).map(([square, piece]) => `${nameOf(piece, view)} ${square}`),
  });
  for (const [sort, all] of Object.entries(view.arrows ?? {})) lists.push([MEANINGS[sort] ?? sort, all.map(path)]);
  for (const [sign, squares] of Object.entries(view.signs ?? {})) lists.push([MEANINGS[sign] ?? sign, squares]);
  const filled = lists.filter(([, items]) => items.length > 0);
  return [`${files} files by ${ranks} ranks.`, ...filled.map(([what, items]) => `${what}: ${items.join(", ")}.`)].join(" ");
}

/**
 * What there is on one square.
 * @param {View} view
 * @param {Position} position
 * @param {string} square
 */
export function describeSquare(view, { pieces, holes, marks }, square) {
  const piece = pieces.get(square);
  const empty = holes.includes(square) ? "a hole" : "empty";
  const signs = Object.entries(view.signs ?? {}).filter(([, squares]) => squares.includes(square));
  const things = [
    piece ? `${isWhite(piece) ? "white" : "black"} ${nameOf(piece, view)}` : empty,
    ...marks.filter((mark) => mark.square === square).map((mark) => mark.name),
    ...signs.map(([sign]) => MEANINGS[sign] ?? sign),
  ];
  return `${square}: ${things.join(", ")}`;
}
