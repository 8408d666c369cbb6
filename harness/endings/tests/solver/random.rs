//! The tables under generated rules. `ENDINGS_CASES` multiplies the number of rule sets.

use rayon::prelude::*;
use rulesmith_checks::{Subject, Unstructured, seeded};
use rulesmith_endings::{Forecast, Refusal, Solver};
use rulesmith_rules::general::{Piece, Square};
use rulesmith_rules::keys::{Role, Start};
use rulesmith_rules::{Color, Position, Rules};

use crate::plain::{self, Graph};

/// Runs a check on seeded cases. At least one in `rarity` must come to a win that takes some moves.
fn holds(cases: u64, rarity: u64, check: impl Fn(&mut Unstructured<'_>) -> Option<usize> + Sync) {
    let cases = cases * std::env::var("ENDINGS_CASES").map_or(1, |factor| factor.parse().unwrap());
    let telling = (0..cases).into_par_iter().panic_fuse().filter(|&number| seeded(1, number, &check) > Some(0)).count();
    println!("{telling} of {cases} cases came to a win");
    assert!(telling as u64 >= cases / rarity, "only {telling} of {cases} cases came to a win");
}

/// Each side's king, if it has one, and others until there are `count`.
fn men(u: &mut Unstructured<'_>, rules: &Rules, count: usize) -> Vec<(Color, Piece)> {
    let has_king = |color: &Color| rules.set().side(*color).king.role != Role::Absent;
    let mut men =
        Vec::from_iter(Color::ALL.into_iter().filter(has_king).map(|color| (color, rules.general().king(color))));
    let mut kinds = rules.general().kinds();
    kinds.retain(|&piece| Color::ALL.iter().all(|&color| rules.general().king(color) != piece));
    while men.len() < count && !kinds.is_empty() {
        men.push((*u.choose(&Color::ALL).unwrap(), *u.choose(&kinds).unwrap()));
    }
    men
}

fn scattered<'r>(
    u: &mut Unstructured<'_>,
    rules: &'r Rules,
    men: &[(Color, Piece)],
    tries: usize,
) -> Vec<Position<'r>> {
    let squares = Vec::from_iter(rules.general().squares());
    let mut attempt = |_| {
        let placed = Vec::from_iter(men.iter().map(|&(color, piece)| (color, piece, *u.choose(&squares).unwrap())));
        plain::position(rules, &placed, *u.choose(&Color::ALL).unwrap())
    };
    (0..tries).filter_map(&mut attempt).collect()
}

/// The same rules with holes for all but a few squares. Each shape has other symmetries.
fn with_few_squares(u: &mut Unstructured<'_>, rules: &Rules) -> Option<Rules> {
    let (files, ranks, start) = u
        .choose(&[
            (2..6, 2..6, "8/8/2k5/8/8/5K2/8/8"),
            (3..5, 0..8, "4k3/8/8/8/8/8/8/4K3"),
            (2..6, 4..8, "2k5/8/8/5K2/8/8/8/8"),
        ])
        .unwrap()
        .clone();
    let is_kept = |square: &Square| files.contains(&(square.file() as u8)) && ranks.contains(&(square.rank() as u8));
    let mut set = rules.set().clone();
    set.board.holes = set.board.squares().into_iter().filter(|square| !is_kept(square)).collect();
    set.start = Start::Fen(format!("{start} w - - 0 1"));
    Rules::new(&set).ok()
}

fn holds_to_every_position(u: &mut Unstructured<'_>, rules: &Rules) -> Option<usize> {
    let count = match rules.general().squares().len() {
        ..=9 => 4,
        10..=25 => 3,
        _ => return None,
    };
    let men = men(u, rules, count);
    let graph = Graph::from(scattered(u, rules, &men, 30), 150_000)?;
    unless_refused(graph.hold(&mut Solver::new(rules).with_budget(200_000)))
}

fn unless_refused<T>(result: Result<T, Refusal>) -> Option<T> {
    assert!(matches!(result, Ok(_) | Err(Refusal::TooLarge(_) | Refusal::NotEnumerable(_))), "{:?}", result.err());
    result.ok()
}

#[test]
fn under_random_keys_every_position_agrees_with_a_plain_search() {
    holds(40, 4, |u| {
        let subject = Subject::with_random_keys(u);
        let rules = with_few_squares(u, subject.rules())?;
        holds_to_every_position(u, &rules)
    });
}

#[test]
fn under_random_sentences_every_position_agrees_with_a_plain_search() {
    holds(40, 10, |u| {
        let subject = Subject::with_random_sentences(u);
        let rules = with_few_squares(u, subject.rules())?;
        holds_to_every_position(u, &rules)
    });
}

#[test]
fn on_random_boards_every_position_agrees_with_a_plain_search() {
    holds(60, 20, |u| {
        let subject = Subject::with_random_board(u);
        holds_to_every_position(u, subject.rules())
    });
}

/// The small boards are in the other layout, and have the other generator of moves.
#[test]
fn on_the_board_of_chess_random_positions_agree_with_a_shallow_search_and_with_their_moves() {
    const PLIES: u32 = 3;
    holds(8, 4, |u| {
        let subject =
            if u.ratio(1, 2).unwrap() { Subject::with_random_keys(u) } else { Subject::with_random_sentences(u) };
        let (rules, mut wins) = (subject.rules(), 0);
        let (men, mut solver) = (men(u, rules, 3), Solver::new(rules).with_budget(600_000));
        for position in scattered(u, rules, &men, 100) {
            let Forecast { winner, plies } = unless_refused(solver.forecast(&position))?;
            let place = format!("{position:?} under {}", rules.set().to_line());
            for color in Color::ALL {
                let is_soon = winner == Some(color) && plies.is_some_and(|plies| plies <= PLIES);
                assert_eq!(plain::wins_within(&position, color, PLIES), is_soon, "{place}");
            }
            let Some(plies @ 1..) = plies else { continue };
            let next = plain::children(&position).map(|child| solver.forecast(&child));
            let next = unless_refused(next.collect::<Result<Vec<_>, _>>())?;
            let lengths = next.iter().map(|child| child.plies.filter(|_| child.winner == winner).unwrap_or(u32::MAX));
            let best = if winner == Some(position.turn()) { lengths.min() } else { lengths.max() };
            assert_eq!(best, Some(plies - 1), "{place}");
            wins += 1;
        }
        Some(wins)
    });
}
