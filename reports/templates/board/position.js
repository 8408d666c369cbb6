// What a FEN shows, read without any rules. So a position that breaks them can be drawn too.

/**
 * @typedef {object} Mark A disc that a rule has put on a square.
 * @property {string} name
 * @property {string} square
 * @property {"white" | "black" | "shared"} owner
 *
 * @typedef {object} Position A piece is written as in the FEN, such as `N`, `+b` or `Q~`.
 * @property {number} files
 * @property {number} ranks
 * @property {Map<string, string>} pieces By square, in the order of the FEN.
 * @property {string[]} holes
 * @property {Map<string, number> | null} hands How many of each piece are held, in a game that has hands.
 * @property {Mark[]} marks
 */

/**
 * @param {number} file From 0.
 * @param {number} rank From 0.
 */
export function squareName(file, rank) {
  return `${String.fromCharCode("a".charCodeAt(0) + file)}${rank + 1}`;
}

/** @param {string} square */
export function fileAndRank(square) {
  return [square.charCodeAt(0) - "a".charCodeAt(0), Number(square.slice(1)) - 1];
}

/**
 * @param {Position} position
 * @param {string} square
 */
export function hasSquare({ files, ranks }, square) {
  const [file, rank] = fileAndRank(square);
  return file >= 0 && file < files && rank >= 0 && rank < ranks;
}

/** @param {string} piece */
export function isWhite(piece) {
  return piece === piece.toUpperCase();
}

/**
 * The letter of a piece's kind, such as `N` or `+B`.
 * @param {string} piece
 */
export function letterOf(piece) {
  return piece.replace("~", "").toUpperCase();
}

/**
 * @param {string} fen
 * @returns {Position}
 */
export function readFen(fen) {
  const [placement, ...fields] = fen.trim().split(/\s+/);
  const [board, held] = placement.split("[");
  const rows = board.split("/");
  /** @type {Position} */
  const position = { files: 1, ranks: rows.length, pieces: new Map(), holes: [], hands: null, marks: [] };
  rows.forEach((row, index) => {
    let file = 0;
    for (const cell of row.match(/[1-9]\d?|\*|\+?[a-z]~?/gi) ?? []) {
      const square = squareName(file, rows.length - 1 - index);
      if (cell === "*") position.holes.push(square);
      else if (!Number(cell)) position.pieces.set(square, cell);
      file += Number(cell) || 1;
    }
    position.files = Math.max(position.files, file);
  });
  if (held !== undefined) position.hands = countHeld(held);
  position.marks = fields.flatMap(readMarks).filter((mark) => hasSquare(position, mark.square));
  return position;
}

/** @param {string} letters */
function countHeld(letters) {
  const counts = new Map();
  for (const piece of letters.match(/[a-z]/gi) ?? []) counts.set(piece, (counts.get(piece) ?? 0) + 1);
  return counts;
}

/**
 * A field such as `duck=e4` is a shared mark, and one such as `visited=a1,a2/-` has White's squares and then Black's.
 * @param {string} field
 * @returns {Mark[]}
 */
function readMarks(field) {
  const [name, value] = field.split("=");
  if (!name || !value || name === "unmoved") return [];
  const sides = value.split("/");
  return sides.flatMap((squares, side) => {
    const owner = sides.length === 1 ? "shared" : side === 0 ? "white" : "black";
    return (squares.match(/\b[a-z]\d+\b/g) ?? []).map((square) => ({ name, square, owner }));
  });
}
