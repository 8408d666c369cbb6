// How the page reaches what answers it. No other module knows that this is a server.

const RETRY_MILLISECONDS = 1000;

/** It has the events `lost` and `found`. */
export const connection = new EventTarget();

/**
 * The answer to a request. A refusal is an answer with an `error`. While the server is away it keeps trying, and once
 * `signal` aborts it never answers.
 * @param {string} name
 * @param {object} [request]
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function ask(name, request = {}, signal) {
  const body = JSON.stringify(request, (_, value) => (typeof value === "string" ? value.toWellFormed() : value));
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

/** Requests of which only the newest matters. */
export class Newest {
  #controller = new AbortController();

  cancel() {
    this.#controller.abort();
    this.#controller = new AbortController();
  }

  /**
   * @param {string} name
   * @param {object} [request]
   */
  ask(name, request) {
    this.cancel();
    return ask(name, request, this.#controller.signal);
  }
}

/** @param {string} name That of a version's report, such as `3.html`. */
export function reportAddress(name) {
  return `reports/${name}`;
}
