// What the browser keeps of runs: the results of their tasks, the versions, and their reports.

/** @typedef {"results" | "versions" | "reports"} Shelf */

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function outcome(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(new Error(`This browser will not keep the games: ${request.error?.message}`));
  });
}

/** @type {Promise<IDBDatabase> | undefined} */
let database;

function openDatabase() {
  const request = indexedDB.open("rulesmith", 1);
  request.onupgradeneeded = () => ["results", "versions", "reports"].forEach((name) => request.result.createObjectStore(name));
  return outcome(request);
}

/**
 * @param {Shelf} shelf
 * @param {(store: IDBObjectStore) => IDBRequest} use
 * @param {IDBTransactionMode} [mode]
 */
async function using(shelf, use, mode) {
  return outcome(use((await (database ??= openDatabase())).transaction(shelf, mode).objectStore(shelf)));
}

/**
 * @param {Shelf} shelf
 * @param {string | number} key
 */
export function fetchFrom(shelf, key) {
  return using(shelf, (store) => store.get(key));
}

/**
 * In the order of their keys.
 * @param {Shelf} shelf
 */
export function allOn(shelf) {
  return using(shelf, (store) => store.getAll());
}

/**
 * @param {Shelf} shelf
 * @param {string | number} key
 * @param {unknown} value
 */
export function putOn(shelf, key, value) {
  return using(shelf, (store) => store.put(value, key), "readwrite");
}
