// Changes to the pieces of a position that is being set up, and the first field of its FEN.

import { fileAndRank, hasSquare, squareName } from "../board/position.js";

/** @typedef {import("../board/position.js").Position} Position */

export const HOLE = "*";

/** @param {Position} position */
export function writePlacement({ files, ranks, pieces, holes, hands }) {
  const cell = (/** @type {string} */ square) => (holes.includes(square) ? HOLE : (pieces.get(square) ?? " "));
  const row = (/** @type {number} */ rank) => Array.from({ length: files }, (_, file) => cell(squareName(file, rank))).join("");
  const rows = Array.from({ length: ranks }, (_, index) => row(ranks - 1 - index).replace(/ +/g, (gap) => String(gap.length)));
  const held = [...(hands ?? [])].map(([piece, count]) => piece.repeat(count)).join("");
  return rows.join("/") + (hands ? `[${held}]` : "");
}

/**
 * Takes away what is on a square, or one piece from a hand, and gives it.
 * @param {Position} position
 * @param {string} place
 */
export function take(position, place) {
  if (place.startsWith("@")) {
    const piece = place.slice(1);
    position.hands?.set(piece, (position.hands.get(piece) ?? 1) - 1);
    return piece;
  }
  const thing = position.holes.includes(place) ? HOLE : position.pieces.get(place);
  position.pieces.delete(place);
  position.holes = position.holes.filter((hole) => hole !== place);
  return thing;
}

/**
 * @param {Position} position
 * @param {string} place Any that is in a hand stands for the piece's own.
 * @param {string} thing A piece, or a hole.
 */
export function put(position, place, thing) {
  if (place.startsWith("@")) {
    const piece = thing.replace(/[+~]/g, "");
    if (thing !== HOLE) position.hands?.set(piece, (position.hands.get(piece) ?? 0) + 1);
    return;
  }
  take(position, place);
  if (thing === HOLE) position.holes.push(place);
  else position.pieces.set(place, thing);
}

/**
 * Ranks come and go in the middle, so each army keeps to its own end, and files on the right.
 * @param {Position} position
 * @param {number} files
 * @param {number} ranks
 * @returns {Position}
 */
export function resized(position, files, ranks) {
  const next = { ...position, files, ranks, pieces: new Map(), holes: [] };
  const kept = Math.min(ranks, position.ranks) / 2;
  for (const [square, thing] of [...position.pieces, ...position.holes.map((hole) => [hole, HOLE])]) {
    const [file, rank] = fileAndRank(square);
    const fromTop = position.ranks - 1 - rank;
    const target = rank < kept ? square : fromTop < Math.floor(kept) ? squareName(file, ranks - 1 - fromTop) : "";
    if (target && hasSquare(next, target)) put(next, target, thing);
  }
  return next;
}
