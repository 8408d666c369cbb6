//! What a move wins in material, at once and after the captures that follow on its square.

use cozy_chess::{Color, Piece};

use crate::attacks::Army;
use crate::changes::{Edit, Placed};
use crate::moves::Move;
use crate::position::Position;

/// The material that one colour has gained.
struct Gain<'a> {
    color: Color,
    values: &'a [[i32; Piece::NUM]; Color::NUM],
    total: i32,
}

impl Gain<'_> {
    #[inline(always)]
    fn worth(&self, placed: Placed) -> i32 {
        let value = self.values[placed.color as usize][placed.piece as usize];
        if placed.color == self.color { value } else { -value }
    }
}

impl Edit for Gain<'_> {
    #[inline(always)]
    fn remove(&mut self, placed: Placed) {
        self.total -= self.worth(placed);
    }

    #[inline(always)]
    fn add(&mut self, placed: Placed) {
        self.total += self.worth(placed);
    }
}

impl Position<'_> {
    /// The material that a legal move gains by all of its square changes. Pieces are worth `values[color][piece]`.
    #[inline(always)]
    pub fn gain(&self, mv: Move, values: &[[i32; Piece::NUM]; Color::NUM]) -> i32 {
        let mut gain = Gain { color: self.turn(), values, total: 0 };
        self.edit(mv, &mut gain);
        gain.total
    }

    /// Whether a legal move gains at least `threshold` once both sides have made the recaptures on its square that
    /// pay, cheapest kind first. Pieces are worth `values[color][piece]`. Movement, pass-through and poison count;
    /// pins do not.
    #[inline]
    pub fn exchange_reaches(&self, mv: Move, threshold: i32, values: &[[i32; Piece::NUM]; Color::NUM]) -> bool {
        let value = |placed: Placed| values[placed.color as usize][placed.piece as usize];
        // What the side that captured last has in hand beyond its need. A tie counts for the side that began.
        let mut surplus = self.gain(mv, values) - threshold;
        let mut exposed = Placed { color: self.turn(), piece: mv.promotion().unwrap_or(mv.piece()), square: mv.to() };
        if !(0..value(exposed)).contains(&surplus) || exposed.piece == Piece::King {
            return surplus >= 0;
        }
        let mut board = self.board_after(mv);
        if !board.pieces(exposed.color, exposed.piece).has(exposed.square) {
            return true;
        }
        loop {
            let (holder, square) = (exposed.color, exposed.square);
            let attackers = Army::new(self.rules(), &board, !holder).attackers(square, board.occupied());
            let cheapest = Piece::ALL.into_iter().find_map(|piece| {
                (attackers & board.kind(piece)).next_square().map(|square| Placed { color: !holder, piece, square })
            });
            let Some(capturer) = cheapest else { return holder == self.turn() };
            let is_destroyed = self.rules().side(holder).poison.destroys(exposed, capturer.piece);
            let arrived = Placed { square, ..capturer };
            [exposed, capturer, arrived].into_iter().for_each(|placed| board.toggle(placed));

            surplus = value(exposed) - surplus - 1;
            let capture_pays = match (capturer.piece, is_destroyed) {
                (Piece::King, true) => false,
                (Piece::King, false) => !Army::new(self.rules(), &board, holder).attacks(square, board.occupied()),
                (_, true) => surplus >= value(capturer),
                (_, false) if surplus >= value(capturer) => true,
                (_, false) => {
                    exposed = arrived;
                    continue;
                }
            };
            return capture_pays != (holder == self.turn());
        }
    }
}
