// The goal of a search for balance, and its candidates.

import { count, input, make } from "../dom.js";
import { openRules } from "../drafts.js";
import { goTo } from "../tabs.js";
import { MEASURES, badge, rows } from "./figures.js";
import { reportLink } from "./verdict.js";

const MOST_SHOWN = 10;

/** @param {number} games */
export function goal(games) {
  const bounds = (/** @type {string} */ name) => ["low", "high"].map((end) => input(`${name}-${end}`).valueAsNumber);
  const vary = input("vary").value.split(";").map((sweep) => sweep.trim());
  return { games, score: bounds("score"), draws: bounds("draws"), vary: vary.filter(Boolean) };
}

/** @param {import("../answers.js").Version} version */
export function candidatesOf({ number, balance }) {
  if (!balance) return [];
  if (!balance.answer) return [make("p", { className: "hint" }, "The last search did not finish. Balance continues it from its games.")];
  const [{ score, draws }, { candidates }] = [balance.goal, balance.answer];
  const items = candidates.slice(0, MOST_SHOWN).map((candidate) => {
    const { change, meets, text, games, learning } = candidate;
    const open = () => {
      openRules(text ?? "");
      goTo("write");
    };
    const source = text ? `Confirmed in ${count(games)} fresh games` : `From ${count(games)} games of the search, and not confirmed`;
    const words = [
      make("b", {}, `${change} `),
      meets && badge("Meets the goal", false),
      learning?.settled === false && badge("Provisional", true),
      make("p", { className: "hint" }, source),
      text && make("button", { onclick: open }, "Open these rules"),
    ];
    return { words, figures: candidate };
  });
  const verdict = candidates.some(({ meets }) => meets) ? "The best rules for" : "No rules were shown to meet";
  return [
    make("h3", {}, `${verdict} a score of ${score.join(" to ")}% with ${draws.join(" to ")}% draws`),
    rows(items, MEASURES.slice(0, 2)),
    make("p", {}, reportLink(`${number}.balance.html`, "The report on the best")),
  ];
}
