// Check: the edge cases of the rules, each of which opens for play.

import { byId, count, figureOf, fill, make, onClick, problem, prose } from "./dom.js";
import { changes, draft, setGame } from "./drafts.js";
import { areRulesValid, rules } from "./rules.js";
import { goTo, tab } from "./tabs.js";
import { Newest } from "./transport.js";

const LONGER_CASES = 4000;

const searching = new Newest();
/**
 * The rules whose cases are shown or are being searched for.
 * @type {string | undefined}
 */
let searched;

function refresh() {
  if (tab !== "check" || !areRulesValid() || searched === rules.description?.line) return;
  searched = rules.description?.line;
  fill(byId("cases"));
  search();
}

/** @param {number} [cases] */
async function search(cases) {
  const status = byId("check-status");
  Object.assign(status, { className: "busy", textContent: "Searching" });
  byId("check-longer").hidden = true;
  const answer = await searching.ask("check", { rules: draft.rules, cases });
  status.className = "";
  byId("check-longer").hidden = Boolean(cases) && !answer.error;
  if (answer.error) return fill(status, problem(answer.error));

  const found = answer.edge_cases.length;
  const what = answer.violations.length
    ? "These rules are not played correctly, which is a bug in rulesmith. Found"
    : `${found || "No"} edge case${found === 1 ? "" : "s"}`;
  status.textContent = `${what} in ${count(answer.cases)} tries with ${count(answer.positions)} positions. A search can miss some.`;
  fill(byId("cases"), ...[...answer.violations, ...answer.edge_cases].map(cardOf));
}

/** @param {import("./answers.js").Card} card */
function cardOf({ title, text, boards, fen, move }) {
  const open = () => {
    setGame({ fen: fen ?? "", moves: move ? [move] : [], ply: 0, player: "" });
    goTo("play");
  };
  return make(
    "article",
    { className: "card" },
    make("h3", {}, ...prose(title)),
    make("div", { className: "boards" }, ...boards.map(figureOf)),
    make("p", {}, ...prose(text)),
    fen && make("button", { onclick: open }, "Play from here"),
  );
}

changes.addEventListener("described", refresh);
changes.addEventListener("tab", refresh);
onClick("check-longer", () => search(LONGER_CASES));
