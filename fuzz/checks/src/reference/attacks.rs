//! Which piece attacks which square, found by walking from the one to the other.

use rulesmith_rules::keys::PassThroughWhen;
use rulesmith_rules::{BitBoard, Color, Piece, Square};

use super::movement::{Movement, Step};
use super::{Board, Model, forward};

impl Model {
    /// Whether the king of `color` is attacked.
    pub fn in_check(&self, board: &Board, color: Color) -> bool {
        self.is_attacked(board, board.king(color), !color)
    }

    /// The squares of the pieces of colour `by` that attack `target`.
    pub fn attackers(&self, board: &Board, target: Square, by: Color) -> BitBoard {
        let attackers = board.pieces(by).filter(|&(from, piece)| self.attacks(board, (by, piece), from, target));
        attackers.map(|(from, _)| from).collect()
    }

    pub(super) fn is_attacked(&self, board: &Board, target: Square, by: Color) -> bool {
        board.pieces(by).any(|(from, piece)| self.attacks(board, (by, piece), from, target))
    }

    /// Whether a piece that stands on `from` attacks `target`.
    pub fn attacks(&self, board: &Board, (color, piece): (Color, Piece), from: Square, target: Square) -> bool {
        match piece {
            Piece::Pawn => [(-1, forward(color)), (1, forward(color))].contains(&offset(from, target)),
            _ => self.reaches(board, (color, piece), self.movement(color, piece), from, target),
        }
    }

    /// Whether a piece would attack `target` if it had this movement.
    pub(super) fn reaches(
        &self,
        board: &Board,
        mover: (Color, Piece),
        movement: &Movement,
        from: Square,
        target: Square,
    ) -> bool {
        let (files, ranks) = offset(from, target);
        if movement.leaps.contains(&(files, ranks)) {
            return true;
        }
        let in_line = files == 0 || ranks == 0 || files.abs() == ranks.abs();
        let step = (files.signum(), ranks.signum());
        if !in_line || !movement.slides.contains(&step) {
            return false;
        }
        let mut square = from.offset(step.0, step.1);
        while square != target {
            if self.blocks(board, square, mover) {
                return false;
            }
            square = square.offset(step.0, step.1);
        }
        true
    }

    /// Whether what stands on `square` keeps a piece from going further.
    pub(super) fn blocks(&self, board: &Board, square: Square, (color, piece): (Color, Piece)) -> bool {
        board.at(square).is_some_and(|(owner, _)| owner != color || !self.passes_through(board, color, piece))
    }

    pub(super) fn passes_through(&self, board: &Board, color: Color, piece: Piece) -> bool {
        let rule = &self.side(color).pass_through;
        rule.enabled
            && rule.pieces.contains(&piece)
            && (rule.when == PassThroughWhen::Always || !board.has(color, Piece::Queen))
    }

    pub(super) fn movement(&self, color: Color, piece: Piece) -> &Movement {
        self.movements[color as usize].get(piece)
    }
}

fn offset(from: Square, to: Square) -> Step {
    (to.file() as i8 - from.file() as i8, to.rank() as i8 - from.rank() as i8)
}
