//! A game that is decided before it has begun.

use rulesmith_rules::{Color, Example, Game, Move, Position, Rules};

use super::contrast::MOST_STARTS;
use crate::example::{self, color_name};

/// No budget gets this deep unless both sides have next to no moves.
const MOST_PLIES: u32 = 40;
/// Listing more moves than this counts against the budget, at so many to a node.
const USUAL_MOVES: usize = 256;
const MOVES_A_NODE: u64 = 8;
/// What it costs to find that a position has too many ways of choosing.
const NODES_BEYOND_LIMITS: u64 = 10_000;

/// The shortest forced win from a start position that an exhaustive search finds within `nodes` positions.
pub(crate) fn forced_win(rules: &Rules, nodes: u64) -> Option<Example> {
    let mut games: Vec<Game<'_>> =
        (0..rules.start_count().min(MOST_STARTS)).map(|number| Game::new(rules.start_numbered(number))).collect();
    if let Some((game, outcome)) = games.iter().find_map(|game| Some((game, game.outcome()?))) {
        let mut example = example::at(game.start(), None);
        example.kind = "The game is over at the start".into();
        example.caption = format!("The start position is already {outcome}.");
        return Some(example);
    }
    shortest_win(&mut games, nodes).map(|game| describe(&game))
}

/// The same from `start` alone, played out against the longest defence.
pub(crate) fn forced_line<'r>(start: &Position<'r>, nodes: u64) -> Option<Game<'r>> {
    start.outcome(1).is_none().then(|| shortest_win(&mut [Game::new(start.clone())], nodes))?
}

fn shortest_win<'r>(games: &mut [Game<'r>], nodes: u64) -> Option<Game<'r>> {
    let mut prover = Prover { nodes_left: nodes };
    for plies in 1..=MOST_PLIES {
        for (game, winner) in (0..games.len()).flat_map(|game| Color::ALL.map(|winner| (game, winner))) {
            if prover.wins(&mut games[game], winner, plies)? {
                return Some(played_out(games[game].clone(), winner, plies));
            }
        }
    }
    None
}

struct Prover {
    nodes_left: u64,
}

impl Prover {
    /// Whether `winner` can force a win within `plies`, or `None` if the nodes run out first.
    fn wins(&mut self, game: &mut Game<'_>, winner: Color, plies: u32) -> Option<bool> {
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
fn played_out(mut game: Game<'_>, winner: Color, plies: u32) -> Game<'_> {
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

fn describe(game: &Game<'_>) -> Example {
    let winner = game.outcome().and_then(|outcome| outcome.result.winner()).expect("the line ends in a win");
    let plies = game.moves().len();
    let line: Vec<String> = game.plies().map(|(position, mv)| position.san(mv)).collect();
    let mut example = example::at(game.start(), game.moves().first().copied());
    example.kind = "A forced win from the start position".into();
    example.caption = format!(
        "{} wins by ply {plies} whatever {} does. One line is {}.",
        color_name(winner),
        color_name(!winner),
        line.join(" ")
    );
    example.command = Some(example::command(game.start().rules().set(), &example.fen, &line));
    example
}
