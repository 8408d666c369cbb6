// Dragging, tapping and the keyboard on a `<variant-board>`. It knows places and no rules: a place is a square, or a piece
// in hand such as `@N`.

import { Layout } from "./board/layout.js";
import { hasSquare, readFen, squareName } from "./board/position.js";
import { pieceIcon } from "./dom.js";

/**
 * @typedef {import("./board/board.js").VariantBoard} VariantBoard
 *
 * @typedef {object} Hands What the board's owner does.
 * @property {(place: string) => void} tap Also by Space, on the square that the board's cursor is on.
 * @property {(place: string) => boolean} [mayLift]
 * @property {(place: string) => void} [lift]
 * @property {(from: string, to: string | null) => void} [put] `to` is `null` off the board.
 */

/** A pointer that has moved fewer pixels has tapped. */
const LEAST_DRAG = 6;

/**
 * @param {VariantBoard} board
 * @param {Hands} hands
 */
export function handle(board, { tap, mayLift = () => false, lift, put }) {
  board.classList.add("handled");
  board.setAttribute("aria-description", "Press Enter for a cursor, move it with the arrow keys, and pick with Space.");
  board.addEventListener("keydown", (event) => {
    const square = board.querySelector("output")?.textContent.split(":")[0];
    if (event.key !== " " || !square) return;
    event.preventDefault();
    tap(square);
  });

  // A finger on a piece drags it, and anywhere else scrolls the page.
  const onTouch = (/** @type {TouchEvent} */ event) => {
    const place = placeAt(board, event.touches[0]);
    if (place && mayLift(place) && event.cancelable) event.preventDefault();
  };
  board.addEventListener("touchstart", onTouch, { passive: false });

  board.addEventListener("pointerdown", (event) => {
    const place = placeAt(board, event);
    if (!place || event.button !== 0) return;
    const piece = place.startsWith("@") ? place.slice(1) : readFen(board.view.fen).pieces.get(place);
    const start = () => {
      lift?.(place);
      fade(board, place);
    };
    const drop = (/** @type {string | null} */ to) => {
      board.querySelector(".lifted")?.classList.remove("lifted");
      if (to !== place) put?.(place, to);
    };
    follow(event, board, mayLift(place) ? piece : undefined, { tap: () => tap(place), start, drop, home: place });
  });
}

/**
 * Follows a pointer that has just gone down, with `piece` under it once it has moved.
 * @param {PointerEvent} down
 * @param {VariantBoard} board
 * @param {string | undefined} piece
 * @param {{tap?: () => void, start?: () => void, drop: (place: string | null) => void, home?: string}} acts
 *   A drag that the browser cancels ends at `home`.
 */
export function follow(down, board, piece, { tap, start, drop, home }) {
  const listening = new AbortController();
  /** @type {SVGElement | null} */
  let carried = null;
  /** @type {(type: "pointermove" | "pointerup" | "pointercancel", act: (event: PointerEvent) => void) => void} */
  const on = (type, act) =>
    addEventListener(type, (event) => event.pointerId === down.pointerId && act(event), { signal: listening.signal });
  const end = () => {
    listening.abort();
    carried?.remove();
  };

  on("pointermove", ({ clientX, clientY }) => {
    if (!carried && piece && Math.hypot(clientX - down.clientX, clientY - down.clientY) >= LEAST_DRAG) {
      carried = pieceIcon(piece, board.view.kinds);
      carried.classList.add("carried");
      carried.style.width = `${1.15 * measure(board).side}px`;
      (board.closest("dialog") ?? document.body).append(carried);
      start?.();
    }
    if (carried) Object.assign(carried.style, { left: `${clientX}px`, top: `${clientY}px` });
  });
  on("pointerup", (event) => {
    end();
    if (carried) drop(placeAt(board, event));
    else tap?.();
  });
  on("pointercancel", () => {
    end();
    if (carried) drop(home ?? null);
  });
}

/** @param {VariantBoard} board */
function measure(board) {
  const layout = new Layout(readFen(board.view.fen), board.hasAttribute("flipped"));
  const box = (board.querySelector(".picture") ?? board).getBoundingClientRect();
  return { layout, box, side: box.width / layout.position.files };
}

/**
 * @param {VariantBoard} board
 * @param {{clientX: number, clientY: number}} point
 */
function placeAt(board, { clientX, clientY }) {
  const { layout, box, side } = measure(board);
  const [x, y, { position }] = [(clientX - box.left) / side, (clientY - box.top) / side + layout.top, layout];
  const [column, row] = [Math.floor(x), Math.floor(y)];
  const square = layout.flipped ? squareName(position.files - 1 - column, row) : squareName(column, position.ranks - 1 - row);
  if (hasSquare(position, square)) return square;
  const held = [...(position.hands?.keys() ?? [])].find((piece) => {
    const slot = layout.slot(piece);
    return x >= slot.x && x < slot.x + slot.side && y >= slot.y && y < slot.y + slot.side;
  });
  return held ? `@${held}` : null;
}

/**
 * @param {VariantBoard} board
 * @param {string} place
 */
function fade(board, place) {
  if (place.startsWith("@")) return;
  const { x, y } = measure(board).layout.corner(place);
  board.querySelector(`use[x="${x}"][y="${y}"]:not([href^="#sign-"], .gone)`)?.classList.add("lifted");
}
