// Drafts: each is a rule file with a game. Every change is kept at once, and opening other rules starts another draft.

import { keep, recall, recallAll } from "./storage.js";

/**
 * @typedef {object} Game
 * @property {string} fen Empty for the start of the rules.
 * @property {string[]} moves
 * @property {number | null} ply How many of them lead to the board that is shown; `null` for all.
 * @property {string} player The side of the program's player, or empty.
 *
 * @typedef {object} Draft
 * @property {string} id
 * @property {string} rules
 * @property {string} origin The rule file that it began as.
 * @property {string} name
 * @property {Game} game
 * @property {number} time That of its last use.
 */

/** @type {Game} */
const NEW_GAME = { fen: "", moves: [], ply: null, player: "Black" };

/**
 * The one that is open.
 * @type {Draft}
 */
export let draft = { id: "", rules: "", origin: "", name: "", game: NEW_GAME, time: 0 };

/** It has the events `open` for another draft, and `rules` and `game` for a change to either. */
export const changes = new EventTarget();

/** @returns {Draft[]} Newest first. */
export function allDrafts() {
  return recallAll("draft/").sort((first, second) => second.time - first.time);
}

/** @returns {Draft | null} */
export const draftWithId = (/** @type {string} */ id) => recall(`draft/${id}`);
export const forgetDraft = (/** @type {string} */ id) => keep(`draft/${id}`, null);

/**
 * @param {Partial<Draft>} change
 * @param {string[]} events
 */
function update(change, ...events) {
  draft = { ...draft, ...change, time: Date.now() };
  keep(`draft/${draft.id}`, draft);
  for (const event of events) changes.dispatchEvent(new Event(event));
}

export const openDraft = (/** @type {Draft} */ other) => update(other, "open", "rules");
export const setName = (/** @type {string} */ name) => name !== draft.name && update({ name });
export const setRules = (/** @type {string} */ rules) => rules !== draft.rules && update({ rules }, "rules");
export const setGame = (/** @type {Partial<Game>} */ change) => update({ game: { ...draft.game, ...change } }, "game");

/**
 * Opens a draft that has these rules and whose game this one continues, or else a new one.
 * @param {string} rules
 * @param {Partial<Game>} [game]
 */
export function openRules(rules, game) {
  const wanted = { ...NEW_GAME, ...game };
  const isContinued = (/** @type {Game} */ { fen, moves }) =>
    !game || (fen === wanted.fen && moves.every((move, index) => move === wanted.moves[index]));
  const same = allDrafts().find((other) => other.rules === rules && isContinued(other.game));
  const known = same ?? { id: crypto.getRandomValues(new Uint32Array(4)).join("-"), rules, origin: rules, name: "", game: wanted, time: 0 };
  openDraft(game ? { ...known, game: wanted } : known);
}

// Another tab of the browser may have the same draft open.
addEventListener("storage", ({ key }) => {
  const newer = key?.endsWith(`draft/${draft.id}`) && draftWithId(draft.id);
  if (!newer) return;
  const event = newer.rules === draft.rules ? "game" : "rules";
  draft = newer;
  changes.dispatchEvent(new Event(event));
});
