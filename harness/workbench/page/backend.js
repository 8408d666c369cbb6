// What answers the page: the server. The static site has another module in this place, with the same exports.

const RETRY_MILLISECONDS = 1000;

export const IS_SERVED = true;
/** It has the events `lost` and `found`. */
export const connection = new EventTarget();

/**
 * The answer to a request. A refusal is an answer with an `error`. While the server is away it keeps trying, and once
 * `signal` aborts it never answers.
 * @param {string} name
 * @param {string} body The request, as JSON.
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function send(name, body, signal) {
  while (!signal?.aborted) {
    try {
      const headers = { "Content-Type": "application/json" };
      const answer = await (await fetch(`api/${name}`, { method: "POST", headers, body, signal })).json();
      connection.dispatchEvent(new Event("found"));
      if (!signal?.aborted) return answer;
    } catch {
      if (signal?.aborted) break;
      connection.dispatchEvent(new Event("lost"));
      await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
    }
  }
  return new Promise(() => {});
}

/** @param {string} name That of a version's report, such as `3.html`. */
export function reportAddress(name) {
  return `reports/${name}`;
}
