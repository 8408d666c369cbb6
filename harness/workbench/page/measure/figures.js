// Figures with their 95% intervals, as numbers and as bars on a shared scale.

import { shape } from "../board/shapes.js";
import { make } from "../dom.js";

/**
 * @typedef {import("../answers.js").Figures} Figures
 * @typedef {{key: "white_score" | "draw_rate" | "plies", title: string, factor: number, unit: string, even?: number}} Measure
 */

/** @type {Measure[]} */
export const MEASURES = [
  { key: "white_score", title: "White's score", factor: 100, unit: "%", even: 0.5 },
  { key: "draw_rate", title: "Draws", factor: 100, unit: "%" },
  { key: "plies", title: "Moves a game", factor: 0.5, unit: "" },
];

/** An exact half goes to the even digit, as it does in the program's sentences. */
const oneDecimal = (/** @type {number} */ value) => (value % 1 === 0.25 ? value - 0.05 : value).toFixed(1);

/**
 * Gives what draws one sample's figure, on a scale that holds those of `all`.
 * @param {Measure} measure
 * @param {Figures[]} all
 */
export function drawer({ key, factor, unit, even }, all) {
  const ends = all.flatMap((figures) => Object.values(figures[key] ?? {})).flatMap((end) => end ?? []);
  // The scale is coarse, so that it stands still while an interval narrows.
  const reach = Math.ceil(4 * Math.max(0.01, ...ends.map((end) => Math.abs(end - (even ?? 0))))) / 4;
  const [least, most] = even ? [even - reach, even + reach] : [0, unit ? reach : Math.ceil(reach / 100) * 100];
  const x = (/** @type {number} */ value) => `${(100 * (value - least)) / (most - least)}%`;
  const text = (/** @type {number | null} */ value) => (value === null ? "?" : oneDecimal(value * factor));

  return (/** @type {Figures} */ figures, label = "") => {
    const estimate = figures[key];
    if (!estimate) return make("div", { className: "figure" }, "–");
    const { value, low, high } = estimate;
    const bar = shape(
      "svg",
      { "aria-hidden": "true" },
      shape("line", { class: "axis", x2: "100%", y1: "50%", y2: "50%" }),
      ...(even ? [shape("line", { class: "axis", x1: "50%", x2: "50%", y2: "100%" })] : []),
      shape("line", { class: "interval", x1: x(low ?? least), x2: x(high ?? most), y1: "50%", y2: "50%" }),
      shape("circle", { cx: x(value), cy: "50%", r: 3.5 }),
    );
    const numbers = [make("strong", {}, text(value) + unit), " ", make("small", {}, `${text(low)} to ${text(high)}`)];
    return make("div", { className: label ? "figure baseline" : "figure" }, label && `${label}: `, ...numbers, bar);
  };
}

/**
 * A table with a row for each item: its words, and then its figures.
 * @param {{words: import("../dom.js").Child[], figures: Figures}[]} items
 * @param {Measure[]} measures
 */
export function rows(items, measures = MEASURES) {
  const drawers = measures.map((measure) => drawer(measure, items.map((item) => item.figures)));
  const titles = ["", ...measures.map(({ title }) => title)].map((title) => make("div", { role: "columnheader" }, title));
  const row = (/** @type {(typeof items)[0]} */ { words, figures }) =>
    make("div", { role: "row" }, make("div", { role: "rowheader" }, ...words), ...drawers.map((draw) => make("div", { role: "cell" }, draw(figures))));
  const table = make("div", { className: "rows", role: "table" }, make("div", { className: "titles", role: "row" }, ...titles), ...items.map(row));
  table.style.setProperty("--figures", String(measures.length));
  return table;
}

/**
 * @param {string} text
 * @param {boolean} isDoubtful
 */
export function badge(text, isDoubtful) {
  return make("span", { className: isDoubtful ? "badge doubtful" : "badge" }, text);
}
