//! Seeded simulations with known truths: intervals must cover them, and tests must err no more than they say.
//! `cargo test -p rulesmith-reports coverage -- --nocapture` prints the rates.

use nalgebra::DMatrix;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use super::pairs::expected_score;
use super::*;

/// The share of `trials` in which `happens` held.
fn rate(name: &str, trials: u32, mut happens: impl FnMut(&mut Random) -> bool) -> f64 {
    let mut random = Random::seed_from_u64(1);
    let rate = (0..trials).filter(|_| happens(&mut random)).count() as f64 / f64::from(trials);
    println!("{name}: {:.1}% of {trials}", 100.0 * rate);
    rate
}

/// Coverage may fall short of 95% by no more than the noise of the simulation.
fn assert_covers(name: &str, trials: u32, covers: impl FnMut(&mut Random) -> bool) -> f64 {
    let rate = rate(name, trials, covers);
    assert!(rate > 0.95 - 2.5 * (0.95 * 0.05 / f64::from(trials)).sqrt(), "{name}: {rate}");
    rate
}

/// A result in quarter points.
fn game(random: &mut Random, score: f64, draws: f64) -> u64 {
    let luck: f64 = random.random();
    if luck < draws { 2 } else { 4 * u64::from(luck < score + draws / 2.0) }
}

fn games(random: &mut Random, count: u64, score: f64, draws: f64) -> Moments {
    (0..count).map(|_| Moments::of(game(random, score, draws))).sum()
}

fn score(moments: Moments, dependence: Dependence) -> Mean {
    Mean::new(moments, Scale::SCORE, dependence).unwrap()
}

/// Close to normal, with variance 1.
fn noise(random: &mut Random) -> f64 {
    2.0 * (0..3).map(|_| random.random::<f64>() - 0.5).sum::<f64>()
}

/// 800 games dealt among players whose true scores scatter around 55% by `spread`.
fn dealt(random: &mut Random, players: u64, spread: f64) -> Mean {
    let player = |_| {
        let own = 0.55 + spread * noise(random);
        games(random, 800 / players, own, 0.3)
    };
    let groups: Vec<Moments> = (0..players).map(player).collect();
    score(groups.iter().copied().sum(), Dependence { players: Clustering::measure(groups), ..Dependence::NONE })
}

#[test]
fn scores_are_covered_from_five_games_up() {
    for (count, truth, draws) in [(5, 0.55, 0.3), (30, 0.52, 0.9), (30, 0.95, 0.05), (1000, 0.55, 0.3)] {
        let name = format!("score {truth}, draws {draws}, {count} games");
        let covered = assert_covers(&name, 4000, |random| {
            score(games(random, count, truth, draws), Dependence::NONE).estimate().contains(truth)
        });
        assert!(count < 1000 || covered < 0.96, "a large sample's interval should not be too wide");
    }
}

#[test]
fn rare_events_are_covered() {
    assert_covers("rate 0.005, 500 games", 4000, |random| {
        let seen = (0..500).map(|_| Moments::of(random.random_bool(0.005).into())).sum();
        Mean::new(seen, Scale::RATE, Dependence::NONE).unwrap().estimate().contains(0.005)
    });
}

#[test]
fn skewed_lengths_are_covered() {
    for count in [3, 20, 500] {
        assert_covers(&format!("length, {count} games"), 2000, |random| {
            // 40 plies and then an exponential tail, rounded to a mean of 80.
            let length = |_| Moments::of(40 + (-80.0 * (1.0 - random.random::<f64>()).ln()).round() as u64);
            Mean::new((0..count).map(length).sum(), Scale::COUNT, Dependence::NONE).unwrap().estimate().contains(120.0)
        });
    }
}

#[test]
fn players_that_differ_are_covered() {
    for (players, spread) in [(4, 0.0), (4, 0.05), (8, 0.0), (8, 0.05)] {
        let name = format!("{players} players, spread {spread}");
        assert_covers(&name, 2000, |random| dealt(random, players, spread).estimate().contains(0.55));
    }
}

