// What answers the page on a static site: workers that run the program as WebAssembly. This replaces the server's module.

import { Helper } from "./backend/helper.js";
import { measure, status, stop } from "./backend/runs.js";

export { reportAddress } from "./backend/runs.js";
export const IS_SERVED = false;
/** Workers are never out of reach, so it has no events. */
export const connection = new EventTarget();

/** These may take seconds, so each has a worker of its own, which is ended if the answer is no longer wanted. */
const SEARCHES = ["reply", "lines", "check"];

const quick = new Helper();
/** @type {Helper[]} */
const idle = [];

const started = quick.call("glyphs").then((glyphs) => {
  document.getElementById("board-glyphs")?.replaceChildren(glyphs);
});

/**
 * The answer to a request. A refusal is an answer with an `error`. Once `signal` aborts it never answers.
 * @param {string} name
 * @param {string} request As JSON.
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function send(name, request, signal) {
  const answer = await started.then(() => answerTo(name, request, signal)).catch((error) => ({ error: error.message }));
  return signal?.aborted ? new Promise(() => {}) : answer;
}

/**
 * @param {string} name
 * @param {string} request
 * @param {AbortSignal} [signal]
 */
async function answerTo(name, request, signal) {
  if (signal?.aborted) return null;
  if (name === "opening") return { rules: null };
  if (name === "measure") await measure(request);
  if (name === "stop") await stop();
  if (["measure", "stop", "versions"].includes(name)) return status();
  if (!SEARCHES.includes(name)) return JSON.parse(await quick.call("answer", [name, request], signal));

  const helper = idle.pop() ?? new Helper();
  const end = () => helper.end();
  signal?.addEventListener("abort", end);
  try {
    return JSON.parse(await helper.call("answer", [name, request], signal));
  } finally {
    signal?.removeEventListener("abort", end);
    idle.push(helper);
  }
}
