// Rule files and Fairy-Stockfish's `variants.ini`, in and out.

import { byId, dialog, download, fill, find, input, make, onClick, problem, prose, toast } from "../dom.js";
import { draft, openRules } from "../drafts.js";
import { setField } from "../storage.js";
import { goTo } from "../tabs.js";
import { Newest, ask } from "../transport.js";

const MAX_FILE_BYTES = 1 << 20;
/** A section's header, and then a key that a rule file could not have. */
const LOOKS_LIKE_INI = /^\[[^\]:\s"']+:[^\]\s]+\]|^(startFen|customPiece\d+|pieceToCharTable|variantTemplate) *=/m;

const iniText = find("ini-text", HTMLTextAreaElement);
const translating = new Newest();

function openDialog() {
  fill(byId("file-fault"));
  if (!dialog("file-dialog").open) dialog("file-dialog").showModal();
}

/** @param {string} rules */
function open(rules) {
  dialog("file-dialog").close();
  openRules(rules);
  goTo("write");
}

/** @param {string} text */
function openIni(text) {
  openDialog();
  setField(iniText, text);
}

/** @param {File} file */
async function openFile(file) {
  if (file.size > MAX_FILE_BYTES) return toast(`${file.name} is too large: the limit is 1 MB.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2).join()] ?? "utf-8";
  const text = new TextDecoder(encoding).decode(bytes).replace(/\r\n?/g, "\n");
  if (text.includes("\0")) toast(`${file.name} is not a text file.`);
  else if (/\.ini$/i.test(file.name) || LOOKS_LIKE_INI.test(text)) openIni(text);
  else open(text);
}

async function listSections() {
  translating.cancel();
  if (!iniText.value.trim()) return fill(byId("sections"));
  const { sections, error } = await translating.ask("from-ini", { ini: iniText.value });
  if (error || !sections.length) return fill(byId("sections"), problem(error ?? "It has no section. One starts with a line such as `[mine:chess]`."));
  fill(byId("sections"), make("ul", {}, ...sections.map(sectionItem)));
}

/** @param {{name: string, rules?: string, warnings?: string[], error?: string}} section */
function sectionItem({ name, rules, warnings = [], error }) {
  return make(
    "li",
    {},
    rules ? make("button", { className: "main", onclick: () => open(rules) }, `Open ${name}`) : make("strong", {}, name),
    error && problem(error),
    ...warnings.map((warning) => make("p", { className: "warning" }, ...prose(warning))),
  );
}

async function saveIni() {
  const { ini, error } = await ask("to-ini", { rules: draft.rules });
  fill(byId("file-fault"), error && problem(error));
  if (ini) download("variants.ini", ini);
}

onClick("open-files", () => {
  openDialog();
  listSections();
});
onClick("save-toml", () => download(`${draft.name || "rules"}.toml`, draft.rules));
onClick("save-ini", saveIni);
onClick("choose-file", () => input("file-input").click());
iniText.addEventListener("input", listSections);
input("file-input").addEventListener("change", async () => {
  const file = input("file-input").files?.[0];
  if (file) await openFile(file);
  input("file-input").value = "";
});

addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  openFile(file);
});

/** @param {ClipboardEvent} event */
function catchPastedIni(event) {
  const text = event.clipboardData?.getData("text/plain") ?? "";
  if (!LOOKS_LIKE_INI.test(text)) return;
  event.preventDefault();
  event.stopPropagation();
  openIni(text);
}
byId("editor").addEventListener("paste", catchPastedIni, { capture: true });
