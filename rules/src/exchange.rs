//! What a move wins in material, at once and after the captures that follow on its square.

use cozy_chess::{Color, Piece};

use crate::attacks::Army;
use crate::changes::{Changes, Placed};
use crate::moves::Move;
use crate::position::Position;

impl Changes {
    /// The material that `color` gains, with pieces worth `values[color][piece]`.
    #[inline]
    pub fn gain(&self, color: Color, values: &[[i32; Piece::NUM]; Color::NUM]) -> i32 {
        let worth = |placed: &Placed| {
            let value = values[placed.color as usize][placed.piece as usize];
            if placed.color == color { value } else { -value }
        };
        self.added().iter().map(worth).sum::<i32>() - self.removed().iter().map(worth).sum::<i32>()
    }
}

impl Position<'_> {
    /// Whether a legal move gains at least `threshold` once both sides have made the recaptures on its square that
    /// pay, cheapest kind first. Pieces are worth `values[color][piece]`. Movement, pass-through and poison count;
    /// pins do not.
    #[inline]
    pub fn exchange_reaches(&self, mv: Move, threshold: i32, values: &[[i32; Piece::NUM]; Color::NUM]) -> bool {
        let value = |placed: Placed| values[placed.color as usize][placed.piece as usize];
        let changes = self.changes(mv);
        // What the side that captured last has in hand beyond its need. A tie counts for the side that began.
        let mut surplus = changes.gain(self.turn(), values) - threshold;
        let exposed = changes.added().iter().find(|placed| placed.square == mv.to() && placed.piece != Piece::King);
        let Some(mut exposed) = exposed.copied().filter(|&exposed| (0..value(exposed)).contains(&surplus)) else {
            return surplus >= 0;
        };

        let mut board = self.board().after(&changes);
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
