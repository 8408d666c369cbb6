//! The end of a game.

use rulesmith_rules::keys::Stalemate;
use rulesmith_rules::{Color, GameResult, Piece, Reason, Square};

use super::movement::Movement;
use super::{Board, Model, Turn};

impl Model {
    /// How the game stands on `board`, given its legal `turns` and the positions that came before it.
    pub fn outcome(&self, earlier: &[Board], board: &Board, turns: &[Turn]) -> Option<(GameResult, Reason)> {
        let last_mover = !board.turn;
        let arisen = 1 + earlier.iter().filter(|other| other.repeats(board)).count();
        if let Some(winner) = self.winner_by_goal(board) {
            Some((GameResult::win_for(winner), Reason::KingGoal))
        } else if turns.is_empty() && self.in_check(board, board.turn) {
            Some((GameResult::win_for(last_mover), Reason::Checkmate))
        } else if turns.is_empty() {
            Some((self.stalemate_by(last_mover), Reason::Stalemate))
        } else if self.is_insufficient(board) {
            Some((GameResult::DRAW, Reason::InsufficientMaterial))
        } else if arisen >= self.set.draws.repetitions as usize {
            Some((GameResult::DRAW, Reason::Repetition))
        } else if board.halfmove_clock >= self.set.draws.quiet_plies {
            Some((GameResult::DRAW, Reason::QuietMoves))
        } else {
            None
        }
    }

    /// If both kings stand on their goals, the side that moved last has won.
    pub(super) fn winner_by_goal(&self, board: &Board) -> Option<Color> {
        [!board.turn, board.turn]
            .into_iter()
            .find(|&color| self.goals(color).any(|goal| board.at(goal) == Some((color, Piece::King))))
    }

    /// The squares on which the king of `color` wins.
    pub(super) fn goals(&self, color: Color) -> impl Iterator<Item = Square> {
        let squares = self.side(color).goal.king_squares.iter();
        squares.map(move |&square| if color == Color::White { square } else { square.flip_rank() })
    }

    fn stalemate_by(&self, color: Color) -> GameResult {
        match self.side(color).goal.stalemate {
            Stalemate::Win => GameResult::win_for(color),
            Stalemate::Loss => GameResult::win_for(!color),
            _ => GameResult::DRAW,
        }
    }

    fn is_insufficient(&self, board: &Board) -> bool {
        if Color::ALL.iter().any(|&color| !self.side(color).goal.king_squares.is_empty()) {
            return false;
        }
        let everything = board.pieces(Color::White).chain(board.pieces(Color::Black));
        let others: Vec<(Square, Piece)> = everything.filter(|&(_, piece)| piece != Piece::King).collect();
        let shade = |square: Square| (square.file() as u8 + square.rank() as u8) % 2;
        let cannot_mate_in_chess = match others[..] {
            [] => return true,
            [(_, Piece::Knight)] => true,
            [(first, _), ..] => {
                others.iter().all(|&(square, piece)| piece == Piece::Bishop && shade(square) == shade(first))
            }
        };
        cannot_mate_in_chess
            && Color::ALL.iter().all(|&color| {
                self.side(color).goal.stalemate == Stalemate::Draw
                    && self.movement(color, Piece::Knight) == Movement::in_chess(Piece::Knight)
                    && self.movement(color, Piece::Bishop) == Movement::in_chess(Piece::Bishop)
            })
    }
}
