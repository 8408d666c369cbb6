//! A game as PGN gives it, and what it comes to under some rules.

use std::ops::Range;

use crate::game::Game;
use crate::outcome::{GameResult, Outcome, Reason};
use crate::position::Position;
use crate::rules::Rules;

/// How the PGN standard, playing sites and match runners say that a game ended outside the rules. The first that fits
/// holds.
const PHRASES: [(Reason, &[&str]); 4] = [
    (Reason::Resignation, &["resign"]),
    (Reason::Time, &["time forfeit", " on time", "out of time", "timeout"]),
    (Reason::Adjudication, &["adjudicat"]),
    (Reason::Forfeit, &["abandon", "infraction", "illegal move", "disconnect", "stalled", "forfeit"]),
];

/// A stretch of a game's `words`.
type Word = Range<usize>;

/// One game's main line, not yet checked against any rules.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PgnGame {
    /// The line of the text on which it starts, from 1.
    pub line: usize,
    /// The result after its moves, or else in its `Result` tag. `None` if it is unfinished.
    pub result: Option<GameResult>,
    /// All of its words in one piece, since a file of many small games is otherwise read at the pace of the allocator.
    words: String,
    /// Each tag's name and value.
    pub(super) tags: Vec<[Word; 2]>,
    pub(super) moves: Vec<WrittenMove>,
    /// The comment after the last move.
    pub(super) closing_remark: Word,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct WrittenMove {
    pub text: Word,
    pub line: usize,
    pub score: Option<i16>,
}

/// Something in PGN text cannot be read or played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
#[non_exhaustive]
pub struct PgnError {
    /// Where, from 1.
    pub line: usize,
    /// What is wrong.
    pub cause: String,
}

impl PgnGame {
    pub(super) fn keep(&mut self, text: &str) -> Word {
        self.words += text;
        self.words.len() - text.len()..self.words.len()
    }

    fn word(&self, word: &Word) -> &str {
        &self.words[word.clone()]
    }

    /// Its tags' names and values, in order.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.tags.iter().map(|[name, value]| (self.word(name), self.word(value)))
    }

    /// The value of a tag, whose name may be in any letter case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags().find(|tag| tag.0.eq_ignore_ascii_case(name)).map(|tag| tag.1)
    }

    /// The scores as in [`GameRecord::scores`](crate::GameRecord::scores): empty unless every move has one.
    pub fn scores(&self) -> Vec<i16> {
        self.moves.iter().map(|written| written.score).collect::<Option<_>>().unwrap_or_default()
    }

    /// Plays the moves from the `FEN` tag, or else from the start position of `rules`.
    pub fn play<'r>(&self, rules: &'r Rules) -> Result<Game<'r>, PgnError> {
        let start = self.tag("FEN").map_or_else(|| Ok(rules.start()), |fen| Position::from_fen(rules, fen));
        let start =
            start.map_err(|error| PgnError { line: self.line, cause: format!("the FEN tag is refused: {error}") })?;
        let mut game = Game::new(start);
        for WrittenMove { text, line, .. } in &self.moves {
            game.play(
                game.position()
                    .parse_move(self.word(text))
                    .map_err(|error| PgnError { line: *line, cause: error.to_string() })?,
            );
        }
        Ok(game)
    }

    /// How `played`, which [`play`](Self::play) gave, ended: by the rules, or else as the tags `Reason` and
    /// `Termination` or the last comment say. Fails if it is unfinished, or if the rules gave another result.
    pub fn outcome(&self, played: &Game<'_>) -> Result<Outcome, PgnError> {
        let error = |cause: String| PgnError { line: self.line, cause };
        let tagged = self.tag("Result").and_then(GameResult::parse);
        if let (Some(result), Some(tagged)) = (self.result, tagged.filter(|&tagged| Some(tagged) != self.result)) {
            return Err(error(format!("its moves end with {result}, but its `Result` tag says {tagged}")));
        }
        match (played.outcome(), self.result) {
            (Some(outcome), result) if result.is_none_or(|result| result == outcome.result) => Ok(outcome),
            // Elsewhere a draw may have to be claimed, so a game that has moves left can still be lost.
            (Some(outcome), Some(result)) if played.position().count_moves() == 0 => {
                Err(error(format!("its result is given as {result}, but the rules make it {outcome}")))
            }
            (_, Some(result)) => Ok(Outcome { result, reason: self.stated_reason(result) }),
            (_, None) => Err(error("it is unfinished".into())),
        }
    }

    fn stated_reason(&self, result: GameResult) -> Reason {
        let remarks = [
            self.tag("Termination").unwrap_or_default(),
            self.word(&self.closing_remark).trim_matches(['{', '}', ' ']),
        ];
        let in_words = remarks.map(str::to_lowercase).into_iter().find_map(|remark| {
            let is_said = |phrase: &&str| remark.contains(phrase) || phrase.ends_with(" time") && remark == "time";
            PHRASES.iter().find(|(_, phrases)| phrases.iter().any(is_said)).map(|&(reason, _)| reason)
        });
        let usual = if result.winner().is_some() { Reason::Resignation } else { Reason::Agreement };
        let tagged = self.tag("Reason").and_then(Reason::parse).filter(|&reason| reason >= Reason::MoveLimit);
        tagged.or(in_words).unwrap_or(usual)
    }
}
