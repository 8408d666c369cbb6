//! Which piece gets to which square, found by walking from the one to the other.

use rulesmith_rules::Color;
use rulesmith_rules::general::{BitBoard, Piece, Square};
use rulesmith_rules::keys::PassThroughWhen;

use super::movement::Movement;
use super::{Action, Board, Model};

impl Model {
    /// The squares of the pieces of colour `by` that attack `target`.
    pub(super) fn attackers(&self, board: &Board, target: Square, by: Color) -> BitBoard {
        let attackers = board.pieces(by).filter(|&(from, piece)| self.attacks(board, (by, piece), from, target));
        attackers.map(|(from, _)| from).collect()
    }

    pub(super) fn is_attacked(&self, board: &Board, target: Square, by: Color) -> bool {
        !self.attackers(board, target, by).is_empty()
    }

    /// The squares that the piece on `from` attacks, under sentences too.
    pub fn attacked_from(&self, board: &Board, from: Square) -> BitBoard {
        let Some(mover) = board.at(from) else { return BitBoard::EMPTY };
        match self.interpreter() {
            Some(interpreter) => interpreter.attacks(board, from),
            None => self.reach(Action::Capture, mover, from, |square| self.blocks(board, square, mover)),
        }
    }

    /// Whether a piece that stands on `from` attacks `target`.
    pub fn attacks(&self, board: &Board, mover: (Color, Piece), from: Square, target: Square) -> bool {
        self.reaches(Action::Capture, mover, (from, target), |square| self.blocks(board, square, mover))
    }

    /// Where a piece gets by its own movement, without a double step or castling, if what `blocks` it stops it.
    pub fn reach(
        &self,
        action: Action,
        (color, piece): (Color, Piece),
        from: Square,
        blocks: impl Fn(Square) -> bool,
    ) -> BitBoard {
        let squares =
            self.movement(color, piece).reach(action, color, from, |square| blocks(square) || self.holes.has(square))
                & self.kind(color, piece).zone;
        squares.into_iter().filter(|&to| piece != Piece::Pawn || self.is_open_to_pawn(color, from, to)).collect()
    }

    /// Whether `to` is in the [`reach`](Self::reach) of a piece on `from`.
    pub fn reaches(
        &self,
        action: Action,
        (color, piece): (Color, Piece),
        (from, to): (Square, Square),
        blocks: impl Fn(Square) -> bool,
    ) -> bool {
        self.movement(color, piece)
            .reaches(action, color, (from, to), |square| blocks(square) || self.holes.has(square))
            && self.kind(color, piece).zone.has(to)
            && (piece != Piece::Pawn || self.is_open_to_pawn(color, from, to))
    }

    /// Whether what stands on `square` keeps a piece from going further.
    pub(super) fn blocks(&self, board: &Board, square: Square, (color, piece): (Color, Piece)) -> bool {
        board.at(square).is_some_and(|(owner, _)| owner != color || !self.passes_through(board, color, piece))
    }

    pub(super) fn passes_through(&self, board: &Board, color: Color, piece: Piece) -> bool {
        let rule = &self.side(color).pass_through;
        rule.enabled
            && self.army(color).passing.contains(&piece)
            && (rule.when == PassThroughWhen::Always || !board.has(color, Piece::Queen))
    }

    pub(super) fn movement(&self, color: Color, piece: Piece) -> &Movement {
        &self.kind(color, piece).movement
    }

    /// A pawn does nothing from a last rank where it may not stay, and never goes back onto its first.
    fn is_open_to_pawn(&self, color: Color, from: Square, to: Square) -> bool {
        !self.is_barred_last_rank(color, from) && (self.own_rank(from, color), self.own_rank(to, color)) != (2, 1)
    }

    /// Whether every piece, with or without a sentence, goes to the left as it does to the right.
    pub fn has_symmetric_moves(&self) -> bool {
        let kinds = self.armies.iter().flat_map(|army| &army.kinds);
        kinds
            .flat_map(|kind| [&kind.movement, &kind.first_moves])
            .chain(self.book.movements())
            .all(Movement::is_symmetric)
    }
}
