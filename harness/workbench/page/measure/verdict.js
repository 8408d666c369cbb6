// What has been measured: of one version in full, and of all versions side by side.

import { IS_SERVED, reportAddress } from "../backend.js";
import { count, make, prose, select } from "../dom.js";
import { openRules } from "../drafts.js";
import { setField } from "../storage.js";
import { MEASURES, badge, drawer, rows } from "./figures.js";

/**
 * @typedef {import("../answers.js").Version} Version
 * @typedef {import("../answers.js").Stage} Stage
 */

/** The rules come after their baseline. */
const own = (/** @type {Stage} */ { verdict }) => verdict.samples[verdict.samples.length - 1];
const stageBadge = (/** @type {Stage} */ { is_settled }) => badge(is_settled ? "Settled" : "Provisional", !is_settled);
const learning = (/** @type {Stage} */ { learned }) => (learned ? `after ${count(learned)} games of learning` : "without learning");

/**
 * @param {string} name
 * @param {string} text
 * @param {string} className
 */
export function reportLink(name, text, className = "button") {
  return make("a", { className, href: reportAddress(name), target: "_blank" }, text);
}

/** @param {Version} version */
export function verdictOf({ number, name, stages, is_finished, command }) {
  const stage = stages.at(-1);
  if (!stage) return [];
  const { samples, answers } = stage.verdict;
  const baseline = samples.length > 1 && samples[0];
  const tiles = MEASURES.map((measure) => {
    const draw = drawer(measure, samples);
    return make("div", {}, make("h3", {}, measure.title), draw(own(stage)), baseline && draw(baseline, baseline.name));
  });
  const answered = answers.map(({ question, verdict, detail, is_finding }) =>
    make("div", { className: is_finding ? "finding" : "" }, make("dt", {}, question), make("dd", {}, make("strong", {}, verdict), " ", ...prose(detail))),
  );
  const byStage = stages.map((each) => ({ words: [stageBadge(each), ` ${count(own(each).games)} games ${learning(each)}`], figures: own(each) }));
  const doubt = stage.is_settled ? "" : " The player has not settled, so more learning may move these figures.";
  return [
    make("h3", {}, `Version ${number}: ${name} `, stageBadge(stage)),
    make("p", { className: "hint" }, `${count(own(stage).games)} games ${learning(stage)}. Ranges are 95% intervals.${doubt}`),
    is_finished && reportLink(`${number}.html`, "Open the report", "button main"),
    make("div", { className: "tiles" }, ...tiles),
    make("dl", { className: "answers" }, ...answered),
    stages.length > 1 && make("h3", {}, "As the player learned"),
    stages.length > 1 && rows(byStage),
    make("p", { className: "hint" }, IS_SERVED ? "The command line continues it with " : "The installed program plays the same games with ", make("code", {}, command)),
  ];
}

/**
 * Newest first, each with how it differs from the one before it.
 * @param {Version[]} versions
 * @param {Version | undefined} current
 */
export function versionsBeside(versions, current) {
  const measured = versions.filter((version) => version.stages.length);
  if (measured.every((version) => version === current)) return [];
  const items = measured.map((version, index) => {
    const { number, name, rules, effort, stages, is_finished } = version;
    const stage = stages[stages.length - 1];
    const words = [
      make("b", {}, `${number}. ${name} `),
      stageBadge(stage),
      make("p", {}, ...edits(measured[index - 1], version)),
      make("p", { className: "hint" }, `${count(own(stage).games)} games at ${count(effort.nodes)} nodes, ${learning(stage)}`),
      make(
        "div",
        { className: "buttons" },
        version !== current && make("button", { onclick: () => reopen(rules, effort) }, "Open these rules"),
        is_finished && reportLink(`${number}.html`, "Report"),
      ),
    ];
    return { words, figures: own(stage) };
  });
  const caution = "Where two intervals overlap, the difference may be chance. Players that have learned for different times differ too.";
  return [make("h2", {}, "What each edit did"), rows(items.reverse()), make("p", { className: "hint" }, caution)];
}

/**
 * @param {Version | undefined} before
 * @param {Version} version
 */
function edits(before, { settings }) {
  const MOST_LISTED = 4;
  const key = (/** @type {string} */ setting) => setting.split("=")[0];
  const added = settings.filter((setting) => !before?.settings.includes(setting));
  const removed = before?.settings.filter((old) => !settings.some((setting) => key(setting) === key(old))) ?? [];
  const all = [...added.map((setting) => `+ ${setting}`), ...removed.map((setting) => `− ${setting}`)];
  const listed = all.slice(0, MOST_LISTED).flatMap((edit) => [make("code", {}, edit), make("br")]);
  const same = before ? `The rules of version ${before.number}` : "The rules of chess";
  return all.length ? [...listed, all.length > MOST_LISTED && `and ${all.length - MOST_LISTED} more`] : [same];
}

/**
 * @param {string} rules
 * @param {Version["effort"]} effort
 */
function reopen(rules, effort) {
  for (const [id, value] of Object.entries(effort)) {
    if ([...select(id).options].some((option) => option.value === String(value))) setField(select(id), String(value));
  }
  openRules(rules);
}
