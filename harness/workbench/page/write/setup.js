// Setting up a position by dragging: the start of the rules, or that of one game.

import { VariantBoard } from "../board/board.js";
import { readFen } from "../board/position.js";
import { byId, dialog, fill, find, input, make, onClick, pieceIcon, problem, toast } from "../dom.js";
import { draft, setGame, setRules } from "../drafts.js";
import { follow, handle } from "../handling.js";
import { rules } from "../rules.js";
import { keep, recall } from "../storage.js";
import { Newest } from "../transport.js";
import { HOLE, put, resized, take, writePlacement } from "./placement.js";

const ERASER = "erase";

const board = find("setup-board", VariantBoard);
const checking = new Newest();
/** What is being set up, and the FEN that it began as. */
let purpose = { isStart: true, fen: "" };
let position = readFen("8");
/** What a tap puts down. With none, a tap picks a piece up and the next puts it down. */
let tool = "";
let selected = "";
/** @type {{fen: string, rules?: string} | null} */
let accepted = null;

export function setUpStart() {
  if (rules.description) open({ isStart: true, fen: rules.description.fen });
  else toast("Mend the rule file first.");
}

export const setUpGame = (/** @type {string} */ fen) => open({ isStart: false, fen });

/** @param {typeof purpose} next */
function open(next) {
  [purpose, tool, selected] = [next, "", ""];
  byId("setup-title").textContent = next.isStart ? "Set up the start" : "Set up a position";
  byId("board-size").hidden = !next.isStart;
  const unfinished = recall("setup");
  showPalette();
  dialog("setup").showModal();
  begin(unfinished?.of === identity() ? unfinished.fen : next.fen);
}

function identity() {
  return JSON.stringify([draft.id, purpose]);
}

/** @param {string} fen */
function begin(fen) {
  const [, turn, rights] = fen.split(" ");
  position = readFen(fen);
  input("black-to-move").checked = turn === "b";
  input("may-castle").checked = rights !== "-";
  input("files").valueAsNumber = position.files;
  input("ranks").valueAsNumber = position.ranks;
  show();
}

async function show() {
  const placement = writePlacement(position);
  const [is_black_to_move, may_castle] = [input("black-to-move").checked, input("may-castle").checked];
  keep("setup", { of: identity(), fen: `${placement} ${is_black_to_move ? "b" : "w"} ${may_castle ? "K" : "-"}` });
  board.view = { fen: placement, kinds: rules.description?.view.kinds, signs: { selected: selected ? [selected] : [] } };

  const use = find("use-setup", HTMLButtonElement);
  use.disabled = true;
  const answer = await checking.ask("set-up", { rules: draft.rules, placement, is_black_to_move, may_castle, is_start: purpose.isStart });
  accepted = answer.error ? null : answer;
  use.disabled = !accepted;
  fill(byId("setup-fault"), answer.error && problem(answer.error));
}

function showPalette() {
  const { kinds = [], view } = rules.description ?? {};
  const pieces = ["White", "Black"].flatMap((side) =>
    kinds.map(({ name, letter }) => {
      const piece = side === "White" ? letter : letter.toLowerCase();
      const button = toolButton(piece, `${side}'s ${name}`, pieceIcon(piece, view?.kinds));
      button.addEventListener("pointerdown", (event) => follow(event, board, piece, { drop: (place) => place && change(place, piece) }));
      return button;
    }),
  );
  const inHand = () => tool && tool !== ERASER ? change("@", tool) : toast("Choose a piece first.");
  fill(
    byId("palette"),
    ...pieces,
    toolButton(ERASER, "Take pieces off", "Erase"),
    purpose.isStart && toolButton(HOLE, "A hole in the board", "Hole"),
    purpose.fen.includes("[") && make("button", { onclick: inHand, title: "Put the chosen piece in its side's hand" }, "To hand"),
  );
}

/**
 * @param {string} own
 * @param {string} title
 * @param {Node | string} face
 */
function toolButton(own, title, face) {
  const button = make("button", { title, ariaLabel: title, ariaPressed: "false" }, face);
  button.addEventListener("click", () => {
    tool = tool === own ? "" : own;
    for (const other of byId("palette").querySelectorAll("[aria-pressed]")) other.ariaPressed = String(other === button && tool !== "");
  });
  return button;
}

/**
 * @param {string} place
 * @param {string} thing
 */
function change(place, thing) {
  put(position, place, thing);
  show();
}

/**
 * @param {string} from
 * @param {string | null} to
 */
function move(from, to) {
  const thing = take(position, from);
  if (thing && to) put(position, to, thing);
  selected = "";
  show();
}

/** @param {string} place */
function tap(place) {
  if (tool) {
    const wasThere = take(position, place);
    if (tool !== ERASER && wasThere !== tool && !place.startsWith("@")) put(position, place, tool);
  } else if (selected) {
    return move(selected, place);
  } else if (mayLift(place)) {
    selected = place;
  }
  show();
}

/** @param {string} place */
function mayLift(place) {
  return place.startsWith("@") || position.pieces.has(place);
}

function resize() {
  const [files, ranks] = [input("files"), input("ranks")];
  if (![files, ranks].every((field) => field.value && field.reportValidity())) return;
  position = resized(position, files.valueAsNumber, ranks.valueAsNumber);
  show();
}

handle(board, { tap, mayLift, put: move });
for (const id of ["files", "ranks"]) input(id).addEventListener("change", resize);
for (const id of ["black-to-move", "may-castle"]) input(id).addEventListener("change", show);
onClick("reset-setup", () => begin(purpose.fen));
onClick("clear-setup", () => {
  position.pieces.clear();
  position.hands?.clear();
  show();
});
onClick("use-setup", () => {
  if (!accepted) return;
  if (accepted.rules) setRules(accepted.rules);
  setGame({ fen: accepted.rules ? "" : accepted.fen, moves: [], ply: null });
  keep("setup", null);
  dialog("setup").close();
});
