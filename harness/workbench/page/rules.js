// What the open rule file says, kept up with every change to it.

import { changes, draft, setName } from "./drafts.js";
import { Newest } from "./transport.js";

export const rules = {
  /**
   * That of the last text of this draft that was valid.
   * @type {import("./answers.js").Description | null}
   */
  description: null,
  /** @type {import("./answers.js").Fault | null} */
  fault: null,
  /**
   * The text that has been described.
   * @type {string | null}
   */
  text: null,
};

/** Whether the description is that of the text as it is now. */
export function areRulesValid() {
  return rules.text === draft.rules && !rules.fault;
}

const describing = new Newest();

changes.addEventListener("open", () => Object.assign(rules, { description: null, fault: null, text: null }));
changes.addEventListener("rules", async () => {
  const text = draft.rules;
  const answer = await describing.ask("describe", { rules: text });
  rules.text = text;
  rules.fault = answer.error ? { cause: answer.error, help: "", line: 1, from: 0, to: 0 } : (answer.fault ?? null);
  if (!rules.fault) {
    rules.description = answer;
    setName(answer.name);
  }
  changes.dispatchEvent(new Event("described"));
});
