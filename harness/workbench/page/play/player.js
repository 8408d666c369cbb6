// The program's player: its moves, a hint, and the best lines.

import { byId, fill, input, make, onClick, problem, select } from "../dom.js";
import { keep, recall } from "../storage.js";
import { Newest } from "../transport.js";
import { isPlayersTurn, mayMove, play, position, show, table } from "./table.js";

/** `noise` is the most centipawns that chance adds to a move's score. */
const STRENGTHS = [
  { name: "Beginner", nodes: 20, noise: 250 },
  { name: "Gentle", nodes: 100, noise: 60 },
  { name: "Steady", nodes: 1000, noise: 20 },
  { name: "Strong", nodes: 30_000, noise: 10 },
  { name: "Strongest", nodes: 1_000_000, noise: 0 },
];
const HINT_NODES = 100_000;
/** The lines come at once, and then from deeper searches. */
const LINE_NODES = [20_000, 300_000, 2_000_000];
/** A reply that came sooner would hide the move before it. */
const LEAST_REPLY_MILLISECONDS = 300;

const [replying, hinting, analysing] = [new Newest(), new Newest(), new Newest()];
let replyTimer = 0;

/** Ends all searches, since their position has gone. */
export function stopThinking() {
  for (const search of [replying, hinting, analysing]) search.cancel();
  clearTimeout(replyTimer);
  byId("lines").classList.add("stale");
}

export function think() {
  if (isPlayersTurn()) reply();
  showLines();
}

async function reply() {
  const [{ nodes, noise }, start] = [STRENGTHS[select("strength").selectedIndex], performance.now()];
  const { move, error } = await replying.ask("reply", { ...position(), nodes, noise, seed: Date.now() });
  if (error) show({ error });
  else replyTimer = setTimeout(() => play(move), start + LEAST_REPLY_MILLISECONDS - performance.now());
}

async function hint() {
  if (!mayMove()) return;
  const { ply, error } = await hinting.ask("reply", { ...position(), nodes: HINT_NODES });
  show({ hint: ply, error });
}

async function showLines() {
  const box = byId("lines");
  analysing.cancel();
  if (!input("show-lines").checked || table.game?.outcome) return fill(box);
  if (isPlayersTurn()) return;
  for (const nodes of LINE_NODES) {
    const { lines, depth, error } = await analysing.ask("lines", { ...position(), nodes });
    box.classList.remove("stale");
    if (error) return fill(box, problem(error));
    fill(box, ...lines.map(lineButton), make("p", { className: "hint" }, `In pawns for White, at depth ${depth}. Click a line to play its first move.`));
  }
}

/** @param {{move: string, text: string, score: number | null, mate: number | null}} line */
function lineButton({ move, text, score, mate }) {
  const pawns = ((score ?? 0) / 100).toLocaleString("en", { signDisplay: "exceptZero", minimumFractionDigits: 2 });
  const verdict = mate === null ? pawns : `${mate > 0 ? "White" : "Black"} wins in ${Math.abs(mate)}`;
  const { game } = table;
  const onclick = () => mayMove() && table.game === game && play(move);
  return make("button", { title: text, onclick }, make("b", {}, verdict), make("span", {}, text));
}

fill(select("strength"), ...STRENGTHS.map(({ name }) => new Option(name)));
select("strength").value = STRENGTHS.find(({ name }) => name === recall("strength"))?.name ?? "Gentle";
select("strength").addEventListener("change", () => keep("strength", select("strength").value));
input("show-lines").addEventListener("change", showLines);
onClick("hint", hint);
