//! The search returns a legal move and leaves the position as it found it.
#![no_main]

use rulesmith_checks::{Unstructured, invariants, targets};
use rulesmith_engine::{Limits, Player, Searcher};
use rulesmith_rules::{Game, Move};

/// Enough for a few iterations, so that the table and the pruning rules take part.
const NODES: u64 = 1000;

fn search(game: &Game<'_>) -> Option<Move> {
    let mut searcher = Searcher::new(&Player::default(), game.position().rules(), NODES);
    searcher.search(game, &Limits::nodes(NODES)).map(|choice| choice.best)
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (invariant, u) = (&invariants::Search(search), &mut Unstructured::new(bytes));
    _ = if bytes.len().is_multiple_of(2) {
        targets::any_game(invariant, u)
    } else {
        targets::any_sentences(&[invariant], u)
    };
});
