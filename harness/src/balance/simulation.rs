//! The search, held to simulated candidates whose true figures are known.

use std::collections::HashMap;
use std::convert::Infallible;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rulesmith_reports::balance::{Bounds, Figures, Goal, Share};
use rulesmith_rules::Color;

use super::arena::{Arena, Change, Players, Request};
use super::{Effort, Search};

const FAIR: Goal = Goal { score: Bounds { low: 0.48, high: 0.52 }, draws: Bounds::ANY };
const GAMES: u64 = 1000;
const EFFORT: Effort = Effort { games: GAMES, strengths: 2, most_finalists: 3 };
const SEEDS: u64 = 100;
/// What each simple handicap takes off the logit of its side's score.
const WORTHS: [f64; 16] = [0.1, 0.1, 0.15, 0.2, 0.25, 0.4, 0.5, 0.55, 0.7, 1.0, 1.4, 1.6, 1.7, 2.2, 2.4, 4.0];

#[derive(Clone)]
struct Truth {
    /// The logit of White's score.
    edge: f64,
    /// The draw rate of an even game.
    draws: f64,
    /// What stronger play adds to the edge.
    with_strength: f64,
    handicaps: Vec<(Color, usize)>,
}

struct Simulated {
    truths: Vec<Truth>,
    /// What the least learned players add to every edge. Those with more learning add less.
    bias: f64,
    random: Xoshiro256PlusPlus,
    /// White's points in each game of each sample.
    games: HashMap<(usize, Players, usize), Vec<f64>>,
}

fn truth(edge: f64) -> Truth {
    Truth { edge, draws: 0.25, with_strength: 0.0, handicaps: Vec::new() }
}

fn score(edge: f64) -> f64 {
    1.0 / (1.0 + (-edge).exp())
}

/// By the method of Agresti and Coull.
fn share(results: impl Iterator<Item = f64> + Clone) -> Share {
    let padded = results.clone().chain([0.0, 0.0, 1.0, 1.0]);
    let count = padded.clone().count() as f64;
    let centre = padded.clone().sum::<f64>() / count;
    let margin = 1.96 * padded.map(|result| (result - centre).powi(2)).sum::<f64>().sqrt() / count;
    Share { value: results.sum::<f64>() / (count - 4.0), low: centre - margin, high: centre + margin }
}

impl Arena for Simulated {
    type Stop = Infallible;

    fn play(&mut self, round: &[Request]) -> Result<Vec<Figures>, Infallible> {
        let play = |&Request { candidate, players, strength, games }: &Request| {
            let bias = match players {
                Players::Borrowed { parts: 1, .. } => 0.2 * self.bias,
                Players::Borrowed { parts: 2, .. } => 0.8 * self.bias,
                Players::Borrowed { .. } => self.bias,
                Players::Own => 0.0,
            };
            let Truth { edge, draws, with_strength, .. } = self.truths[candidate];
            let score = score(edge + with_strength * strength as f64 + bias);
            let draws = draws * 2.0 * score.min(1.0 - score);
            let known = self.games.entry((candidate, players, strength)).or_default();
            while known.len() < games as usize {
                let luck = self.random.random::<f64>();
                known.push(if luck < draws { 0.5 } else { f64::from(luck < score + draws / 2.0) });
            }
            let results = known[..games as usize].iter().copied();
            let draw_rate = share(results.clone().map(|points| f64::from(points == 0.5)));
            Figures { nodes: 0, games, white_score: share(results), draw_rate }
        };
        Ok(round.iter().map(play).collect())
    }

    fn add_handicaps(&mut self, parent: usize, side: Color) -> Vec<Change> {
        let (parent, mut changes) = (self.truths[parent].clone(), Vec::new());
        for (index, worth) in
            WORTHS.into_iter().enumerate().filter(|&(index, _)| !parent.handicaps.contains(&(side, index)))
        {
            let handicaps = [&parent.handicaps[..], &[(side, index)]].concat();
            let reach_removed = handicaps.iter().map(|&(_, index)| (6.0 * WORTHS[index]) as u32).sum();
            changes.push(Change { handicaps: handicaps.len() as u32, reach_removed });
            let edge = parent.edge - if side == Color::White { worth } else { -worth };
            self.truths.push(Truth { edge, handicaps, ..parent });
        }
        changes
    }
}

/// What one search ended with.
struct Outcome {
    best: Truth,
    figures: Figures,
    meets: bool,
    finalists: usize,
    games: usize,
}

/// One search for each seed: among the `truths`, or with handicaps if there is only one.
fn outcomes(goal: Goal, truths: &[Truth], bias: f64) -> Vec<Outcome> {
    outcomes_of(EFFORT, goal, truths, bias)
}

