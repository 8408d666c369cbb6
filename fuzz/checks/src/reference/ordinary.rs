//! The ordinary moves other than castling, before anybody asks whether they leave the king in check.

use rulesmith_rules::{Color, Piece, Square};

use super::{Board, Model, Motion, Turn, forward, own_rank};

impl Model {
    /// Includes the moves that leave a pawn on the last rank for a rebirth to spend.
    pub(super) fn ordinary_moves(&self, board: &Board) -> Vec<Turn> {
        let mut turns = Vec::with_capacity(64);
        for (from, piece) in board.pieces(board.turn) {
            match piece {
                Piece::Pawn => self.pawn_moves(board, from, &mut turns),
                _ => self.piece_moves(board, piece, from, &mut turns),
            }
        }
        turns.extend(self.en_passant_captures(board));
        turns
    }

    fn piece_moves(&self, board: &Board, piece: Piece, from: Square, turns: &mut Vec<Turn>) {
        let movement = self.movement(board.turn, piece);
        let mut go = |to, passes_through| {
            if board.at(to).is_none() || self.may_capture(board, to) {
                self.carry_out(
                    board,
                    Turn { passes_through, ..Turn::begin(board, piece, from, to, Motion::Plain) },
                    turns,
                );
            }
        };

        let leaps: Vec<Square> = movement.leaps.iter().filter_map(|step| from.try_offset(step.0, step.1)).collect();
        for &to in &leaps {
            go(to, false);
        }
        for &(files, ranks) in &movement.slides {
            let (mut square, mut passed) = (from, false);
            while let Some(to) = square.try_offset(files, ranks) {
                // A square reached in two ways makes one move.
                if !leaps.contains(&to) {
                    go(to, passed);
                }
                if self.blocks(board, to, (board.turn, piece)) {
                    break;
                }
                passed |= board.at(to).is_some();
                square = to;
            }
        }
    }

    fn pawn_moves(&self, board: &Board, from: Square, turns: &mut Vec<Turn>) {
        let color = board.turn;
        let rule = &self.side(color).pawn;
        let ahead = forward(color);
        let empty = |files, ranks| from.try_offset(files, ranks).filter(|&to| board.at(to).is_none());
        let mut go = |to: Option<Square>, motion, passes_through| {
            if let Some(to) = to {
                self.carry_out(
                    board,
                    Turn { passes_through, ..Turn::begin(board, Piece::Pawn, from, to, motion) },
                    turns,
                );
            }
        };

        go(empty(0, ahead), Motion::Plain, false);
        let over = from.offset(0, ahead);
        if rule.double_step_ranks.contains(&own_rank(from, color)) && !self.blocks(board, over, (color, Piece::Pawn)) {
            go(empty(0, 2 * ahead), Motion::DoubleStep, board.at(over).is_some());
        }
        for side in [-1, 1] {
            go(from.try_offset(side, ahead).filter(|&to| self.may_capture(board, to)), Motion::Plain, false);
            if rule.sideways {
                go(empty(side, 0), Motion::Sideways, false);
            }
        }
        if rule.backward {
            go(empty(0, -ahead).filter(|&to| own_rank(to, color) != 1), Motion::Backward, false);
        }
    }

    pub(super) fn en_passant_captures(&self, board: &Board) -> Vec<Turn> {
        let mut turns = Vec::new();
        let Some(to) = board.en_passant.filter(|&to| board.at(to).is_none()) else { return turns };
        for from in [-1, 1].into_iter().filter_map(|side| to.try_offset(side, -forward(board.turn))) {
            if board.at(from) == Some((board.turn, Piece::Pawn)) {
                self.carry_out(board, Turn::begin(board, Piece::Pawn, from, to, Motion::EnPassant), &mut turns);
            }
        }
        turns
    }

    fn may_capture(&self, board: &Board, square: Square) -> bool {
        board.at(square).is_some_and(|(owner, piece)| {
            piece != Piece::King && (owner != board.turn || self.side(owner).capture.own_pieces)
        })
    }

    /// Makes the move on its board and adds it: once for each choice on the last rank, and never if it kills the king.
    fn carry_out(&self, board: &Board, mut turn: Turn, turns: &mut Vec<Turn>) {
        let color = board.turn;
        let victim_square = match turn.motion {
            Motion::EnPassant => turn.to.offset(0, -forward(color)),
            _ => turn.to,
        };
        turn.captured = board.at(victim_square);
        turn.poisoned = turn.captured.is_some_and(|victim| self.poisons(victim, victim_square, turn.piece));
        if turn.poisoned && turn.piece == Piece::King {
            return;
        }

        turn.after.put(turn.from, None);
        turn.after.put(victim_square, None);
        turn.after.put(turn.to, if turn.poisoned { None } else { Some((color, turn.piece)) });
        if turn.piece == Piece::King {
            turn.after.forfeit_castling(color);
        }
        if turn.motion == Motion::DoubleStep && !turn.passes_through {
            turn.after.en_passant = Some(turn.from.offset(0, forward(color)));
        }
        let is_irreversible_pawn_move =
            turn.piece == Piece::Pawn && turn.motion != Motion::Sideways && !self.side(color).pawn.backward;
        if turn.captured.is_some() || is_irreversible_pawn_move {
            turn.after.halfmove_clock = 0;
        }

        if turn.awaits_rebirth() {
            for &piece in &self.side(color).pawn.promotions {
                let mut promoted = Turn { promotion: Some(piece), ..turn };
                promoted.after.put(turn.to, Some((color, piece)));
                promoted.after.halfmove_clock = 0;
                turns.push(promoted);
            }
        }
        turns.push(turn);
    }

    /// Poison belongs to the victim's owner, and so does the list of those who are immune to it.
    fn poisons(&self, victim: (Color, Piece), square: Square, capturer: Piece) -> bool {
        self.is_poisoned(victim, square) && !self.side(victim.0).poison.immune.contains(&capturer)
    }

    pub(super) fn is_poisoned(&self, (owner, piece): (Color, Piece), square: Square) -> bool {
        let rule = &self.side(owner).poison;
        rule.enabled && rule.pieces.contains(&piece) && rule.ranks.contains(&own_rank(square, owner))
    }
}
