// The editor of the open draft's rule file.

import { byId } from "../dom.js";
import { changes, draft, setRules } from "../drafts.js";
import { Newest } from "../transport.js";
import * as cm from "../vendor/codemirror.js";
import { ruleFileLanguage } from "./language.js";

/** @typedef {import("../answers.js").Fault} Fault */

const completing = new Newest();

/** @param {{state: cm.EditorState, pos: number, explicit: boolean}} context */
async function completions({ state, pos, explicit }) {
  if (!explicit && !/[\w[."]/.test(state.sliceDoc(Math.max(pos - 1, 0), pos))) return null;
  const { from, words = [] } = await completing.ask("complete", { rules: state.doc.toString(), at: pos });
  const typed = state.sliceDoc(from, pos);
  // A word that is whole gets no list, so that Enter ends its line.
  if (!words.length || (!explicit && words.includes(typed))) return null;
  return { from, options: words.map((/** @type {string} */ label) => ({ label })) };
}

const extensions = [
  cm.lineNumbers(),
  cm.history(),
  // While a string is open, the only error would be that it is.
  cm.closeBrackets(),
  cm.EditorView.lineWrapping,
  cm.EditorView.contentAttributes.of({ "aria-label": "The rule file" }),
  cm.autocompletion({ override: [completions], icons: false }),
  cm.keymap.of([{ key: "Tab", run: cm.acceptCompletion }, ...cm.closeBracketsKeymap, ...cm.defaultKeymap, ...cm.historyKeymap]),
  cm.EditorView.updateListener.of((update) => update.docChanged && setRules(update.state.doc.toString())),
  // A dropped file is opened, and not typed in.
  cm.EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
  ruleFileLanguage,
];

const editor = new cm.EditorView({ parent: byId("editor") });

/**
 * @param {Fault[]} faults
 * @param {"error" | "warning"} severity
 */
export function underline(faults, severity) {
  const diagnostics = faults.map((fault) => ({ ...range(fault), severity, message: fault.cause }));
  editor.dispatch(cm.setDiagnostics(editor.state, diagnostics));
}

/** @param {Fault} fault */
export function jumpTo(fault) {
  const { from, to } = range(fault);
  editor.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
  editor.focus();
}

/** @param {Fault} fault */
function range({ from, to }) {
  return { from: Math.min(from, editor.state.doc.length), to: Math.min(to, editor.state.doc.length) };
}

changes.addEventListener("open", () => editor.setState(cm.EditorState.create({ doc: draft.rules, extensions })));

// An edit that the page makes can be undone like any other.
changes.addEventListener("rules", () => {
  const [old, text] = [editor.state.doc.toString(), draft.rules];
  if (old === text) return;
  let from = 0;
  while (from < old.length && old[from] === text[from]) from++;
  editor.dispatch({ changes: { from, to: old.length, insert: text.slice(from) } });
});