#[test]
fn players_crossed_with_openings_are_covered() {
    assert_covers("8 players by 25 lines", 2000, |random| {
        let players: Vec<f64> = (0..8).map(|_| 0.04 * noise(random)).collect();
        let lines: Vec<f64> = (0..25).map(|_| 0.08 * noise(random)).collect();
        let (mut by_player, mut by_line) = ([Moments::default(); 8], [Moments::default(); 25]);
        for (player, line) in (0..200).map(|cell| (cell % 8, cell % 25)) {
            let played = games(random, 4, 0.5 + players[player] + lines[line], 0.2);
            by_player[player].absorb(played);
            by_line[line].absorb(played);
        }
        let dependence = Dependence {
            repeats: 1.0,
            players: Clustering::measure(by_player),
            openings: Clustering::measure(by_line),
        };
        score(by_line.into_iter().sum(), dependence).estimate().contains(0.5)
    });
}

#[test]
fn games_that_repeat_unevenly_are_covered() {
    assert_covers("60 games repeated 1 to 30 times", 2000, |random| {
        let (mut repeats, mut results) = (Repeats::<64>::default(), Moments::default());
        for hash in 0..60 {
            let times = (30 / (hash + 1)).max(1);
            (0..times).for_each(|_| repeats.add(hash));
            results.absorb(Moments::repeated(game(random, 0.55, 0.3), times));
        }
        score(results, Dependence { repeats: repeats.design_effect(), ..Dependence::NONE }).estimate().contains(0.55)
    });
}

#[test]
fn differences_are_covered() {
    for count in [10, 500] {
        assert_covers(&format!("difference, {count} games each"), 4000, |random| {
            let [of, from] = [0.6, 0.52].map(|truth| score(games(random, count, truth, 0.3), Dependence::NONE));
            Difference { of, from }.estimate().contains(0.08)
        });
    }
}

#[test]
fn equal_rule_sets_seldom_get_any_verdict() {
    let false_findings = rate("any verdict among 4 equal rule sets, 8 players, spread 0.05", 1000, |random| {
        let from = dealt(random, 8, 0.05);
        let p_values: Vec<f64> = (0..4).map(|_| Difference { of: dealt(random, 8, 0.05), from }.p_value()).collect();
        holm(&p_values).contains(&true)
    });
    assert!(false_findings <= 0.05);
}

#[test]
fn the_sequential_test_errs_as_seldom_as_it_says() {
    let test = Sprt { elo0: 0.0, elo1: 40.0 };
    for (truth, right) in [(test.elo0, Hypothesis::Elo0), (test.elo1, Hypothesis::Elo1)] {
        assert_covers(&format!("sequential test right at {truth} Elo"), 1000, |random| {
            let mut pairs = Pairs::default();
            loop {
                for _ in 0..10 {
                    pairs.add((0..2).map(|_| game(random, expected_score(truth), 0.3) as u8).sum());
                }
                if let Some(accepted) = test.state(&pairs, 1.0).accepted {
                    return accepted == right;
                }
            }
        });
    }
}

#[test]
fn a_ratio_of_coefficients_is_covered() {
    assert_covers("ratio of coefficients, 300 games", 500, |random| {
        let game = |_| {
            let row = [f64::from(random.random_range(-2..=2)), f64::from(random.random_range(-1..=1))];
            let won = random.random_bool(1.0 / (1.0 + (-0.5 * row[0] - 1.5 * row[1]).exp()));
            let weights = vec![f64::from(random.random_range(1..20))];
            Observations { result: won.into(), rows: DMatrix::from_column_slice(2, 1, &row), weights }
        };
        let games: Vec<Observations> = (0..300).map(game).collect();
        // Giving no interval claims nothing.
        Fit::new(&games).and_then(|fit| fit.ratio(1, 0)).is_none_or(|ratio| ratio.contains(3.0))
    });
}
