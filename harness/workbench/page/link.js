// A link holds the step, the rules and the game, after its `#`, which a browser sends to no server.

/**
 * @typedef {import("./drafts.js").Game} Game
 * @typedef {{tab: string, rules: string | null, game: Partial<Game>}} Link
 */

/**
 * @param {string} tab
 * @param {string} rules
 * @param {Game} game
 */
export function writeLink(tab, rules, { fen, moves, player }) {
  const parts = Object.entries({ tab, fen, moves: moves.join(" "), player }).filter(([, value]) => value);
  return `#${new URLSearchParams([...parts, ["rules", rules]])}`;
}

/**
 * @param {string} hash
 * @returns {Link}
 */
export function readLink(hash) {
  const parts = new URLSearchParams(hash.slice(1));
  const [moves, player] = [parts.get("moves")?.split(" ").filter(Boolean) ?? [], parts.get("player") ?? ""];
  const game = { fen: parts.get("fen") ?? "", moves, player: ["White", "Black"].includes(player) ? player : "" };
  return { tab: parts.get("tab") ?? "", rules: parts.get("rules"), game };
}
