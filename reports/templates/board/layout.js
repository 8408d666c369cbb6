// Where things are in the picture of a board. A square has side 1, and the top left corner of the board is at zero.

import { fileAndRank, hasSquare, isWhite } from "./position.js";

/** The room between the board and the hand above it, and the hand below it, where the files are named. */
const [GAP_ABOVE, GAP_BELOW] = [0.1, 0.6];

export class Layout {
  /**
   * @param {import("./position.js").Position} position
   * @param {boolean} flipped Whether Black is below.
   */
  constructor(position, flipped) {
    this.position = position;
    this.flipped = flipped;
    this.top = position.hands ? -1 - GAP_ABOVE : 0;
    this.height = position.ranks - this.top + (position.hands ? 1 + GAP_BELOW : 0);
  }

  /** @param {string} square */
  corner(square) {
    const [[file, rank], { files, ranks }] = [fileAndRank(square), this.position];
    return this.flipped ? { x: files - 1 - file, y: rank } : { x: file, y: ranks - 1 - rank };
  }

  /**
   * The top of a side's tray.
   * @param {boolean} white
   */
  tray(white) {
    return white === this.flipped ? this.top : this.position.ranks + GAP_BELOW;
  }

  /**
   * The place of a piece in its tray. Its side is less than 1 where a hand has more kinds than the board has files.
   * @param {string} piece
   */
  slot(piece) {
    const held = [...(this.position.hands?.keys() ?? [])].filter((other) => isWhite(other) === isWhite(piece));
    const side = Math.min(1, this.position.files / Math.max(held.length, 1));
    // The last of its kind has left the hand when its drop is shown.
    const place = held.includes(piece) ? held.indexOf(piece) : Math.min(held.length, this.position.files - 1);
    return { x: place * side, y: this.tray(isWhite(piece)) + (1 - side) / 2, side };
  }

  /**
   * The middle of a square, or of a piece in hand such as `@N`. There is none of what the picture lacks.
   * @param {string} place
   */
  centre(place) {
    const isHeld = place.startsWith("@");
    if (isHeld ? !this.position.hands : !hasSquare(this.position, place)) return null;
    const { x, y, side } = isHeld ? this.slot(place.slice(1)) : { ...this.corner(place), side: 1 };
    return { x: x + side / 2, y: y + side / 2 };
  }
}
