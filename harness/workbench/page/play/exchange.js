// A game going out and coming in: as FEN, as PGN, and as an example of the rule file.

import { byId, copy, dialog, download, fill, find, onClick, problem, toast } from "../dom.js";
import { draft, openRules, setGame, setRules } from "../drafts.js";
import { ask } from "../transport.js";
import { position, show, table } from "./table.js";

const [fenOut, pgnOut, pasted] = ["fen-out", "pgn-out", "game-in"].map((id) => find(id, HTMLTextAreaElement));

async function read() {
  const { fen, moves, rules, error } = await ask("read", { rules: draft.rules, text: pasted.value });
  if (error) return fill(byId("exchange-fault"), problem(error));
  dialog("exchange").close();
  if (!rules) return setGame({ fen, moves, ply: null });
  openRules(rules, { fen, moves, player: "" });
  toast("That game has other rules, which are now open. Your draft is kept.");
}

async function keepExample() {
  const request = { ...position(), refused: table.moment.refused?.move };
  const { rules, name, error } = await ask("example", request);
  if (error) return show({ error });
  if (draft.rules !== request.rules) return;
  setRules(rules);
  toast(`The rule file now has the example “${name}”.`);
}

onClick("open-exchange", () => {
  [fenOut.value, pgnOut.value] = [table.game?.fen ?? "", table.game?.pgn ?? ""];
  fill(byId("exchange-fault"));
  dialog("exchange").showModal();
});
onClick("copy-fen", () => copy(fenOut.value, "The FEN"));
onClick("copy-pgn", () => copy(pgnOut.value, "The PGN"));
onClick("save-pgn", () => download(`${draft.name}.pgn`, pgnOut.value));
onClick("read-game", read);
onClick("keep-example", keepExample);
