// Steps through the example games. Each ply lists the squares that it changed, so no rule is implemented here.

/**
 * @typedef {object} Ply
 * @property {string} name The move with its number.
 * @property {[number, string][]} changes Squares in the order of a FEN, each with its new piece or nothing.
 * @property {[number, number][]} [held] The slots that it changed, each with its new count.
 * @property {string} [tags] What makes the move special.
 * @property {number} [score] Centipawns for White.
 * @property {[number, string][]} [marks] The marks that it changed, each with its new squares.
 * @property {string} [numbers] The counters after it.
 *
 * @typedef {object} Replay
 * @property {string} frame The id of the empty board's shape.
 * @property {string} view The box that holds the board and the hands.
 * @property {number} files
 * @property {string} [legend] What the letters of new kinds stand for.
 * @property {string[]} board For each square, the id of its piece's shape or nothing.
 * @property {[string, string, number][]} [slots] The places in the hands, each with its piece, its transform and its count.
 * @property {[string, string, string][]} [marks] Each with its name, its class, and its squares as bits in hexadecimal.
 * @property {Ply[]} plies
 * @property {string} outcome
 * @property {string} pgn
 */

/** Scores at least this far from zero announce a forced result. */
const FORCED = 31000;
/** The evaluation graph reaches halfway to its edge at so many centipawns. */
const GRAPH_SCALE = 300;

const viewer = find("viewer", HTMLElement);
const choice = find("game", HTMLSelectElement);
const moves = find("moves", HTMLElement);
const graph = find("graph", SVGSVGElement);
const cursor = shape("path", { class: "cursor" });

/** @type {Replay[]} */
const replays = JSON.parse(find("replays", HTMLScriptElement).text);
let game = replays[0];
/** How many plies of `game` are on the board. */
let shown = 0;

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
function find(id, kind) {
  const element = document.getElementById(id);
  if (element instanceof kind) return element;
  throw new Error(`the page has no ${id}`);
}

/**
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 */
function shape(name, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  return element;
}

/** @param {number} square */
function corner(square) {
  return { x: square % game.files, y: Math.floor(square / game.files) };
}

/**
 * A disc for each mark of the rules, which is small beside a piece or another mark.
 * @param {string[]} board
 */
function tokens(board) {
  const marks = game.marks ?? [];
  const squares = marks.map(([, , bits]) => bits);
  for (const ply of game.plies.slice(0, shown)) {
    for (const [place, bits] of ply.marks ?? []) squares[place] = bits;
  }
  return board.flatMap((piece, square) => {
    const { x, y } = corner(square);
    const here = marks.filter((_, place) => (BigInt(`0x${squares[place]}`) >> BigInt(square)) & 1n);
    return here.map(([name, style], earlier) => {
      const isAlone = !piece && earlier === 0;
      const [right, down, r] = isAlone ? [0.5, 0.5, 0.3] : [0.15 + 0.23 * (earlier % 4), 0.15, 0.11];
      const token = shape("circle", { class: style, cx: x + right, cy: y + down, r });
      token.appendChild(shape("title", {})).textContent = name;
      return token;
    });
  });
}

function lastMoveStyle() {
  return game.plies[shown - 1]?.tags ? "mark special" : "mark";
}

function drawBoard() {
  const board = [...game.board];
  for (const ply of game.plies.slice(0, shown)) {
    for (const [square, piece] of ply.changes) board[square] = piece;
  }
  const changed = new Set(game.plies[shown - 1]?.changes.map(([square]) => square));
  const style = lastMoveStyle();
  find("position", SVGGElement).replaceChildren(
    ...[...changed].map((square) => shape("rect", { class: style, width: 1, height: 1, ...corner(square) })),
    ...board.flatMap((piece, square) => (piece ? [shape("use", { href: `#${piece}`, ...corner(square) })] : [])),
    ...tokens(board),
  );
}

/** Each kind in hand with its count. A slot that the last move changed is marked as its squares are. */
function drawHands() {
  const slots = game.slots ?? [];
  const counts = slots.map(([, , count]) => count);
  for (const ply of game.plies.slice(0, shown)) {
    for (const [place, count] of ply.held ?? []) counts[place] = count;
  }
  const changed = new Set(game.plies[shown - 1]?.held?.map(([place]) => place));
  const groups = slots.map(([piece, transform], place) => {
    const group = shape("g", { transform });
    if (changed.has(place)) group.append(shape("rect", { class: lastMoveStyle(), width: 1, height: 1 }));
    if (counts[place] > 0) {
      group.append(shape("use", { href: `#${piece}` }));
      group.appendChild(shape("text", { class: "count", x: 1, y: 0.95 })).textContent = String(counts[place]);
    }
    return group;
  });
  find("hands", SVGGElement).replaceChildren(...groups);
}

