// A worker that runs the program, and takes calls in turn.

/** It is compiled once for all workers. Not every host knows its media type, so it is not streamed. */
const program = fetch(new URL("rulesmith_bg.wasm", import.meta.url))
  .then((response) => response.arrayBuffer())
  .then((bytes) => WebAssembly.compile(bytes))
  .catch((error) => Promise.reject(new Error(`The program cannot be loaded. Reload the page, or try a newer browser. (${error.message})`)));

export class Helper {
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();
  /** @type {(error: Error) => void} */
  #fail = () => {};

  /**
   * Calls a function of `worker.js` after all earlier calls, unless `signal` has aborted by then.
   * @param {string} name
   * @param {unknown[]} [values]
   * @param {AbortSignal} [signal]
   * @returns {Promise<string>}
   */
  call(name, values = [], signal) {
    const result = this.#last.then(async () => {
      const module = await program;
      signal?.throwIfAborted();
      return this.#post({ module, name, values });
    });
    this.#last = result.catch(() => {});
    return result;
  }

  /** Fails the call that is under way. The next gets a new worker. */
  end(cause = "It was stopped.") {
    this.#worker?.terminate();
    this.#worker = null;
    this.#fail(new Error(cause));
  }

  /**
   * @param {object} message
   * @returns {Promise<string>}
   */
  #post(message) {
    const worker = (this.#worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" }));
    return new Promise((resolve, reject) => {
      this.#fail = reject;
      worker.onerror = () => this.end("A worker cannot be started. Reload the page.");
      worker.onmessage = ({ data: { result, error, hasCrashed } }) => {
        if (hasCrashed) this.end(`The program has failed, which is a bug in rulesmith or a lack of memory. (${error})`);
        else if (error) reject(new Error(error));
        else resolve(result);
      };
      worker.postMessage(message);
    });
  }
}
