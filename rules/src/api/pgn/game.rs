//! A game as PGN gives it, and what it comes to under some rules.

use std::ops::Range;

use cozy_chess::Color;

use super::ending;
use super::names::Letters;
use super::score::Eval;
use super::start::read_fen;
use super::tokens::read_result;
use crate::api::{Game, Rules};
use crate::board::{GameResult, Outcome, Reason};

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
    pub eval: Option<Eval>,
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
    /// Whether the fault is a move that comes after the rules have ended the game.
    pub is_past_the_end: bool,
}

impl PgnError {
    pub(super) fn new(line: usize, cause: impl ToString) -> Self {
        Self { line, cause: cause.to_string(), is_past_the_end: false }
    }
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

    /// Whether it has only tags or a result.
    pub fn has_no_moves(&self) -> bool {
        self.moves.is_empty()
    }

    /// The scores as in [`GameRecord::scores`](crate::GameRecord::scores): empty unless every move has one.
    pub fn scores(&self) -> Vec<i16> {
        let black_begins = self
            .tag("FEN")
            .and_then(|fen| fen.split_whitespace().nth(1))
            .is_some_and(|turn| turn.eq_ignore_ascii_case("b"));
        self.scores_with(if black_begins { Color::Black } else { Color::White }, None)
    }

    /// The [`scores`](Self::scores) of `played`, which [`play`](Self::play) gave. A last move that ends the game by the
    /// rules needs no score here, since Lichess gives it none. It gets that of a win, or 0 for any other result.
    pub fn scores_in(&self, played: &Game<'_>) -> Vec<i16> {
        let is_scored = self.moves.first().is_some_and(|first| first.eval.is_some());
        let ending = is_scored.then(|| played.outcome()).flatten().map(|Outcome { result, .. }| {
            let is_won = Color::ALL.into_iter().any(|color| result == GameResult::win_for(color));
            (if is_won { Eval::Won } else { Eval::Centipawns(0) }, result)
        });
        self.scores_with(played.start().turn(), ending)
    }

    /// `ending` has what stands in for a last move's missing score, and the result that the rules give.
    fn scores_with(&self, first_mover: Color, ending: Option<(Eval, GameResult)>) -> Vec<i16> {
        let winner = ending.map(|(_, result)| result).or(self.result).and_then(GameResult::winner);
        let score = |(index, written): (usize, &WrittenMove)| {
            let stand_in = ending.map(|(eval, _)| eval).filter(|_| index + 1 == self.moves.len());
            let mover = if index % 2 == 0 { first_mover } else { !first_mover };
            Some(written.eval.or(stand_in)?.score(mover, winner))
        };
        self.moves.iter().enumerate().map(score).collect::<Option<_>>().unwrap_or_default()
    }

    /// Plays the moves from the `FEN` tag as [`read_fen`] reads it, or else from the start position of `rules`.
    pub fn play<'r>(&self, rules: &'r Rules) -> Result<Game<'r>, PgnError> {
        let refused = |error| PgnError::new(self.line, format_args!("the FEN tag is refused: {error}"));
        let mut game = Game::new(match self.tag("FEN") {
            Some(fen) => read_fen(rules, fen).map_err(refused)?.0,
            None => rules.start(),
        });
        let letters = Letters::from_fairy(rules.set());
        for WrittenMove { text, line, .. } in &self.moves {
            let position = game.position();
            let illegal =
                |error| PgnError { is_past_the_end: position.count_moves() == 0, ..PgnError::new(*line, error) };
            game.play(position.parse_move(&letters.in_move(self.word(text))).map_err(illegal)?);
        }
        Ok(game)
    }

    /// How `played`, which [`play`](Self::play) gave, ended: by the rules, or else as the tags `Reason` and
    /// `Termination` or the last comment say. Fails if it is unfinished, or if the rules gave another result.
    pub fn outcome(&self, played: &Game<'_>) -> Result<Outcome, PgnError> {
        let error = |cause: String| PgnError::new(self.line, cause);
        let tagged = self.tag("Result").and_then(read_result);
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
        let players = ["White", "Black"].map(|side| self.tag(side).unwrap_or_default());
        let in_words = remarks.into_iter().find_map(|remark| ending::stated_reason(remark, players));
        let usual = if result.winner().is_some() { Reason::Resignation } else { Reason::Agreement };
        let tagged = self
            .tag("Reason")
            .and_then(Reason::parse)
            .filter(|reason| (Reason::MoveLimit..=Reason::Forfeit).contains(reason));
        tagged.or(in_words).unwrap_or(usual)
    }
}
