// The picture of a board.

import { hasSquare, isWhite, squareName } from "./position.js";
import { pictureOf, shape } from "./shapes.js";

/**
 * @typedef {import("./layout.js").Layout} Layout
 * @typedef {import("./board.js").View} View
 */

/** In squares. */
const ARROWHEAD = { length: 0.36, width: 0.42 };

/**
 * @param {View} view
 * @param {Layout} layout
 */
export function drawBoard(view, layout) {
  const { position, top, height } = layout;
  const kinds = view.kinds ?? {};
  /** @type {(href: string, square: string, attributes?: object) => SVGElement[]} */
  const put = (href, square, attributes = {}) =>
    hasSquare(position, square) ? [shape("use", { href, ...layout.corner(square), ...attributes })] : [];
  const moved = new Set(view.arrows?.move?.flat());
  const signs = Object.entries({ hole: position.holes, move: [...moved], ...view.signs });

  const picture = shape(
    "svg",
    { viewBox: `0 ${top} ${position.files} ${height}`, overflow: "visible" },
    ...squaresOf(layout),
    ...signs.flatMap(([sign, squares]) => squares.flatMap((square) => put(`#sign-${sign}`, square))),
    ...Object.entries(view.gone ?? {}).flatMap(([square, piece]) => [
      ...put(pictureOf(piece, kinds), square, { class: "gone" }),
      ...put("#sign-gone", square),
    ]),
    ...[...position.pieces].flatMap(([square, piece]) => put(pictureOf(piece, kinds), square)),
    ...discsOf(layout),
    ...handsOf(layout, kinds),
    ...Object.entries(view.arrows ?? {}).flatMap(([sort, all]) => all.flatMap((ends) => arrow(layout, sort, ends))),
  );
  return shape("svg", { class: "picture" }, picture, ...coordinatesOf(layout));
}

/** @param {Layout} layout */
function squaresOf(layout) {
  const { files, ranks } = layout.position;
  let dark = "";
  for (let rank = 0; rank < ranks; rank++) {
    for (let file = rank % 2; file < files; file += 2) {
      const { x, y } = layout.corner(squareName(file, rank));
      dark += `M${x} ${y}h1v1h-1z`;
    }
  }
  return [shape("rect", { class: "light", width: files, height: ranks }), shape("path", { class: "dark", d: dark })];
}

/**
 * They lie outside the scaled picture, so that their size does not depend on the board's.
 * @param {Layout} layout
 */
function coordinatesOf(layout) {
  const { files, ranks } = layout.position;
  const down = (/** @type {number} */ y) => `${(100 * (y - layout.top)) / layout.height}%`;
  const fileNames = Array.from({ length: files }, (_, file) => {
    const x = `${(100 * (layout.corner(squareName(file, 0)).x + 0.5)) / files}%`;
    return shape("text", { class: "coordinate", x, y: down(ranks), dy: "1em" }, squareName(file, 0)[0]);
  });
  const rankNames = Array.from({ length: ranks }, (_, rank) => {
    const y = down(layout.corner(squareName(0, rank)).y + 0.5);
    return shape("text", { class: "coordinate", x: "-0.7em", y, dy: "0.35em" }, String(rank + 1));
  });
  return [...fileNames, ...rankNames];
}

/**
 * A disc for each mark, which is small beside a piece or another mark.
 * @param {Layout} layout
 */
function discsOf(layout) {
  const { marks, pieces } = layout.position;
  return marks.map(({ name, square, owner }, index) => {
    const earlier = marks.slice(0, index).filter((other) => other.square === square).length;
    const isAlone = earlier === 0 && !pieces.has(square);
    const [right, down, r] = isAlone ? [0.5, 0.5, 0.3] : [0.15 + 0.23 * (earlier % 4), 0.15, 0.11];
    const { x, y } = layout.corner(square);
    return shape("circle", { class: `disc ${owner}`, cx: x + right, cy: y + down, r }, shape("title", {}, name));
  });
}

/**
 * @param {Layout} layout
 * @param {import("./shapes.js").Kinds} kinds
 */
function handsOf(layout, kinds) {
  const { hands, files } = layout.position;
  if (!hands) return [];
  const trays = [true, false].flatMap((white) => {
    const [y, isEmpty] = [layout.tray(white), ![...hands.keys()].some((piece) => isWhite(piece) === white)];
    const words = isEmpty ? "nothing in hand" : "";
    const label = shape("text", { class: "empty", x: files / 2, y: y + 0.65, "font-size": Math.min(0.45, files / 9) }, words);
    return [shape("rect", { class: "tray", y, width: files, height: 1, rx: 0.1 }), label];
  });
  const slots = [...hands].map(([piece, count]) => {
    const { x, y, side } = layout.slot(piece);
    const number = shape("text", { class: "count", x: 1, y: 0.95 }, String(count));
    const transform = `translate(${x} ${y}) scale(${side})`;
    return shape("g", { transform }, shape("use", { href: pictureOf(piece, kinds) }), number);
  });
  return [...trays, ...slots];
}

/**
 * It stops short of both centres, so that the pieces there can be seen.
 * @param {Layout} layout
 * @param {string} sort
 * @param {string[]} ends
 */
function arrow(layout, sort, ends) {
  const [from, to] = ends.map((end) => layout.centre(end));
  if (!from || !to || ends[0] === ends[1]) return [];
  const tip = Math.hypot(to.x - from.x, to.y - from.y) - 0.18;
  const [neck, angle] = [tip - ARROWHEAD.length, (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI];
  const shaft = shape("path", { class: "shaft", d: `M.22 0H${neck}` });
  const head = shape("path", { class: "head", d: `M${neck} ${-ARROWHEAD.width / 2}v${ARROWHEAD.width}L${tip} 0z` });
  const transform = `translate(${from.x} ${from.y}) rotate(${angle})`;
  return [shape("g", { class: `arrow ${sort}`, transform }, shaft, head)];
}
