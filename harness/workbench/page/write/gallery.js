// Rules to start from: earlier drafts, the examples and the built-ins.

import { boardOf, byId, dialog, fill, input, make, onClick, problem } from "../dom.js";
import { allDrafts, draft, forgetDraft, openDraft, openRules } from "../drafts.js";
import { ask } from "../transport.js";

/** @typedef {{name: string, description: string, rules: string, view: import("../answers.js").View}} Entry */

/** @type {Promise<{examples: Entry[], builtins: Entry[], error?: string}> | undefined} */
let catalogue;

async function show() {
  const { examples, builtins, error } = await (catalogue ??= ask("gallery"));
  if (error) return fill(byId("shelves"), problem(error));
  const drafts = allDrafts().filter((other) => other.id !== draft.id);
  /** @type {[string, HTMLElement[]][]} */
  const shelves = [["Your other drafts", drafts.map(ofDraft)], ["Examples", examples.map(ofEntry)], ["Built in", builtins.map(ofEntry)]];
  const shelf = (/** @type {[string, HTMLElement[]]} */ [title, items]) =>
    make("section", {}, make("h3", {}, title), make("div", { className: "shelf" }, ...items));
  fill(byId("shelves"), ...shelves.map(shelf), make("p", { className: "hint" }, "The draft that is open now is kept."));
  // A board within a button is only a picture.
  for (const board of byId("shelves").querySelectorAll("variant-board")) Object.assign(board, { inert: true });
  filter();
}

/**
 * @param {string} name
 * @param {string} words
 * @param {() => void} open
 * @param {Node} [picture]
 */
function button(name, words, open, picture) {
  const onclick = () => {
    dialog("gallery").close();
    open();
  };
  return make("button", { className: "entry", onclick }, picture, make("span", {}, make("strong", {}, name), make("small", {}, words)));
}

/** @param {Entry} entry */
function ofEntry({ name, description, rules, view }) {
  return make("div", {}, button(name, description, () => openRules(rules), boardOf(view)));
}

/** @param {import("../drafts.js").Draft} other */
function ofDraft(other) {
  const [name, time] = [other.name || "unnamed", new Date(other.time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })];
  const forget = () => {
    if (!confirm(`Delete the draft “${name}” of ${time}?`)) return;
    forgetDraft(other.id);
    show();
  };
  return make("div", {}, button(name, time, () => openDraft(other)), make("button", { onclick: forget, ariaLabel: `Delete ${name}` }, "Delete"));
}

function filter() {
  const wanted = input("gallery-filter").value.trim().toLowerCase();
  for (const section of byId("shelves").querySelectorAll("section")) {
    const items = [...section.querySelectorAll("div")].filter((item) => item.parentElement?.className === "shelf");
    for (const item of items) item.hidden = !item.querySelector("span")?.textContent.toLowerCase().includes(wanted);
    section.hidden = items.every((item) => item.hidden);
  }
}

input("gallery-filter").addEventListener("input", filter);
onClick("open-gallery", () => {
  dialog("gallery").showModal();
  show();
});
