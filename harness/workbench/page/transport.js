// Asking the program.

import { send } from "./backend.js";

/**
 * The answer to a request. A refusal is an answer with an `error`. Once `signal` aborts it never answers.
 * @param {string} name
 * @param {object} [request]
 * @param {AbortSignal} [signal]
 */
export function ask(name, request = {}, signal) {
  return send(name, JSON.stringify(request, (_, value) => (typeof value === "string" ? value.toWellFormed() : value)), signal);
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
