//! What a search needs from the world: games, and new candidates. Candidates are known by their numbers.

use rulesmith_reports::balance::Figures;
use rulesmith_rules::Color;

/// Who makes the games of a candidate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Players {
    /// The player that another candidate has after one of so many `parts` of its learning.
    Borrowed { from: usize, parts: u64 },
    /// Those that have learned the candidate's own rules, as for `run`.
    Own,
}

/// The first so many games of one sample.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Request {
    pub candidate: usize,
    pub players: Players,
    /// Which of the strengths, from 0.
    pub strength: usize,
    pub games: u64,
}

/// How far a candidate is from the designer's rules.
#[derive(Clone, Copy, Debug, Default)]
pub struct Change {
    pub handicaps: u32,
    /// How many squares the pieces that they remove would attack on an empty board.
    pub reach_removed: u32,
}

pub trait Arena {
    /// Why a round was not played to its end.
    type Stop;

    /// The figures of each request.
    fn play(&mut self, round: &[Request]) -> Result<Vec<Figures>, Self::Stop>;

    /// Adds the candidates that are `parent` with one more handicap for `side`. They get the next numbers.
    fn add_handicaps(&mut self, parent: usize, side: Color) -> Vec<Change>;
}
