//! The roles of kings: how many there may be, when one is in check, and when a side has lost by them.

use rulesmith_rules::Color;
use rulesmith_rules::general::{BitBoard, Piece, Square};
use rulesmith_rules::keys::{KingLoss, Role};

use super::{Board, Model};

impl Model {
    /// Whether `color` has a royal piece that is in check.
    pub fn in_check(&self, board: &Board, color: Color) -> bool {
        !self.checkers(board, color).is_empty()
    }

    /// The squares of the pieces that check `color`.
    pub fn checkers(&self, board: &Board, color: Color) -> BitBoard {
        if let Some(interpreter) = self.interpreter() {
            return interpreter.checkers(board, color).collect();
        }
        let Some(king) = self.royal_king(board, color) else { return BitBoard::EMPTY };
        let attackers = self.attackers(board, king, !color).into_iter();
        attackers.filter(|&from| self.keeps_its_king(board, !color, from, king)).collect()
    }

    /// Whether a side could capture on `target` and still have the royal king that it needs.
    fn keeps_its_king(&self, board: &Board, color: Color, from: Square, target: Square) -> bool {
        let mut after = board.clone();
        if self.side(color).blast.enabled {
            after.put(from, None);
            self.explode(&mut after, color, target);
        }
        !self.lacks_royal_king(&after, color)
    }

    pub(super) fn is_royal(&self, color: Color) -> bool {
        self.side(color).king.role == Role::Royal
    }

    /// The pieces of `color` that may not be left attacked: a royal king, and the last of a kind that is royal then.
    pub fn royal_pieces(&self, board: &Board, color: Color) -> BitBoard {
        let is_royal = |&piece: &Piece| {
            piece == self.king(color) && self.is_royal(color)
                || self.kind(color, piece).is_royal_while_last && board.squares_of(color, piece).count() == 1
        };
        self.pieces.iter().copied().filter(is_royal).flat_map(|piece| board.squares_of(color, piece)).collect()
    }

    fn royal_king(&self, board: &Board, color: Color) -> Option<Square> {
        board.squares_of(color, self.king(color)).next().filter(|_| self.is_royal(color))
    }

    pub(super) fn lacks_royal_king(&self, board: &Board, color: Color) -> bool {
        self.is_royal(color) && !board.has(color, self.king(color))
    }

    pub(super) fn has_lost_king(&self, board: &Board, color: Color) -> bool {
        let rule = &self.side(color).king;
        let is_one_short = || board.squares_of(color, self.king(color)).count() < self.kings_at_start(color);
        matches!(rule.role, Role::Royal | Role::Capturable)
            && (!board.has(color, self.king(color)) || rule.loss == KingLoss::Any && is_one_short())
    }

    /// Whether a position may hold the kings that `color` has on this board.
    pub(super) fn kings_fit_role(&self, board: &Board, color: Color) -> bool {
        let (rule, enemy_blast) = (&self.side(color).king, &self.side(!color).blast);
        let has_sentences = self.book.has_sentences();
        let can_be_destroyed =
            has_sentences || enemy_blast.enabled && !self.army(!color).blast_immune.contains(&self.king(color));
        match (rule.role, board.squares_of(color, self.king(color)).count()) {
            (Role::Royal, 0) => can_be_destroyed && !self.lacks_royal_king(board, !color),
            (Role::Royal, kings) => kings == 1,
            _ if has_sentences => true,
            (Role::Absent, kings) => kings == 0,
            (_, kings) => rule.loss == KingLoss::Last || kings <= self.kings_at_start(color),
        }
    }
}
