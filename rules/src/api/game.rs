//! A position with its history.

use cozy_chess::Color;

use super::{Move, Position, Undo};
use crate::board::{GameResult, Outcome, Reason};

/// The moves from a start position, which is what the repetition rule needs.
#[derive(Clone, Debug)]
pub struct Game<'r> {
    start: Position<'r>,
    position: Position<'r>,
    moves: Vec<Move>,
    undos: Vec<Undo>,
    hashes: Vec<u64>,
    /// For each move, its side and whether it gave check.
    checks: Vec<(Color, bool)>,
}

impl<'r> Game<'r> {
    /// A game that starts here.
    pub fn new(start: Position<'r>) -> Self {
        Self {
            position: start.clone(),
            hashes: vec![start.hash()],
            start,
            moves: Vec::new(),
            undos: Vec::new(),
            checks: Vec::new(),
        }
    }

    /// Where it started.
    pub fn start(&self) -> &Position<'r> {
        &self.start
    }

    /// Where it stands.
    pub fn position(&self) -> &Position<'r> {
        &self.position
    }

    /// The moves so far.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Each move so far, with the position that it was made in.
    pub fn plies(&self) -> impl Iterator<Item = (Position<'r>, Move)> {
        self.moves.iter().scan(self.start.clone(), |position, &mv| {
            let before = position.clone();
            position.make(mv);
            Some((before, mv))
        })
    }

    /// The [hashes](Position::hash) of the positions that could still recur, ending with the current one.
    pub fn repeatable(&self) -> &[u64] {
        let plies = if self.position.rules().positions_recur_freely() {
            usize::MAX
        } else {
            self.position.halfmove_clock() as usize
        };
        &self.hashes[self.moves.len().saturating_sub(plies)..]
    }

    /// Plays a move, which must be legal in [`position`](Self::position). A draw by rule does not stop it.
    pub fn play(&mut self, mv: Move) {
        let mover = self.position.turn();
        self.undos.push(self.position.make(mv));
        self.checks.push((mover, self.position.in_check() && self.position.turn() != mover));
        self.moves.push(mv);
        self.hashes.push(self.position.hash());
    }

    /// Takes back the last move, if there is one.
    pub fn undo(&mut self) -> Option<Move> {
        self.position.unmake(&self.undos.pop()?);
        self.hashes.pop();
        self.checks.pop();
        self.moves.pop()
    }

    /// For each move so far, its side and whether it gave check.
    #[doc(hidden)]
    pub fn checks(&self) -> &[(Color, bool)] {
        &self.checks
    }

    /// How the game has ended, or `None` while it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        let fault = Outcome { result: GameResult::DRAW, reason: Reason::TooManyChoices };
        self.position.check_limits().map_or(Some(fault), |()| self.outcome_within_limits())
    }

    /// Likewise, without looking at every way of choosing.
    #[doc(hidden)]
    pub fn outcome_within_limits(&self) -> Option<Outcome> {
        let (earlier, hash) = (self.repeatable(), self.position.hash());
        let outcome = self.position.outcome(earlier.iter().filter(|&&other| other == hash).count() as u32)?;
        let perpetual = || {
            let plies = earlier.len() - 1 - earlier.iter().position(|&other| other == hash)?;
            self.position.outcome_of_perpetual_check(perpetual_checker(&self.checks[self.checks.len() - plies..])?)
        };
        Some((outcome.reason == Reason::Repetition).then(perpetual).flatten().unwrap_or(outcome))
    }
}

/// The side that alone has given check with each of its moves among these [`checks`](Game::checks).
pub fn perpetual_checker(checks: &[(Color, bool)]) -> Option<Color> {
    let always_checks = |color| checks.iter().all(|&(mover, is_check)| mover != color || is_check);
    Color::ALL.into_iter().find(|&color| always_checks(color) && !always_checks(!color))
}
