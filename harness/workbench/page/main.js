// Starts the page. Each step's module listens for changes to the draft, and draws its own section.

import "./check.js";
import "./measure/measure.js";
import "./play/play.js";
import "./write/write.js";
import { IS_SERVED, connection } from "./backend.js";
import { byId, copy, onClick } from "./dom.js";
import { allDrafts, openDraft, openRules } from "./drafts.js";
import { keepFields } from "./storage.js";
import { followAddress, link } from "./tabs.js";
import { ask } from "./transport.js";

const FIRST_RULES = `# Say how your game differs from chess. Change a word, and see what follows.
name = "my-variant"
description = "Pawns may step sideways, and a king wins by reaching the centre."

[pawn]
sideways = true

[rule]
centre = "win if my king is on d4/e4/d5/e5"
`;

connection.addEventListener("lost", () => (byId("offline").hidden = false));
connection.addEventListener("found", () => (byId("offline").hidden = true));
onClick("copy-link", () => copy(link(), "The link to these rules and this game"));
keepFields();
byId("mending").hidden = !IS_SERVED;
byId("limits-of-site").hidden = IS_SERVED;

if (!followAddress()) {
  // The rules that the server was started with go on from where their draft was left.
  const { rules = null } = await ask("opening");
  const last = allDrafts().find((draft) => rules === null || draft.origin === rules);
  if (last) openDraft(last);
  else openRules(rules ?? FIRST_RULES);
}
