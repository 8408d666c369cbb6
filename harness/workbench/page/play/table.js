// The game on the board, and what is being done there: the state of Play, and its picture.

import { VariantBoard } from "../board/board.js";
import { readFen } from "../board/position.js";
import { byId, fill, find, make, pieceIcon, problem, prose } from "../dom.js";
import { draft, setGame } from "../drafts.js";

/**
 * @typedef {import("../answers.js").GameShown} GameShown
 * @typedef {import("../answers.js").Way} Way
 *
 * @typedef {object} Moment What lasts only until the next thing is done.
 * @property {string} [selected] The place of the piece that is about to move.
 * @property {{ways: Way[], pick: (way: string) => void}} [asking]
 * @property {import("../answers.js").Choice & {from: string, to: string}} [choice]
 * @property {import("../answers.js").Refused & {ends?: string[]}} [refused]
 * @property {import("../answers.js").Ply} [hint]
 * @property {string} [error]
 */

export const board = find("play-board", VariantBoard);

export const table = {
  /** @type {GameShown | null} */
  game: null,
  /** Whether `game` is that of the draft as it is now. */
  isCurrent: false,
  /** @type {Moment} */
  moment: {},
};

/** The game up to the board that is shown, as a request has it. */
export function position() {
  return { rules: draft.rules, fen: draft.game.fen, moves: draft.game.moves.slice(0, table.game?.ply ?? 0) };
}

/** @param {string} move */
export function play(move) {
  setGame({ moves: [...position().moves, move], ply: null });
}

/** The program's player moves only at the end of the game, so that earlier moves can be looked at. */
export function isPlayersTurn() {
  const { game } = table;
  return Boolean(game && !game.outcome && !game.cut && game.turn === draft.game.player && game.ply === game.line.plies.length);
}

export function mayMove() {
  return table.isCurrent && !table.game?.outcome && !isPlayersTurn();
}

/** @param {Moment} moment */
export function show(moment) {
  table.moment = moment;
  const { game } = table;
  if (game) board.view = viewOf(game, moment);
  byId("play").style.setProperty("--ratio", board.style.getPropertyValue("--board-ratio"));
  fill(byId("play-status"), ...(game ? statusOf(game, moment) : []), moment.error && problem(moment.error));
  showWays(moment.asking);
}

/**
 * @param {GameShown} game
 * @param {Moment} moment
 * @returns {import("../answers.js").View}
 */
function viewOf(game, { selected, choice, refused, hint }) {
  const { kinds } = game.line.start;
  const { fen, signs: effects, arrows, gone } = game.line.plies[game.ply - 1] ?? game.line.start;
  if (choice) {
    const signs = { selected: choice.chosen, "can-be-chosen": choice.squares };
    return { fen: fen.replace(/^\S+/, choice.placement), kinds, signs, arrows: { move: choice.from ? [[choice.from, choice.to]] : [] } };
  }
  if (refused) return { fen, kinds, signs: { reason: refused.squares }, arrows: { forbidden: refused.ends ? [refused.ends] : [] } };
  if (hint) return { fen, kinds, signs: { "in-check": game.checked }, arrows: hint.arrows };

  // The last move colours its squares, and has no arrow that would be in the way.
  /** @type {Record<string, string[]>} */
  const signs = { move: arrows?.move?.flat() ?? [], ...effects, "in-check": game.checked, selected: selected ? [selected] : [] };
  const { pieces } = readFen(fen);
  for (const { from, to, special } of mayMove() ? game.paths : []) {
    if (from === selected) (signs[`${special.length ? "special" : "legal"}-${pieces.has(to) ? "capture" : "move"}`] ??= []).push(to);
    const marked = (signs["has-a-special-move"] ??= []);
    if (!selected && special.length && !marked.includes(from)) marked.push(from);
  }
  return { fen, kinds, signs, gone: selected ? {} : gone, arrows: { effect: arrows?.effect ?? [] } };
}

/**
 * @param {GameShown} game
 * @param {Moment} moment
 * @returns {import("../dom.js").Child[]}
 */
function statusOf(game, { selected, choice, refused, hint }) {
  const title = (/** @type {string} */ text) => make("strong", {}, text);
  const told = (/** @type {import("../answers.js").Ply} */ { name, words, effects }) =>
    make("p", {}, make("b", {}, name), ` ${words} ${effects ?? ""}`);
  if (choice) {
    const which = choice.count > 1 ? `square ${choice.chosen.length + 1} of ${choice.count}` : "a square";
    return [title(`Choose ${which} for “${choice.rule}”`), make("p", {}, make("button", { onclick: () => show({}) }, "Cancel the move"))];
  }
  const turn = isPlayersTurn() ? `${game.turn} is thinking…` : `${game.turn} to move${game.check ? ", in check" : ""}`;
  const heading = title(game.outcome ? `Game over: ${game.outcome}` : turn);
  if (refused) {
    const rule = refused.rule ? ` The rule: \`${refused.rule}\`.` : "";
    return [heading, make("p", { className: "problem" }, ...prose(`\`${refused.move}\` is not legal, because ${refused.because}.${rule}`))];
  }
  if (hint) return [title("A hint"), told(hint)];
  const special = new Set(game.paths.flatMap((path) => (!selected || path.from === selected ? path.special : [])));
  const last = game.line.plies[game.ply - 1];
  return [
    heading,
    last && told(last),
    game.cut && make("p", { className: "warning" }, ...prose(game.cut)),
    special.size > 0 && mayMove() && make("p", { className: "hint" }, `Orange marks a move by ${[...special].map((name) => `“${name}”`).join(", ")}.`),
    !last && game.line.legend && make("p", { className: "hint" }, game.line.legend),
  ];
}

/** @param {Moment["asking"]} asking */
function showWays(asking) {
  const box = byId("ways");
  const hadFocus = box.contains(document.activeElement);
  box.hidden = !asking;
  if (!asking) return hadFocus && board.focus({ preventScroll: true });
  const button = (/** @type {Way} */ { way, label, words, piece }) =>
    make(
      "button",
      { className: "way", onclick: () => asking.pick(way) },
      piece && pieceIcon(piece, board.view.kinds),
      make("span", {}, make("b", {}, label), make("small", {}, words)),
    );
  fill(box, ...asking.ways.map(button), make("button", { onclick: () => show({}) }, "Cancel"));
  return box.querySelector("button")?.focus({ preventScroll: true });
}
