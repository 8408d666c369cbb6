//! Plain data that passes between the programs built on these rules.

use super::{Game, Position, Rules};
use crate::board::grid::Square;
use crate::board::{KindName, Letter, Outcome, Reason};
use crate::spec::{MoveError, PositionError};

/// A finished game, as text that does not depend on how this release packs a move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameRecord {
    /// Its number within its sample, from 0.
    pub number: u64,
    /// The start position.
    pub fen: String,
    /// The moves, in UCI notation.
    pub moves: Vec<String>,
    /// For each move, the score that its player gave it, in centipawns for White. A forced win in `n` plies is
    /// [`WIN`](Self::WIN)` - n`. Empty if the game has no scores.
    pub scores: Vec<i16>,
    /// How it ended.
    pub outcome: Outcome,
    /// Which of the sample's independently learned players made it, from 0.
    pub player: u32,
    /// Which line of an opening file it started from, if any.
    pub opening: Option<u32>,
    /// The name of the sentence that ended it, if its reason is [`Reason::Sentence`].
    pub sentence: Option<String>,
}

/// A record is not a legal game under the rules that it was replayed with.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RecordError {
    /// Its start position is refused.
    #[error("its start position is not valid: {0}")]
    Start(PositionError),
    /// One of its moves is.
    #[error("at ply {}, {error}", .index + 1)]
    Move {
        /// Which move, from 0.
        index: usize,
        /// What is wrong with it.
        error: MoveError,
    },
}

impl GameRecord {
    /// The score of a game that has been won.
    pub const WIN: i16 = 32_000;
    /// Scores at least this far from zero announce a forced result.
    pub const FORCED: i16 = 31_000;

    /// The record of `game`, with number 0 and no scores.
    pub fn new(game: &Game<'_>, outcome: Outcome) -> Self {
        let moves = game.plies().map(|(position, mv)| position.uci(mv)).collect();
        let sentence = (outcome.reason == Reason::Sentence).then(|| game.position().reason_name(outcome.reason).into());
        Self { sentence, ..Self::from_text(game.start().fen(), moves, outcome) }
    }

    /// The name of its reason, which unlike [`Reason::name`] is that of the sentence that ended it.
    pub fn reason_name(&self) -> &str {
        self.sentence.as_deref().unwrap_or(self.outcome.reason.name())
    }

    /// A record from its notation, which is not checked until it is replayed.
    pub fn from_text(fen: String, moves: Vec<String>, outcome: Outcome) -> Self {
        Self { number: 0, fen, moves, scores: Vec::new(), outcome, player: 0, opening: None, sentence: None }
    }

    /// Plays the moves again.
    pub fn replay<'r>(&self, rules: &'r Rules) -> Result<Game<'r>, RecordError> {
        let mut game = Game::new(Position::from_fen(rules, &self.fen).map_err(RecordError::Start)?);
        for (index, text) in self.moves.iter().enumerate() {
            game.play(game.position().parse_uci(text).map_err(|error| RecordError::Move { index, error })?);
        }
        Ok(game)
    }
}

/// A position worth showing, with what to say about it. It can be drawn without knowing its rules. Build one by
/// filling in the default.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Example {
    /// The name of the rule set that it is about.
    pub rules: String,
    /// A short title, which is the same for examples of the same kind.
    pub kind: String,
    /// The position.
    pub fen: String,
    /// The move in question in UCI notation, if there is one.
    pub uci: Option<String>,
    /// The same move in SAN.
    pub san: Option<String>,
    /// The position after that move.
    pub fen_after: Option<String>,
    /// A sentence or two on why it is shown.
    pub caption: String,
    /// A shell command that shows it.
    pub command: Option<String>,
    /// What the letters stand for that mean something else in chess, or nothing there:
    /// [`new_letters`](crate::general::Rules::new_letters).
    pub new_letters: Vec<(Letter, KindName)>,
    /// Whether the rule set forbids the move, so that `fen_after` is what it would make.
    pub is_forbidden: bool,
    /// The squares that the caption's reason is about.
    pub squares: Vec<Square>,
    /// Each attack in that reason, as the attacker's square and then the attacked one.
    pub attacks: Vec<[Square; 2]>,
    /// Whether those squares and attacks are in `fen_after`, and not in `fen`.
    pub reason_is_after_move: bool,
}
