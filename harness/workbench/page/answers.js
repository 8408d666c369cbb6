// The shapes of the server's answers, for the type checker.

/**
 * @typedef {import("./board/board.js").View} View
 * @typedef {{caption: string, view: View}} Captioned
 * @typedef {{cause: string, help: string, line: number, from: number, to: number}} Fault
 *
 * @typedef {object} Description What a valid rule file says.
 * @property {string} name
 * @property {string} description
 * @property {string} line Equal for two files that are the same game.
 * @property {string[]} rules
 * @property {string[]} rulings
 * @property {Fault[]} warnings
 * @property {string} fen
 * @property {number} starts
 * @property {View} view
 * @property {{name: string, letter: string}[]} kinds
 * @property {Captioned[]} diagrams
 *
 * @typedef {View & {name: string, words: string, effects?: string, special?: string}} Ply A move, and the board after it.
 * @typedef {{from: string, to: string, special: string[]}} Path
 * @typedef {{way: string, label: string, words: string, piece: string | null}} Way
 * @typedef {{way: string, rule: string, chosen: string[], count: number, squares: string[], placement: string}} Choice
 * @typedef {{move: string, rule: string | null, because: string, squares: string[]}} Refused
 *
 * @typedef {object} GameShown A game, and the position after `ply` of its moves.
 * @property {{start: View, plies: Ply[], legend?: string}} line
 * @property {string[]} movers
 * @property {string} pgn
 * @property {string | null} cut Why it lacks some of the moves that were sent.
 * @property {number} ply
 * @property {string} fen
 * @property {string} turn
 * @property {boolean} check
 * @property {string[]} checked
 * @property {string | null} outcome
 * @property {Path[]} paths
 * @property {Way[]} instead
 *
 * @typedef {{title: string, text: string, boards: Captioned[], fen: string | null, move: string | null}} Card
 *
 * @typedef {{value: number, low: number | null, high: number | null}} Estimate
 * @typedef {{white_score: Estimate | null, draw_rate: Estimate | null, plies?: Estimate | null, games: number}} Figures
 * @typedef {{question: string, verdict: string, detail: string, is_finding: boolean}} Answer
 * @typedef {{samples: (Figures & {name: string})[], answers: Answer[]}} Verdict
 * @typedef {{budget: number, learned: number, is_settled: boolean, verdict: Verdict}} Stage
 * @typedef {Figures & {change: string, meets: boolean, text?: string, learning?: {settled: boolean}}} Candidate
 *
 * @typedef {object} Version
 * @property {number} number
 * @property {string} name
 * @property {string} rules
 * @property {string} line
 * @property {string[]} settings
 * @property {{nodes: number, budget: number}} effort
 * @property {number} games
 * @property {Stage[]} stages
 * @property {boolean} is_finished
 * @property {string} command
 * @property {{goal: {score: number[], draws: number[]}, answer: {candidates: Candidate[]} | null} | null} balance
 * @property {{kind: string, error: string} | null} failure
 *
 * @typedef {{versions: Version[], job: {kind: string, version: number, activity: string} | null}} Status
 */

export {};
