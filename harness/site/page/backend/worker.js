// Answers the calls of a `Helper`.

import { Run, answer, glyphs, initSync, work } from "./rulesmith.js";

/** @type {Run} */
let run;

/** @type {Record<string, (...values: any[]) => unknown>} */
const FUNCTIONS = {
  answer,
  glyphs,
  work,
  begin: (order, versions) => void (run = new Run(order, versions)),
  take: (task, result) => run.take(task, result),
  advance: () => run.advance(),
  report: () => run.report(),
};

addEventListener("message", ({ data: { module, name, values } }) => {
  try {
    initSync({ module });
    postMessage({ result: FUNCTIONS[name](...values) });
  } catch (error) {
    // A refusal is a plain `Error`. After any other the program's memory cannot be trusted.
    const { constructor, message } = /** @type {Error} */ (error);
    postMessage({ error: message, hasCrashed: constructor !== Error });
  }
});
