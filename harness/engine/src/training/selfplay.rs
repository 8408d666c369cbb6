//! The games that training plays. Unlike a study's games they start with random moves, for breadth, and stop once
//! their result is clear, for speed.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rulesmith_rules::{Color, Game, Rules};
use rustix::time::{ClockId, clock_gettime};

use super::Sample;
use crate::player::Player;
use crate::searcher::{Limits, Searcher};
use crate::{learn, score};

/// The share of the point that twice the time is worth at these budgets, by `train duel`.
pub const DOUBLING: f64 = 0.26;

/// A game is given up once it is this lopsided, and called a draw after this many plies that stay this level.
const HOPELESS: i32 = 1300;
const LEVEL: i32 = 15;
const LEVEL_PLIES: u32 = 16;
/// The share of the final result in a sample's outlook, per ply.
const DECAY: f32 = 0.95;

/// One game.
pub struct Played {
    /// Its quiet positions.
    pub samples: Vec<Sample>,
    /// White's share of the point.
    pub result: f32,
    /// Each colour's processor time.
    pub seconds: [f64; Color::NUM],
}

/// Plays White's player against Black's.
pub fn play_out(players: [&Player; Color::NUM], rules: &Rules, nodes: u64, seed: u64) -> Played {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let (random_plies, noisy_plies) = (random.random_range(0..7), random.random_range(8..16));
    let (mut game, mut searchers) =
        (Game::new(rules.start()), players.map(|player| Searcher::new(player, rules, nodes)));
    let (mut plies, mut level_plies, mut seconds) = (Vec::new(), 0, [0.0; Color::NUM]);
    let result = loop {
        if let Some(outcome) = game.outcome() {
            break f32::from(outcome.result.quarters(Color::White)) / 4.0;
        }
        let (position, ply) = (game.position(), game.moves().len());
        if ply < random_plies {
            let moves = position.legal_moves();
            game.play(moves[random.random_range(0..moves.len() as u32) as usize]);
            continue;
        }
        let (turn, noise) = (position.turn() as usize, if ply < noisy_plies { 60 } else { 0 });
        let limits = Limits { noise, noise_seed: random.random(), ..Limits::nodes(nodes) };
        let choice =
            timed(&mut seconds[turn], || searchers[turn].search(&game, &limits)).expect("the game is not over");
        let score = score::relative(choice.score.into(), position.turn());
        level_plies = if score.abs() <= LEVEL && ply >= 60 { level_plies + 1 } else { 0 };
        if score.abs() >= HOPELESS || level_plies == LEVEL_PLIES {
            break score::expectation(f64::from(score) * 2.0) as f32;
        }
        plies.push((score, learn::practice::is_quiet(position, choice.best).then(|| Sample::new(position))));
        game.play(choice.best);
    };

    let mut outlook = result;
    let judged = |&(score, sample): &(i32, Option<Sample>)| {
        outlook = DECAY * outlook + (1.0 - DECAY) * score::expectation(score.into()) as f32;
        Some(sample?.judged(score, outlook))
    };
    Played { samples: plies.iter().rev().filter_map(judged).collect(), result, seconds }
}

/// Adds the processor time of `work` to `seconds`.
pub fn timed<T>(seconds: &mut f64, work: impl FnOnce() -> T) -> T {
    let start = clock_gettime(ClockId::ThreadCPUTime);
    let output = work();
    let spent = clock_gettime(ClockId::ThreadCPUTime) - start;
    *seconds += spent.tv_sec as f64 + spent.tv_nsec as f64 * 1e-9;
    output
}
