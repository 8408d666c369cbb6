//! Proving that a sample's game is won from its start.

use rulesmith_checks::quick_forced_win;
use rulesmith_rules::{GameRecord, Position, Rules};

use crate::Definition;

/// Far longer than the wins that the search can prove, unless the sides have next to no choice of moves.
const QUICK_WIN_PLIES: usize = 20;

/// Whether a game makes it worth searching its start for a forced win.
pub fn is_quick_win(game: &GameRecord) -> bool {
    game.outcome.result.winner().is_some() && game.moves.len() <= QUICK_WIN_PLIES
}

impl Definition {
    /// A forced win from the start, if all games have the same one.
    pub fn forced_win(&self, rules: &Rules) -> Option<GameRecord> {
        let start = match &self.fen {
            _ if self.book.is_some() => None,
            Some(fen) => Position::from_fen(rules, fen).ok(),
            None => (rules.start_count() == 1).then(|| rules.start()),
        };
        let game = quick_forced_win(&start?)?;
        Some(GameRecord::new(&game, game.outcome()?))
    }
}
