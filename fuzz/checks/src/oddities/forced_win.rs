//! A game that is decided before it has begun.

use rulesmith_rules::{Color, Example, Game, Position, Rules};

use super::contrast::MOST_STARTS;
use crate::example::{self, color_name};
use crate::prover::{MOST_PLIES, Prover, played_out};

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

fn describe(game: &Game<'_>) -> Example {
    let winner = game.outcome().and_then(|outcome| outcome.result.winner()).expect("the line ends in a win");
    let turns = game.plies().filter(|(position, _)| position.turn() == winner && position.step() == 1).count();
    let line: Vec<String> = game.plies().map(|(position, mv)| position.san(mv)).collect();
    let mut example = example::at(game.start(), game.moves().first().copied());
    example.kind = "A forced win from the start position".into();
    example.caption = format!(
        "{} wins within {turns} move{} whatever {} does. One line is {}.",
        color_name(winner),
        if turns == 1 { "" } else { "s" },
        color_name(!winner),
        line.join(" ")
    );
    example.command = Some(example::command(game.start().rules().set(), &example.fen, &line));
    example
}
