//! Proving a win by trying every move, with no evaluation and no memory.

use rulesmith_rules::{Color, Game, Move, Position};

/// No budget gets this deep unless both sides have next to no moves.
pub(crate) const MOST_PLIES: u32 = 40;
/// Listing more moves than this counts against the budget, at so many to a node.
const USUAL_MOVES: usize = 256;
const MOVES_A_NODE: u64 = 8;
/// What it costs to find that a position has too many ways of choosing.
const NODES_BEYOND_LIMITS: u64 = 10_000;

/// The quickest win of the side to move against the longest defence, and how many first moves win as quickly. `None` if a
/// search of all moves finds neither within `nodes` positions.
pub fn prove_win<'r>(start: &Position<'r>, nodes: u64) -> Option<(Game<'r>, usize)> {
    let (mut game, winner, mut prover) = (Game::new(start.clone()), start.turn(), Prover { nodes_left: nodes });
    let moves = game.outcome().is_none().then(|| sorted_moves(&game))?;
    for plies in 1..=MOST_PLIES {
        let mut first_moves = 0;
        for &mv in &moves {
            first_moves += usize::from(prover.wins_after(&mut game, mv, winner, plies)?);
        }
        if first_moves > 0 {
            return Some((played_out(game, winner, plies), first_moves));
        }
    }
    None
}

pub(crate) struct Prover {
    pub nodes_left: u64,
}

impl Prover {
    /// Whether `winner` can force a win within `plies`, or `None` if the nodes run out first.
    pub fn wins(&mut self, game: &mut Game<'_>, winner: Color, plies: u32) -> Option<bool> {
        self.nodes_left = self.nodes_left.checked_sub(1)?;
        // `Game::outcome` would look at every way of choosing, which only a position whose moves are tried needs.
        let occurrences = game.repeatable().iter().filter(|&&hash| hash == game.position().hash()).count();
        // Only the game knows whether a repetition is a perpetual check.
        let outcome = game.position().outcome(occurrences as u32);
        if let Some(outcome) = outcome.and_then(|outcome| if occurrences > 1 { game.outcome() } else { Some(outcome) })
        {
            return Some(outcome.result.winner() == Some(winner));
        }
        if plies == 0 {
            return Some(false);
        }
        if game.position().check_limits().is_err() {
            self.nodes_left = self.nodes_left.checked_sub(NODES_BEYOND_LIMITS)?;
            return Some(false);
        }
        let moves = sorted_moves(game);
        self.nodes_left = self.nodes_left.checked_sub(moves.len().saturating_sub(USUAL_MOVES) as u64 / MOVES_A_NODE)?;
        // The winner needs one move that wins, and the loser one that does not lose.
        let is_attacking = game.position().turn() == winner;
        for mv in moves {
            if self.wins_after(game, mv, winner, plies)? == is_attacking {
                return Some(is_attacking);
            }
        }
        Some(!is_attacking)
    }

    fn wins_after(&mut self, game: &mut Game<'_>, mv: Move, winner: Color, plies: u32) -> Option<bool> {
        game.play(mv);
        let wins = self.wins(game, winner, plies - 1);
        game.undo();
        wins
    }
}

/// Sorted, so that what a budget finds does not depend on the order in which the rules list their moves.
fn sorted_moves(game: &Game<'_>) -> Vec<Move> {
    let mut moves = game.position().legal_moves();
    moves.sort_unstable();
    moves
}

/// Plays out the win against the longest defence.
pub(crate) fn played_out(mut game: Game<'_>, winner: Color, plies: u32) -> Game<'_> {
    let mut prover = Prover { nodes_left: u64::MAX };
    for left in (1..=plies).rev() {
        let is_attacking = game.position().turn() == winner;
        let moves = sorted_moves(&game);
        let best = moves.iter().copied().find(|&mv| match is_attacking {
            true => prover.wins_after(&mut game, mv, winner, left) == Some(true),
            false => left == 1 || prover.wins_after(&mut game, mv, winner, left - 1) == Some(false),
        });
        game.play(best.expect("a shortest win has a line of its full length"));
    }
    game
}
