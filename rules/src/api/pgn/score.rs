//! A move's score as the comment command `[%eval 0.35]` or `[%eval #-2]`.
//!
//! The command describes the position after its move, so `#2` leaves the winner two more moves, and `#0` follows the
//! move that ends the game. A [`GameRecord`] counts plies from the position before the move.

use cozy_chess::Color;

use crate::api::GameRecord;

/// A longer forced result would not be on the scale of a record.
const MAX_MOVES: u16 = 499;

/// What the command says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Eval {
    Centipawns(i16),
    Wins {
        winner: Color,
        moves: u16,
    },
    /// `#0`, which does not say who has won.
    Won,
}

pub(super) fn write(score: i16) -> String {
    let sign = if score < 0 { "-" } else { "" };
    let size = score.saturating_abs();
    match (GameRecord::WIN - size) / 2 {
        _ if size < GameRecord::FORCED => format!("[%eval {sign}{}.{:02}]", size / 100, size % 100),
        ..=0 => "[%eval #0]".into(),
        moves => format!("[%eval #{sign}{moves}]"),
    }
}

/// The command in a comment, if it has one.
pub(super) fn read(comment: &str) -> Option<Eval> {
    let value = comment.split('%').find_map(|command| command.strip_prefix("eval"))?.split([']', ',']).next()?.trim();
    let value = super::tokens::with_plain_dashes(value);
    let Some(moves) = value.strip_prefix('#') else {
        let (pawns, limit) = (value.parse::<f64>().ok().filter(|pawns| pawns.is_finite())?, GameRecord::FORCED - 1);
        return Some(Eval::Centipawns(((pawns * 100.0).round() as i16).clamp(-limit, limit)));
    };
    Some(match moves.parse::<i16>().ok()? {
        0 => Eval::Won,
        moves => {
            let winner = if moves > 0 { Color::White } else { Color::Black };
            Eval::Wins { winner, moves: moves.unsigned_abs().min(MAX_MOVES) }
        }
    })
}

impl Eval {
    /// The score of a move by `mover`, in a game that `games_winner` has won.
    pub fn score(self, mover: Color, games_winner: Option<Color>) -> i16 {
        let (winner, plies) = match self {
            Self::Centipawns(score) => return score,
            Self::Wins { winner, moves } => (winner, 2 * moves as i16 + i16::from(winner == mover)),
            Self::Won => (games_winner.unwrap_or(mover), 1),
        };
        if winner == Color::White { GameRecord::WIN - plies } else { plies - GameRecord::WIN }
    }
}
