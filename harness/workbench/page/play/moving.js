// Making a move by dragging, tapping or typing. The server says what is still to pick, or why the move is not legal.

import { isWhite, readFen } from "../board/position.js";
import { byId, input } from "../dom.js";
import { changes } from "../drafts.js";
import { handle } from "../handling.js";
import { setField } from "../storage.js";
import { Newest } from "../transport.js";
import { board, mayMove, play, position, show, table } from "./table.js";

const picking = new Newest();

/** @param {{from: string, to: string, way?: string, chosen?: string[]}} picked */
export async function pick(picked) {
  const { from, to } = picked;
  const answer = await picking.ask("pick", { ...position(), ...picked });
  if (answer.move) play(answer.move);
  else if (answer.ways) show({ selected: from, asking: { ways: answer.ways, pick: (way) => pick({ from, to, way }) } });
  else if (answer.squares) show({ choice: { ...answer, from, to } });
  else show({ refused: answer.refusal && { ...answer.refusal, ends: [from, to] }, error: answer.error });
}

/** @param {string} place */
function isOwn(place) {
  const piece = place.startsWith("@") ? place.slice(1) : readFen(board.view.fen).pieces.get(place);
  return piece !== undefined && isWhite(piece) === (table.game?.turn === "White");
}

/** @param {string} place */
function tap(place) {
  const { selected, choice, asking } = table.moment;
  if (!mayMove()) return;
  const isPath = table.game?.paths.some(({ from, to }) => from === selected && to === place);
  if (choice) {
    if (choice.squares.includes(place)) pick({ from: choice.from, to: choice.to, way: choice.way, chosen: [...choice.chosen, place] });
  } else if (asking || place === selected) {
    show({});
  } else if (selected && (isPath || !(isOwn(place) || place.startsWith("@")))) {
    pick({ from: selected, to: place });
  } else {
    show(isOwn(place) ? { selected: place } : {});
  }
}

/** @param {SubmitEvent} event */
async function playTyped(event) {
  event.preventDefault();
  const field = input("move-text");
  const text = field.value.trim();
  if (!text || (!mayMove() && !table.game?.outcome)) return;
  const { move, refusal, error } = await picking.ask("type", { ...position(), text });
  if (!move) return show({ refused: refusal, error });
  if (field.value.trim() === text) setField(field, "");
  play(move);
}

handle(board, {
  tap,
  mayLift: (place) => mayMove() && !table.moment.choice && isOwn(place),
  lift: (selected) => show({ selected }),
  put: (from, to) => (to && !to.startsWith("@") && mayMove() ? pick({ from, to }) : show({})),
});
byId("type-move").addEventListener("submit", playTyped);
byId("play").addEventListener("keydown", ({ key }) => key === "Escape" && show({}));
for (const event of ["rules", "game"]) changes.addEventListener(event, () => picking.cancel());