fn outcomes_of(effort: Effort, goal: Goal, truths: &[Truth], bias: f64) -> Vec<Outcome> {
    let outcome = |seed| {
        let random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut arena = Simulated { truths: truths.into(), bias, random, games: HashMap::new() };
        let mut search = match truths.len() {
            1 => Search::of_handicaps(goal, effort),
            count => Search::of_sweep(goal, effort, count),
        };
        let Ok(()) = search.run(&mut arena);
        let best = search.field.finalists()[0];
        Outcome {
            best: arena.truths[best].clone(),
            figures: search.field.entries()[best].confirmed[0],
            meets: search.field.meets(best),
            finalists: search.field.finalists().len(),
            games: arena.games.values().map(Vec::len).sum(),
        }
    };
    let outcomes = Vec::from_iter((0..SEEDS).map(outcome));
    let games = || outcomes.iter().map(|outcome| outcome.games);
    let (met, near) = (count(&outcomes, |outcome| outcome.meets), count(&outcomes, is_within_three_points));
    let (mean, most) = (games().sum::<usize>() / outcomes.len(), games().max().unwrap());
    println!("met {met}, truly within 3 points of even {near}, mean games {mean}, most games {most}");
    outcomes
}

fn count(outcomes: &[Outcome], holds: impl Fn(&Outcome) -> bool) -> usize {
    outcomes.iter().filter(|outcome| holds(outcome)).count()
}

fn is_within_three_points(outcome: &Outcome) -> bool {
    (score(outcome.best.edge) - 0.5).abs() <= 0.03
}

/// Ten by ten, with edges that rise in even steps over `width` from the `lowest`.
fn grid(lowest: f64, width: f64) -> Vec<Truth> {
    (0..100)
        .map(|place| truth(lowest + width * (0.061 * f64::from(place / 10) + 0.05 * f64::from(place % 10))))
        .collect()
}

#[test]
fn a_grid_of_100_takes_a_fifth_of_the_games_and_gives_a_fair_candidate() {
    for (lowest, width) in [(-1.0, 4.0), (-0.3, 1.0), (-0.1, 0.2)] {
        let outcomes = outcomes(FAIR, &grid(lowest, width), 0.0);
        assert_eq!(count(&outcomes, |outcome| outcome.games as u64 > 100 * GAMES / 5), 0);
        assert!(count(&outcomes, |outcome| outcome.meets && is_within_three_points(outcome)) >= 85, "{width}");
    }
}

#[test]
fn a_goal_that_is_just_out_of_reach_takes_no_more_and_its_figures_are_not_the_luck_of_selection() {
    let outcomes = outcomes(FAIR, &vec![truth(0.24); 100], 0.0);
    assert_eq!(count(&outcomes, |outcome| outcome.games as u64 > 100 * GAMES / 5), 0);
    assert!(count(&outcomes, |outcome| outcome.meets) <= 3);
    assert!(count(&outcomes, |outcome| outcome.figures.white_score.high >= score(0.24)) >= 85);
}

#[test]
fn more_finalists_are_confirmed_only_while_none_meets_the_goal() {
    let [one, six] = [1, 6].map(|most_finalists| {
        let outcomes = outcomes_of(Effort { most_finalists, ..EFFORT }, FAIR, &grid(-1.0, 4.0), 0.0);
        assert_eq!(count(&outcomes, |outcome| outcome.finalists > most_finalists), 0);
        outcomes
    });
    assert!(count(&six, |outcome| outcome.meets) > count(&one, |outcome| outcome.meets) + 10);
    assert!(count(&six, |outcome| outcome.finalists == 2) > 70);
}

#[test]
fn a_goal_that_is_far_off_gives_the_nearest_after_few_games() {
    let outcomes = outcomes(FAIR, &grid(1.0, 4.0), 0.0);
    assert_eq!(count(&outcomes, |outcome| outcome.meets || outcome.games > 8000), 0);
    assert!(count(&outcomes, |outcome| outcome.best.edge < 1.3) >= 90);
}

#[test]
fn early_players_that_misjudge_every_candidate_are_allowed_for() {
    let outcomes = outcomes(FAIR, &grid(-1.0, 4.0), 0.4);
    assert!(count(&outcomes, is_within_three_points) >= 75);
}

#[test]
fn the_goal_for_draws_counts_too() {
    let goal = Goal { draws: Bounds { low: 0.0, high: 0.2 }, ..FAIR };
    let truths =
        Vec::from_iter((0..40).map(|place| Truth { draws: if place == 17 { 0.12 } else { 0.35 }, ..truth(0.0) }));
    assert!(count(&outcomes(goal, &truths, 0.0), |outcome| outcome.best.draws < 0.2) >= 75);
}

#[test]
fn a_candidate_that_stronger_play_unbalances_does_not_meet_the_goal() {
    let outcomes = outcomes(FAIR, &[Truth { with_strength: 0.8, ..truth(0.0) }, truth(2.0)], 0.0);
    assert_eq!(count(&outcomes, |outcome| outcome.meets), 0);
}

#[test]
fn handicaps_add_up_until_even_a_game_that_one_side_always_wins_is_fair() {
    for edge in [0.3, 2.0, -3.1, 4.8, 7.0] {
        assert!(count(&outcomes(FAIR, &[truth(edge)], 0.0), is_within_three_points) >= 85, "{edge}");
    }
}

#[test]
fn the_smallest_change_that_meets_the_goal_is_preferred() {
    let goal = Goal { score: Bounds { low: 0.45, high: 0.55 }, ..FAIR };
    for (edge, needed) in [(0.0, 0), (1.0, 1), (4.0, 1)] {
        let is_smallest = |outcome: &Outcome| outcome.meets && outcome.best.handicaps.len() == needed;
        assert!(count(&outcomes(goal, &[truth(edge)], 0.0), is_smallest) >= 85, "{edge}");
    }
}
