//! How varied and how level the openings are, for several ways of sampling them.
//!
//! Games that differ in their sampled plies are distinct, so distinct openings are a lower bound on distinct games.

use std::collections::HashSet;

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;
use rulesmith_engine::{Limits, Player, Searcher};
use rulesmith_rules::{Color, Game, Rules};

const OPENINGS: u64 = 10_000;
const NODES: u64 = 1000;
/// This many of the openings are judged by a deeper search.
const JUDGED: usize = 300;
const JUDGE_NODES: u64 = 20_000;
/// Plies, and noise in centipawns.
const CANDIDATES: [(u32, u16); 4] = [(8, 25), (8, 50), (8, 100), (12, 50)];

fn sample<'r>(rules: &'r Rules, (plies, noise): (u32, u16), seed: u64) -> Game<'r> {
    let mut searchers = Color::ALL.map(|_| Searcher::new(&Player::default(), rules, NODES));
    let (mut game, mut random) = (Game::new(rules.start()), Xoshiro256PlusPlus::seed_from_u64(seed));
    for _ in 0..plies {
        let mut limits = Limits::nodes(NODES);
        (limits.noise, limits.noise_seed) = (noise, random.next_u64());
        let choice = searchers[game.position().turn() as usize].search(&game, &limits);
        choice.into_iter().for_each(|choice| game.play(choice.best));
    }
    game
}

fn main() {
    let rules = Rules::chess();
    println!("plies  noise  distinct  median |score|  within a pawn");
    for candidate @ (plies, noise) in CANDIDATES {
        let games: Vec<Game<'_>> = (0..OPENINGS).into_par_iter().map(|seed| sample(&rules, candidate, seed)).collect();
        let distinct = games.iter().map(Game::moves).collect::<HashSet<_>>().len();
        let lead = |game| {
            let choice =
                Searcher::new(&Player::default(), &rules, JUDGE_NODES).search(game, &Limits::nodes(JUDGE_NODES));
            choice.map_or(i16::MAX, |choice| choice.score.abs())
        };
        let mut leads: Vec<i16> = games[..JUDGED].par_iter().map(lead).collect();
        leads.sort_unstable();
        let percent = |count: usize, total: usize| 100.0 * count as f64 / total as f64;
        let (distinct, level) =
            (percent(distinct, games.len()), percent(leads.partition_point(|&lead| lead <= 100), JUDGED));
        println!("{plies:>5}{noise:>7}{distinct:>9.2}%{:>16}{level:>14.1}%", leads[JUDGED / 2]);
    }
}
