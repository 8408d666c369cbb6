// How the players judged a game, move by move.

import { shape } from "../board/shapes.js";

/** Scores at least this far from zero announce a forced result. */
const FORCED = 31000;
/** The graph reaches halfway to its edge at so many centipawns. */
const GRAPH_SCALE = 300;

/** @param {number} score */
export function describeScore(score) {
  if (Math.abs(score) >= FORCED) return `${score > 0 ? "White" : "Black"} has a forced win`;
  return `${score < 0 ? "−" : "+"}${(Math.abs(score) / 100).toFixed(2)}`;
}

/**
 * @param {SVGSVGElement} graph
 * @param {import("./stepper.js").Ply[]} plies
 * @param {number} shown
 */
export function drawGraph(graph, plies, shown) {
  const height = (score = 0) => -score / (Math.abs(score) + GRAPH_SCALE);
  const curve = plies.map((ply, index) => `L${index + 1} ${height(ply.score)}`).join("");
  const special = plies.map((ply, index) => (ply.special ? `M${index + 1} -1V1` : "")).join("");
  graph.setAttribute("viewBox", `0 -1 ${Math.max(plies.length, 1)} 2`);
  graph.replaceChildren(
    shape("path", { class: "white", d: `M0 1V0${curve}V1z` }),
    shape("path", { class: "level", d: `M0 0H${plies.length}` }),
    shape("path", { class: "special", d: special }),
    shape("path", { class: "cursor", d: `M${shown} -1V1` }),
  );
}
