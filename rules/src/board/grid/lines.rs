//! The ranks, files and diagonals of the grid, and slides along them.

use super::{BITS, BitBoard, Square};

/// As files to the east and ranks to the north. The first four lead to higher indices, and each is opposite to the one
/// that is four places on. The even ones are a rook's.
const DIRECTIONS: [(i8, i8); 8] = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
/// The direction between squares that share no line. Its ray is empty, and so is that of its opposite.
const NOWHERE: usize = 8;

/// For each square, all that lie in each direction, then the rook's, the bishop's and the king's moves.
static RAYS: [[u128; 13]; Square::NUM] = {
    let mut rays = [[0; 13]; Square::NUM];
    let mut index = 0;
    while index < 8 * Square::NUM {
        let (own, direction) = (&mut rays[index / 8], index % 8);
        let (mut square, (files, ranks)) = (Square::index(index / 8), DIRECTIONS[direction]);
        while let Some(next) = square.try_offset(files, ranks) {
            own[KING] |= if own[direction] == 0 { next.bitboard().0 } else { 0 };
            own[direction] |= next.bitboard().0;
            square = next;
        }
        own[ROOK + direction % 2] |= own[direction];
        index += 1;
    }
    rays
};
const ROOK: usize = 9;
const BISHOP: usize = 10;
const KING: usize = 11;

/// From one square to another.
static DIRECTION: [[u8; Square::NUM]; Square::NUM] = {
    let mut table = [[NOWHERE as u8; Square::NUM]; Square::NUM];
    let mut index = 0;
    while index < 8 * Square::NUM {
        let (mut square, (files, ranks)) = (Square::index(index / 8), DIRECTIONS[index % 8]);
        while let Some(next) = square.try_offset(files, ranks) {
            (table[index / 8][next as usize], square) = ((index % 8) as u8, next);
        }
        index += 1;
    }
    table
};

#[inline(always)]
fn ray(square: Square, index: usize) -> BitBoard {
    BitBoard(RAYS[square as usize][index])
}

/// The slides in the direction at `upward` and in its opposite, each up to and including the first of the `blockers`.
#[inline(always)]
fn slides(square: Square, upward: usize, blockers: BitBoard) -> BitBoard {
    let (up, down) = (ray(square, upward), ray(square, upward + 4));
    let (above, below) = ((up & blockers).0, (down & blockers).0);
    let nearest_below = BITS[(below | 1).ilog2() as usize];
    (up | down) & BitBoard(above ^ above.wrapping_sub(nearest_below))
}

/// A rook's slides.
#[inline(always)]
pub fn get_rook_moves(square: Square, blockers: BitBoard) -> BitBoard {
    slides(square, 0, blockers) | slides(square, 2, blockers)
}

/// A bishop's slides.
#[inline(always)]
pub fn get_bishop_moves(square: Square, blockers: BitBoard) -> BitBoard {
    slides(square, 1, blockers) | slides(square, 3, blockers)
}

/// A rook's slides on an empty grid.
#[inline(always)]
pub fn get_rook_rays(square: Square) -> BitBoard {
    ray(square, ROOK)
}

/// A bishop's slides on an empty grid.
#[inline(always)]
pub fn get_bishop_rays(square: Square) -> BitBoard {
    ray(square, BISHOP)
}

/// A king's steps.
#[inline(always)]
pub fn get_king_moves(square: Square) -> BitBoard {
    ray(square, KING)
}

/// A knight's leaps.
pub fn get_knight_moves(square: Square) -> BitBoard {
    let leaps =
        [(1, 2), (2, 1), (2, -1), (1, -2)].into_iter().flat_map(|(files, ranks)| [(files, ranks), (-files, ranks)]);
    leaps.filter_map(|(files, ranks)| square.try_offset(files, ranks)).collect()
}

#[inline(always)]
fn direction(from: Square, to: Square) -> usize {
    usize::from(DIRECTION[from as usize][to as usize]).min(NOWHERE)
}

/// The squares strictly between two on one line.
#[inline(always)]
pub fn get_between_rays(from: Square, to: Square) -> BitBoard {
    ray(from, direction(from, to)) & ray(to, direction(from, to) ^ 4)
}

/// The whole line through two squares.
#[inline]
pub fn get_line_rays(from: Square, to: Square) -> BitBoard {
    ray(from, direction(from, to)) | ray(to, direction(from, to) ^ 4)
}
