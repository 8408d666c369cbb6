// Measure: starts and stops the one job, and shows what the study has.

import { byId, fill, find, make, onClick, problem, select } from "../dom.js";
import { changes, draft } from "../drafts.js";
import { areRulesValid, rules } from "../rules.js";
import { tab } from "../tabs.js";
import { Newest, ask } from "../transport.js";
import { candidatesOf, goal } from "./balance.js";
import { verdictOf, versionsBeside } from "./verdict.js";

const POLL_MILLISECONDS = 500;
const IDLE =
  "The player plays your rules against itself. First figures come in seconds, and each stage of its learning then replaces them.";

const polling = new Newest();
let pollTimer = 0;
/** The last order that was refused, and why. */
let refused = { kind: "", error: "" };
/** What each part of the page was last drawn from. Drawing it again would lose a selection or the focus. */
const drawn = new Map();

const effort = () => ({ nodes: Number(select("nodes").value), budget: Number(select("budget").value) });
const games = () => Number(select("games").value);

async function refresh() {
  clearTimeout(pollTimer);
  polling.cancel();
  if (tab !== "measure" || !areRulesValid()) return;
  const status = await polling.ask("versions");
  if (status.error) return fill(byId("measure-fault"), problem(status.error));
  show(status);
  if (status.job) pollTimer = setTimeout(refresh, POLL_MILLISECONDS);
}

/**
 * @param {string} id
 * @param {unknown} source
 * @param {() => import("../dom.js").Child[]} draw
 */
function redraw(id, source, draw) {
  const key = JSON.stringify(source ?? null);
  if (drawn.get(id) !== key) fill(byId(id), ...draw());
  drawn.set(id, key);
}

/** @param {import("../answers.js").Status} status */
function show({ versions, job }) {
  const { nodes, budget } = effort();
  const current = versions.find((each) => each.line === rules.description?.line && each.effort.nodes === nodes && each.effort.budget === budget);
  const shown = versions.find((each) => each.number === job?.version) ?? current;
  const isDone = current?.is_finished && current.games === games();

  const start = find("start-run", HTMLButtonElement);
  start.textContent = isDone ? "Measured" : current?.command ? "Continue" : "Measure";
  start.disabled = Boolean(job || isDone);
  find("start-balance", HTMLButtonElement).disabled = Boolean(job);
  byId("stop-run").hidden = !job;
  byId("stop-balance").hidden = job?.kind !== "balance";

  const whose = job && shown !== current ? ` (version ${job.version}, which is not the one that is open)` : "";
  const idle = current?.is_finished ? "" : current?.command ? "Stopped. The games so far are kept." : IDLE;
  const activity = job ? job.activity + whose : idle;
  byId("activity").className = job ? "busy" : "";
  redraw("activity", activity, () => [activity]);

  const failure = refused.error ? refused : shown?.failure;
  const [measureFault, balanceFault] = ["measure", "balance"].map((kind) => failure?.kind === kind && failure.error);
  redraw("measure-fault", measureFault, () => [measureFault && problem(measureFault)]);
  redraw("figures", shown, () => (shown ? verdictOf(shown) : []));
  redraw("versions", [versions, current?.number], () => versionsBeside(versions, current));
  redraw("candidates", [shown?.balance, balanceFault, job?.kind === "balance" && activity], () => {
    if (job?.kind === "balance") return [make("p", { className: "busy" }, activity)];
    return balanceFault ? [problem(balanceFault)] : shown ? candidatesOf(shown) : [];
  });
}

/**
 * @param {string} kind
 * @param {object} [order]
 */
async function send(kind, order) {
  const { error = "" } = await ask(kind, { rules: draft.rules, ...effort(), ...order });
  refused = { kind, error };
  refresh();
}

for (const event of ["described", "tab"]) changes.addEventListener(event, refresh);
changes.addEventListener("rules", () => (refused = { kind: "", error: "" }));
for (const id of ["games", "nodes", "budget"]) select(id).addEventListener("change", refresh);
for (const id of ["stop-run", "stop-balance"]) onClick(id, () => send("stop"));
onClick("start-run", () => send("measure", { games: games() }));
byId("balance-form").addEventListener("submit", (event) => {
  event.preventDefault();
  send("balance", { goal: goal(games()) });
});