function drawGraph() {
  const length = game.plies.length;
  const height = (score = 0) => -score / (Math.abs(score) + GRAPH_SCALE);
  const curve = game.plies.map((ply, index) => `L${index + 1} ${height(ply.score)}`).join("");
  const special = game.plies.map((ply, index) => (ply.tags ? `M${index + 1} -1V1` : "")).join("");
  find("evaluation", HTMLElement).hidden = game.plies.every((ply) => ply.score === undefined);
  graph.setAttribute("viewBox", `0 -1 ${Math.max(length, 1)} 2`);
  graph.replaceChildren(
    shape("path", { class: "white", d: `M0 1V0${curve}V1z` }),
    shape("path", { class: "level", d: `M0 0H${length}` }),
    shape("path", { class: "special", d: special }),
    cursor,
  );
}

function listMoves() {
  const buttons = game.plies.map((ply, index) => {
    const button = document.createElement("button");
    // Black's move needs its number only where it opens the list.
    button.textContent = (index > 0 ? ply.name.replace(/^\d+… /, "") : ply.name) + (ply.tags ? " ◆" : "");
    button.className = ply.tags ? "special" : "";
    button.tabIndex = -1;
    button.addEventListener("click", () => show(index + 1));
    return button;
  });
  moves.replaceChildren(...buttons);
}

/** @param {number} score */
function describeScore(score) {
  if (Math.abs(score) >= FORCED) return `${score > 0 ? "White" : "Black"} has a forced win`;
  return `${score < 0 ? "−" : "+"}${(Math.abs(score) / 100).toFixed(2)}`;
}

function describePly() {
  const ply = game.plies[shown - 1];
  const parts = [ply?.name ?? "Start position", ply?.tags, ply?.numbers];
  if (ply?.score !== undefined) parts.push(describeScore(ply.score));
  if (shown === game.plies.length) parts.push(game.outcome);
  return parts.filter(Boolean).join(" · ");
}

/** @param {number} plies */
function show(plies) {
  shown = Math.min(Math.max(plies, 0), game.plies.length);
  drawBoard();
  drawHands();
  cursor.setAttribute("d", `M${shown} -1V1`);
  find("status", HTMLElement).textContent = describePly();

  moves.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const current = moves.children[shown - 1];
  current?.setAttribute("aria-current", "step");
  // Not scrollIntoView, which would move the whole page.
  moves.scrollTop = current instanceof HTMLElement ? current.offsetTop - moves.clientHeight / 2 : 0;
}

/** The next special move, going round to the first. */
function nextSpecial() {
  const special = game.plies.flatMap((ply, index) => (ply.tags ? [index + 1] : []));
  return special.find((ply) => ply > shown) ?? special[0] ?? shown;
}

/** @type {Record<string, (() => number) | undefined>} */
const targets = {
  ArrowLeft: () => shown - 1,
  ArrowRight: () => shown + 1,
  Home: () => 0,
  End: () => game.plies.length,
  s: nextSpecial,
  S: nextSpecial,
};

function load() {
  game = replays[choice.selectedIndex];
  find("download", HTMLAnchorElement).href = `data:application/x-chess-pgn;charset=utf-8,${encodeURIComponent(game.pgn)}`;
  find("board", SVGSVGElement).setAttribute("viewBox", game.view);
  find("frame", SVGUseElement).setAttribute("href", `#${game.frame}`);
  find("legend", HTMLElement).textContent = game.legend ?? "";
  drawGraph();
  listMoves();
  show(0);
}

choice.addEventListener("change", load);

document.addEventListener("keydown", (event) => {
  const target = targets[event.key];
  // The arrows work whenever nothing else has the focus. Home and End then still belong to the page.
  const isIdle = event.target === document.body && !["Home", "End"].includes(event.key);
  const isOurs = isIdle || (event.target instanceof Node && viewer.contains(event.target));
  if (!target || !isOurs || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  show(target());
});

for (const button of viewer.querySelectorAll("button")) {
  button.addEventListener("click", () => show(targets[button.dataset.key ?? ""]?.() ?? shown));
}

graph.addEventListener("click", (event) => {
  const { left, width } = graph.getBoundingClientRect();
  show(Math.round(((event.clientX - left) / width) * game.plies.length));
});

load();
