// Write: the rule file, what is wrong with it, and what it means.

import "./files.js";
import "./gallery.js";
import "./piece.js";
import { VariantBoard } from "../board/board.js";
import { byId, count, figureOf, fill, find, make, onClick, prose } from "../dom.js";
import { changes } from "../drafts.js";
import { rules } from "../rules.js";
import { jumpTo, underline } from "./editor.js";
import { setUpStart } from "./setup.js";

/** @typedef {import("../answers.js").Description} Description */

function show() {
  const { description, fault } = rules;
  const faults = fault ? [fault] : (description?.warnings ?? []);
  underline(faults, fault ? "error" : "warning");
  const sound = !faults.length && make("p", { className: "sound" }, "✓ The rules are valid.");
  fill(byId("faults"), sound, ...faults.map((each) => faultBox(each, fault ? "problem" : "warning")));
  byId("meaning").hidden = !description;
  byId("meaning").classList.toggle("stale", Boolean(fault));
  if (description && !fault) showMeaning(description);
}

/**
 * @param {import("../answers.js").Fault} fault
 * @param {string} className
 */
function faultBox(fault, className) {
  const place = make("button", { onclick: () => jumpTo(fault) }, `Line ${fault.line}`);
  return make("div", { className }, place, make("strong", {}, ...prose(fault.cause)), "\n", ...prose(fault.help));
}

/** @param {Description} description */
function showMeaning({ description, rules: sentences, rulings, view, starts, diagrams }) {
  find("start-board", VariantBoard).view = view;
  const letters = Object.entries(view.kinds ?? {}).map(([letter, name]) => `${letter}\u00a0${name}`);
  const start = starts > 1 ? `One of ${count(starts)} starts.` : "The start.";
  byId("start-caption").textContent = `${start} ${letters.join(", ")}`;

  const list = (/** @type {string[]} */ items) => make("ul", {}, ...items.map((item) => make("li", {}, ...prose(item))));
  const open = byId("in-words").querySelector("details")?.open ?? false;
  fill(
    byId("in-words"),
    make("h2", {}, "The rules in plain words"),
    description && make("p", { className: "hint" }, description),
    sentences.length ? list(sentences) : make("p", {}, "These are the rules of chess."),
    rulings.length > 0 && make("details", { open }, make("summary", {}, `Rulings on open questions (${rulings.length})`), list(rulings)),
    diagrams.length > 0 && make("h3", {}, "How the pieces move"),
    make("div", { className: "diagrams" }, ...diagrams.map(figureOf)),
    diagrams.length > 0 && make("p", { className: "hint" }, "A disc: it moves or captures. A ring: it only moves. A diamond: it only captures."),
  );
}

changes.addEventListener("described", show);
onClick("open-start", setUpStart);
