// The steps, and the browser's history. An entry of it names a draft and a step, so Back never brings back older text.

import { byId, fill, prose } from "./dom.js";
import { changes, draft, draftWithId, openDraft, openRules } from "./drafts.js";
import { readLink, writeLink } from "./link.js";
import { rules } from "./rules.js";

const TABS = ["write", "play", "check", "measure"];
/** Browsers limit how often a page may change its address. */
const LINK_DELAY_MILLISECONDS = 400;

export let tab = TABS[0];
let linkTimer = 0;

export function link() {
  return new URL(writeLink(tab, draft.rules, draft.game), location.href).href;
}

/** @param {string} next */
export function goTo(next) {
  if (next === tab) return;
  show(next);
  history.pushState({ id: draft.id, tab }, "", link());
  scrollTo(0, 0);
}

/** Opens what the address names, and says whether it names any rules. */
export function followAddress() {
  const [linked, known] = [readLink(location.hash), draftWithId(history.state?.id)];
  if (known) openDraft(known);
  else if (linked.rules !== null) openRules(linked.rules, linked.game);
  show(history.state?.tab ?? linked.tab);
  const isNamed = Boolean(known) || linked.rules !== null;
  if (draft.id) history.replaceState({ id: draft.id, tab }, "", link());
  return isNamed;
}

/** @param {string} next */
function show(next) {
  tab = TABS.includes(next) ? next : TABS[0];
  document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
  for (const button of document.querySelectorAll("nav button")) {
    button.ariaCurrent = button.getAttribute("data-tab") === tab ? "page" : null;
  }
  showSection();
  changes.dispatchEvent(new Event("tab"));
}

/** The other steps need valid rules. */
function showSection() {
  const fault = tab === "write" ? null : rules.fault;
  for (const name of TABS) byId(name).hidden = name !== tab || Boolean(fault);
  byId("mend").hidden = !fault;
  fill(byId("mend-cause"), ...prose(fault ? `Line ${fault.line} of the rule file has a mistake: ${fault.cause}.` : ""));
  byId("rules-name").textContent = draft.name || "rulesmith";
  document.title = draft.name ? `${draft.name} · rulesmith` : "rulesmith";
}

function updateAddressSoon() {
  clearTimeout(linkTimer);
  linkTimer = setTimeout(() => history.replaceState({ id: draft.id, tab }, "", link()), LINK_DELAY_MILLISECONDS);
}

changes.addEventListener("described", showSection);
changes.addEventListener("rules", updateAddressSoon);
changes.addEventListener("game", updateAddressSoon);
changes.addEventListener("open", () => {
  // Back then leads to the draft before this one.
  const method = history.state && history.state.id !== draft.id ? "pushState" : "replaceState";
  history[method]({ id: draft.id, tab: history.state?.tab ?? readLink(location.hash).tab }, "");
});
addEventListener("popstate", followAddress);
for (const button of document.querySelectorAll("[data-tab]")) {
  button.addEventListener("click", () => goTo(button.getAttribute("data-tab") ?? ""));
}
