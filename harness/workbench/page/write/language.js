// Colours for a rule file: TOML, and within the sentences of `[rule]` their words.

import { HighlightStyle, StreamLanguage, syntaxHighlighting, tags } from "../vendor/codemirror.js";

/**
 * @typedef {import("../vendor/codemirror.js").StringStream} Stream
 * @typedef {{table: string, key: string, quote: string, lists: number}} State
 */

/** The words that give a sentence its shape. All others name things. */
const JOINTS = new Set(
  `after and as by can cannot choose each except for forbid from has have if in instead into is leaving may must no not of on or
   there through to unless when where while`.split(/\s+/),
);
const DEEDS = new Set(
  `add again capture castle castling clear convert draw drop lose mark move moving pass play promotion put quiet quietly remove
   set subtract swap turn unmark win`.split(/\s+/),
);

/**
 * @param {Stream} stream
 * @param {State} state
 */
function token(stream, state) {
  if (stream.sol() && state.quote.length === 1) state.quote = "";
  if (state.quote) return inString(stream, state);
  if (stream.eatSpace()) return null;
  if (stream.match(/#.*/)) return "comment";
  const isFirst = stream.column() === stream.indentation() && state.lists === 0;
  if (isFirst && stream.match(/\[[^#]*/)) {
    state.table = stream.current();
    return "heading";
  }
  if (stream.match(/[\w.-]+(?=\s*=)/)) {
    if (isFirst) state.key = stream.current();
    return "propertyName";
  }
  if (stream.match(/"""|'''|"|'/)) {
    state.quote = stream.current();
    return "string";
  }
  if (stream.match(/(true|false|[+-]?\d[\d_.]*)\b/)) return "number";
  if (stream.match(/\w+/)) return null;
  const sign = stream.next();
  state.lists = Math.max(0, state.lists + Number(sign === "[") - Number(sign === "]"));
  return null;
}

/**
 * @param {Stream} stream
 * @param {State} state
 */
function inString(stream, state) {
  if (stream.match(state.quote)) {
    state.quote = "";
  } else if (state.quote.startsWith('"') && stream.match(/\\./)) {
    return "string";
  } else if (stream.match(/\w+/) && /\brule\b/.test(`${state.table} ${state.key}`)) {
    const word = stream.current().toLowerCase();
    return JOINTS.has(word) ? "keyword" : DEEDS.has(word) ? "operator" : /\d/.test(word) ? "number" : "string";
  } else if (!stream.current()) {
    stream.next();
  }
  return "string";
}

export const ruleFileLanguage = [
  StreamLanguage.define({ token, startState: () => ({ table: "", key: "", quote: "", lists: 0 }) }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
      { tag: tags.heading, fontWeight: "700" },
      { tag: tags.propertyName, color: "var(--blue)" },
      { tag: tags.string, color: "var(--green)" },
      { tag: tags.number, color: "var(--orange)" },
      { tag: tags.keyword, color: "var(--purple)" },
      { tag: tags.operator, color: "var(--purple)", fontWeight: "700" },
    ]),
  ),
];
