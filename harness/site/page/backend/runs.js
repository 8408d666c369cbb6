// The one run that may be under way. A worker keeps it and names its tasks, and one more for each core works on those.

import { Helper } from "./helper.js";
import { allOn, fetchFrom, putOn } from "./shelf.js";

/**
 * @typedef {import("../answers.js").Version} Version
 * @typedef {{key: string, needs: string[]}} Task
 * @typedef {{version: Version, activity: string, tasks: Task[]}} Progress
 */

/** Each worker has its own copy of the program's memory. */
const MOST_WORKERS = 16;

/** @type {{job: Job, ended: Promise<void>} | null} */
let running = null;
/** The address of each finished version's report, by its name. @type {Map<string, string>} */
const reports = new Map();

class Job {
  keeper = new Helper();
  workers = Array.from({ length: Math.min(navigator.hardwareConcurrency || 2, MOST_WORKERS) }, () => new Helper());
  stopping = new AbortController();
  /** @type {Progress | null} */
  progress = null;

  /**
   * @param {Helper} helper
   * @param {string} name
   * @param {unknown[]} values
   */
  call(helper, name, ...values) {
    return helper.call(name, values, this.stopping.signal);
  }

  /** @returns {Promise<Progress>} */
  async advance() {
    const progress = JSON.parse(await this.call(this.keeper, "advance"));
    await putOn("versions", progress.version.number, progress.version);
    return (this.progress = progress);
  }

  /** @param {Progress} first */
  async finish(first) {
    const [idle, busy] = [[...this.workers], new Map()];
    let { version, tasks } = first;
    try {
      while (tasks.length) {
        for (const task of tasks) {
          const helper = !busy.has(task.key) && idle.pop();
          if (helper) busy.set(task.key, this.resultOf(task, helper).then((result) => ({ task, helper, result })));
        }
        const { task, helper, result } = await Promise.race(busy.values());
        busy.delete(task.key);
        idle.push(helper);
        await this.call(this.keeper, "take", JSON.stringify(task), result);
        ({ version, tasks } = await this.advance());
      }
      await putOn("reports", version.number, await this.call(this.keeper, "report"));
      reports.delete(`${version.number}.html`);
      version.is_finished = true;
    } catch (error) {
      if (!this.stopping.signal.aborted) version.failure = { kind: "measure", error: /** @type {Error} */ (error).message };
    }
    const unwanted = Promise.allSettled(busy.values());
    this.stop();
    await Promise.allSettled([unwanted, putOn("versions", version.number, version)]);
  }

  /**
   * @param {Task} task
   * @param {Helper} helper
   * @returns {Promise<string>}
   */
  async resultOf(task, helper) {
    const kept = await fetchFrom("results", task.key);
    if (kept) return kept;
    const needs = await Promise.all(task.needs.map((key) => fetchFrom("results", key)));
    const result = await this.call(helper, "work", JSON.stringify(task), needs);
    await putOn("results", task.key, result);
    return result;
  }

  stop() {
    this.stopping.abort();
    for (const helper of [this.keeper, ...this.workers]) helper.end();
  }
}

/**
 * Starts to measure a rule file, or goes on with it.
 * @param {string} order As JSON.
 */
export async function measure(order) {
  if (running) throw new Error("A run is under way. Stop it first; it can be continued later.");
  const job = new Job();
  const begun = allOn("versions")
    .then((versions) => job.call(job.keeper, "begin", order, JSON.stringify(versions)))
    .then(() => job.advance());
  const ended = begun.then((progress) => job.finish(progress), () => job.stop());
  running = { job, ended: ended.finally(() => (running = null)) };
  await begun;
}

/** Returns once the run has ended. */
export async function stop() {
  running?.job.stop();
  await running?.ended;
}

/** @returns {Promise<import("../answers.js").Status>} */
export async function status() {
  const progress = running?.job.progress;
  /** @type {Version[]} */
  const versions = await allOn("versions");
  for (const { number } of versions.filter((version) => version.is_finished && !reports.has(`${version.number}.html`))) {
    reports.set(`${number}.html`, URL.createObjectURL(new Blob([await fetchFrom("reports", number)], { type: "text/html" })));
  }
  return { versions, job: progress ? { kind: "measure", version: progress.version.number, activity: progress.activity } : null };
}

/** @param {string} name That of a version's report, such as `3.html`. */
export function reportAddress(name) {
  return reports.get(name) ?? "";
}
