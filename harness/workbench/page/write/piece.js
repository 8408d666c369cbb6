// A piece's moves, by clicking the squares around it.

import { VariantBoard } from "../board/board.js";
import { fileAndRank, squareName } from "../board/position.js";
import { byId, dialog, fill, find, input, make, onClick, problem, select, toast } from "../dom.js";
import { draft, setRules } from "../drafts.js";
import { handle } from "../handling.js";
import { keep, recall } from "../storage.js";
import { Newest } from "../transport.js";

/** @typedef {{right: number, forward: number, purpose: string, repeats: boolean}} Leap */

/** The longest leap, which is also the piece's file and rank from 0. */
const REACH = 3;

const board = find("piece-board", VariantBoard);
const checking = new Newest();
/** @type {Leap[]} */
let leaps = recall("leaps") ?? [];
let accepted = "";

/**
 * The squares of the picture that a leap reaches.
 * @param {Leap} leap
 */
function squaresOf({ right, forward, repeats }) {
  const length = repeats ? Math.floor(REACH / Math.max(Math.abs(right), Math.abs(forward))) : 1;
  return Array.from({ length }, (_, index) => squareName(REACH + (index + 1) * right, REACH + (index + 1) * forward));
}

async function show() {
  keep("leaps", leaps);
  const [name, letter] = [input("piece-name").value, input("piece-letter").value];
  /** @type {Record<string, string[]>} */
  const signs = {};
  for (const leap of leaps) (signs[leap.purpose] ??= []).push(...squaresOf(leap));
  const slides = leaps.filter((leap) => leap.repeats).map((leap) => [squareName(REACH, REACH), squaresOf(leap).at(-1) ?? ""]);
  const face = letter.toUpperCase().match(/[A-Z]/)?.[0] ?? "X";
  board.view = { fen: `7/7/7/3${face}3/7/7/7`, kinds: { [face]: name.trim().toLowerCase() }, signs, arrows: { attack: slides } };

  const use = find("use-piece", HTMLButtonElement);
  use.disabled = true;
  const { moves, rules, error } = await checking.ask("piece", { rules: draft.rules, name, letter, leaps });
  [accepted, use.disabled] = [rules, Boolean(error)];
  const notation = make("p", {}, "In Betza's notation: ", make("code", {}, moves));
  fill(byId("piece-fault"), error ? leaps.length > 0 && problem(error) : notation);
}

/** @param {string} square */
function tap(square) {
  const [right, forward] = fileAndRank(square).map((line) => line - REACH);
  if (!right && !forward) return;
  const [purpose, repeats] = [select("purpose").value, input("repeats").checked];
  const there = leaps.find((leap) => squaresOf(leap).includes(square) && leap.purpose === purpose && leap.repeats === repeats);
  // A slide through a square of a rank, a file or a diagonal starts next to the piece.
  const isStraight = repeats && (!right || !forward || Math.abs(right) === Math.abs(forward));
  const [x, y] = there ? [there.right, there.forward] : isStraight ? [Math.sign(right), Math.sign(forward)] : [right, forward];
  const images = input("symmetric").checked ? [[x, y], [y, x]].flatMap(([a, b]) => [[a, b], [-a, b], [a, -b], [-a, -b]]) : [[x, y]];
  for (const [a, b] of images) {
    leaps = leaps.filter((leap) => leap.right !== a || leap.forward !== b);
    if (!there) leaps.push({ right: a, forward: b, purpose, repeats });
  }
  show();
}

handle(board, { tap });
for (const id of ["piece-name", "piece-letter"]) input(id).addEventListener("input", show);
onClick("open-piece", () => {
  dialog("piece").showModal();
  show();
});
onClick("clear-piece", () => {
  leaps = [];
  show();
});
onClick("use-piece", () => {
  setRules(accepted);
  dialog("piece").close();
  toast("It is in the rules. “Set up the start” puts it on the board.");
});
