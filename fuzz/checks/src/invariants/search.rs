//! A player's search, which this crate knows only as a closure.

use rulesmith_rules::{Game, Move};

use super::{Invariant, Verdict, require};
use crate::Subject;

/// A search returns a legal move, and leaves the position as it found it.
///
/// The closure searches a game that has not ended, from fresh state and with a small fixed budget. It works on a
/// position of its own, and must panic if that has not come back to the game's, as rulesmith's searcher does.
#[derive(Clone, Copy, Debug)]
pub struct Search<F>(pub F);

impl<F: Fn(&Game<'_>) -> Option<Move> + Sync> Invariant for Search<F> {
    fn name(&self) -> &'static str {
        "search"
    }

    fn check_game(&self, _: &Subject, game: &Game<'_>) -> Verdict {
        if game.outcome().is_some() {
            return Ok(());
        }
        let choice = self.0(game);
        let is_legal = choice.is_some_and(|mv| game.position().legal_moves().contains(&mv));
        require(is_legal, &format!("the search returns {choice:?}, which is no legal move"))
    }
}
