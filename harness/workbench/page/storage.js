// What the browser keeps between visits. Each thing has its own key, so two tabs do not overwrite each other's.

import { byId } from "./dom.js";

const PREFIX = "rulesmith/";

/**
 * @param {string} key
 * @returns {any} `null` if there is none.
 */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value `null` forgets it.
 */
export function keep(key, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    byId("unsaved").hidden = false;
  }
}

/** @param {string} start */
export function recallAll(start) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + start));
    return keys.flatMap((key) => recall(key.slice(PREFIX.length)) ?? []);
  } catch {
    return [];
  }
}

/** Gives each field with `data-keep` what it last held, and keeps what is typed there from now on. */
export function keepFields() {
  for (const field of /** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll("[data-keep]"))) {
    const key = `field/${field.id}`;
    const property = field.type === "checkbox" ? "checked" : "value";
    const kept = recall(key);
    if (kept !== null) Object.assign(field, { [property]: kept });
    field.addEventListener("input", () => keep(key, field[property]));
  }
}

/**
 * Changes a field as if by typing.
 * @param {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} field
 * @param {string} value
 */
export function setField(field, value) {
  field.value = value;
  field.dispatchEvent(new Event("input"));
}
