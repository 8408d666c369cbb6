// Play: keeps the board and the list of moves up with the draft's game.

import "./exchange.js";
import { byId, fill, find, make, onClick, select } from "../dom.js";
import { changes, draft, setGame } from "../drafts.js";
import { areRulesValid, rules } from "../rules.js";
import { tab } from "../tabs.js";
import { Newest, ask } from "../transport.js";
import { setUpGame } from "../write/setup.js";
import { pick } from "./moving.js";
import { stopThinking, think } from "./player.js";
import { board, mayMove, show, table } from "./table.js";

const loading = new Newest();

async function refresh() {
  table.isCurrent = false;
  loading.cancel();
  stopThinking();
  if (tab !== "play" || !areRulesValid()) return;
  const { fen, moves, ply, player } = draft.game;
  select("player-side").value = player;
  const answer = await loading.ask("game", { rules: draft.rules, fen, moves, ply });
  [table.game, table.isCurrent] = answer.error ? [null, false] : [answer, true];
  if (answer.error) board.view = { fen, kinds: rules.description?.view.kinds };
  show({ error: answer.error && `${answer.error}\nStart a new game, or set up another position.` });
  showControls();
  if (table.game) think();
}

function showControls() {
  const { ply = 0, line, instead = [] } = table.game ?? {};
  const [plies, list] = [line?.plies ?? [], byId("move-list")];
  const hadFocus = list.contains(document.activeElement);
  const buttons = plies.map(({ name, special }, index) => {
    const properties = { className: special ? "special" : "", title: special ?? "", tabIndex: -1, onclick: () => goToPly(index + 1) };
    return make("button", { ...properties, ariaCurrent: String(index + 1 === ply) }, index ? name.replace(/^\d+… /, "") : name);
  });
  fill(list, ...buttons, !plies.length && make("span", { className: "hint" }, "Drag a piece, tap two squares, or type a move."));
  list.scrollTop = (buttons[ply - 1]?.offsetTop ?? 0) - list.clientHeight / 2;
  if (hadFocus) buttons[ply - 1]?.focus({ preventScroll: true });

  const others = instead.map(({ way, label, words }) => {
    const text = label.startsWith("--") ? "Pass" : `Instead of moving: ${label.replace(/^\//, "")}`;
    return make("button", { title: words, onclick: () => mayMove() && pick({ from: "", to: "", way }) }, text);
  });
  fill(byId("instead"), ...(mayMove() ? others : []));
  find("undo", HTMLButtonElement).disabled = lastOwnMove() < 0;
  find("hint", HTMLButtonElement).disabled = !table.game || Boolean(table.game.outcome);
}

/** @param {number} ply */
function goToPly(ply) {
  const length = table.game?.line.plies.length ?? 0;
  setGame({ ply: ply >= length ? null : Math.max(ply, 0) });
}

/** The index of the last move up to the board that a person made, or -1. */
function lastOwnMove() {
  return table.game?.movers.slice(0, table.game.ply).findLastIndex((mover) => mover !== draft.game.player) ?? -1;
}

async function newGame() {
  const start = Math.floor(Math.random() * (rules.description?.starts ?? 1));
  const fen = rules.description?.starts === 1 ? "" : (await ask("game", { rules: draft.rules, start })).fen;
  setGame({ fen: fen ?? "", moves: [], ply: null });
}

/** The person's side is below. */
function turnBoard() {
  if (board.hasAttribute("flipped") !== (draft.game.player === "White")) board.flip();
}

const step = (/** @type {number} */ by) => goToPly((draft.game.ply ?? table.game?.line.plies.length ?? 0) + by);

for (const event of ["rules", "described", "game", "tab"]) changes.addEventListener(event, refresh);
changes.addEventListener("open", turnBoard);
select("player-side").addEventListener("change", () => {
  setGame({ player: select("player-side").value });
  turnBoard();
});
onClick("undo", () => table.isCurrent && setGame({ moves: draft.game.moves.slice(0, lastOwnMove()), ply: null }));
onClick("flip", () => board.flip());
onClick("new-game", newGame);
onClick("open-position", () => setUpGame(table.game?.fen ?? rules.description?.fen ?? ""));
onClick("to-start", () => goToPly(0));
onClick("step-back", () => step(-1));
onClick("step-on", () => step(1));
onClick("to-end", () => goToPly(Infinity));
addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const isTaken = event.defaultPrevented || event.altKey || event.metaKey || document.activeElement?.closest("input, select, dialog");
  if (tab === "play" && by && !isTaken) step(by);
});
