//! The ordinary moves, before anybody asks whether they are legal.

use rulesmith_rules::Color;
use rulesmith_rules::general::{BitBoard, Piece, Square};
use rulesmith_rules::keys::Direction;

use super::movement::Step;
use super::{Action, Board, Model, Motion, Turn, forward, offset};

impl Model {
    /// What the pieces could do if no king or compulsion stood in the way. Includes the moves that leave a pawn on the
    /// last rank for a rebirth to spend.
    pub fn attempts(&self, board: &Board) -> Vec<Turn> {
        let mut turns = Vec::with_capacity(64);
        for (from, piece) in board.pieces(board.turn) {
            self.own_moves(board, piece, from, &mut turns);
            if piece == Piece::Pawn {
                self.double_steps(board, from, &mut turns);
            }
        }
        turns.extend(self.en_passant_captures(board));
        turns.extend(self.castling_moves(board));
        turns
    }

    /// A square that is reached in two ways makes one move, which passes through only if both ways do.
    fn own_moves(&self, board: &Board, piece: Piece, from: Square, turns: &mut Vec<Turn>) {
        let color = board.turn;
        let targets = self.targets(board, piece, from, |square| self.blocks(board, square, (color, piece)));
        let direct = match self.passes_through(board, color, piece) {
            true => self.targets(board, piece, from, |square| board.at(square).is_some()),
            false => targets,
        };
        for to in targets {
            let motion = match (piece, board.at(to), offset(from, to, color)) {
                (Piece::Pawn, None, (_, 0)) => Motion::Sideways,
                (Piece::Pawn, None, (0, -1)) => Motion::Backward,
                _ => Motion::Plain,
            };
            let turn = Turn { passes_through: !direct.has(to), ..Turn::begin(board, piece, from, to, motion) };
            self.carry_out(board, turn, to, turns);
        }
    }

    fn targets(&self, board: &Board, piece: Piece, from: Square, blocks: impl Fn(Square) -> bool) -> BitBoard {
        let reach = |action| self.reach(action, (board.turn, piece), from, &blocks).into_iter();
        let moves = reach(Action::Move).filter(|&to| board.at(to).is_none());
        moves.chain(reach(Action::Capture).filter(|&to| self.may_capture(board, to))).collect()
    }

    pub(super) fn may_capture(&self, board: &Board, square: Square) -> bool {
        board.at(square).is_some_and(|(owner, piece)| match owner == board.turn {
            true => piece != self.king(owner) && self.side(owner).capture.own_pieces,
            false => piece != self.king(owner) || !self.is_royal(owner),
        })
    }

    fn double_steps(&self, board: &Board, from: Square, turns: &mut Vec<Turn>) {
        let color = board.turn;
        if !self.side(color).pawn.double_step_ranks.contains(&self.own_rank(from, color)) {
            return;
        }
        for (files, ranks) in self.forward_steps(color) {
            let Some(to) =
                from.try_offset(2 * files, 2 * ranks).filter(|&to| (self.squares - board.occupied()).has(to))
            else {
                continue;
            };
            let over = from.try_offset(files, ranks).expect("it lies between two squares");
            if self.blocks(board, over, (color, Piece::Pawn)) {
                continue;
            }
            let mut turn = Turn::begin(board, Piece::Pawn, from, to, Motion::DoubleStep);
            turn.passes_through = board.at(over).is_some();
            // On the last rank no pawn is left to take.
            if !turn.passes_through && self.own_rank(from, color) != 1 && self.own_rank(to, color) != 8 {
                (turn.after.en_passant, turn.after.double_stepped) = (Some(over), Some(to));
            }
            self.carry_out(board, turn, to, turns);
        }
    }

    /// The steps that a pawn may double, as White sees the board.
    pub(super) fn forward_steps(&self, color: Color) -> impl Iterator<Item = Step> {
        let steps = self.movement(color, Piece::Pawn).moves.iter().map(|ray| ray.step);
        steps.filter(|&(_, ranks)| ranks == 1).map(move |(files, _)| (files, forward(color)))
    }

    /// Makes the move on its board, taking whatever stands on `victim_square`, and adds each way in which it can end.
    pub(super) fn carry_out(&self, board: &Board, mut turn: Turn, victim_square: Square, turns: &mut Vec<Turn>) {
        let color = board.turn;
        turn.captured = board.at(victim_square);
        turn.poisoned = turn.captured.is_some_and(|victim| self.poisons(victim, victim_square, turn.piece));
        turn.explodes = turn.captured.is_some() && self.side(color).blast.enabled;

        turn.after.put(turn.from, None);
        turn.after.put(victim_square, None);
        turn.after.put(turn.to, if turn.poisoned { None } else { Some((color, turn.piece)) });
        if turn.explodes {
            self.explode(&mut turn.after, color, turn.to);
        }
        self.end_rights_with_king(board, &mut turn.after);
        if turn.captured.is_some() || self.is_irreversible_pawn_move(&turn) {
            turn.after.halfmove_clock = 0;
        }

        let promotes = turn.piece == Piece::Pawn && self.own_rank(turn.to, color) == 8 && !turn.poisoned;
        if promotes {
            turns.extend(
                self.promotions(color, Piece::Pawn, turn.to).into_iter().map(|piece| promoted(turn.clone(), piece)),
            );
        }
        if !promotes || self.awaits_rebirth(&turn) {
            turns.push(turn);
        }
    }

    pub(super) fn is_irreversible_pawn_move(&self, turn: &Turn) -> bool {
        let rule = &self.side(turn.mover()).pawn;
        let can_step_back = rule.backward || rule.steps.contains(&Direction::BackwardDiagonal);
        turn.piece == Piece::Pawn && turn.motion != Motion::Sideways && !can_step_back
    }

    /// Whether the move leaves a pawn on the last rank, which only a rebirth that spends the pawn makes legal.
    pub(super) fn awaits_rebirth(&self, turn: &Turn) -> bool {
        turn.after.at(turn.to) == Some((turn.mover(), Piece::Pawn)) && self.own_rank(turn.to, turn.mover()) == 8
    }
}

fn promoted(mut turn: Turn, piece: Piece) -> Turn {
    turn.promotion = Some(piece);
    turn.after.halfmove_clock = 0;
    if !turn.explodes {
        turn.after.put(turn.to, Some((turn.mover(), piece)));
    }
    turn
}
