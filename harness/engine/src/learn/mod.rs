//! Adapting a player to a rule set by self-play.

mod checkup;
mod equations;
pub(crate) mod examples;
pub(crate) mod fit;
mod refine;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::Arc;

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;
use rulesmith_rules::{Advice, Color, Rules};

pub use self::checkup::Checkup;
use self::examples::{Example, examples};
use self::fit::{Fit, Model, Observation};
use crate::eval::Judge;
use crate::eval::refined::Refined;
use crate::play::{self, Opening, Seat};
use crate::player::Player;

const NODES: u64 = 300;
/// The player is refitted this many times in a stage, so that later games try out what earlier ones taught.
const ROUNDS: u64 = 5;
/// After each round the earlier games count for this much, since a weaker player made them.
const KEPT: f64 = 0.9;
/// Wide enough to reach lopsided positions, which are the ones that show what things are worth.
const OPENING: Opening = Opening { plies: 12, noise: 250, seed: 0 };
/// Under rules that are no kin to chess, each weight may be this many times further from where it starts.
const STRANGE_SPREAD: f64 = 1.5;
const EVIDENCE: f64 = 0.35;
const BOLDNESS: f64 = 1.06;
/// A longer lesson is taken in stages, each with the last one's player as its prior.
const STAGE_GAMES: u64 = 1000;
/// The linear terms have found their level after this many stages. Later ones average out their noise, and train the
/// network, which needs far more games.
const LINEAR_STAGES: u64 = 3;

/// A course of self-play. Its result depends on these fields, the player and the rules, and not on the threads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lesson {
    /// How many games.
    pub games: u64,
    /// Lessons with different seeds give independent players.
    pub seed: u64,
    /// Where it is a stage that trains the network.
    late: Option<Late>,
}

/// A stage's place among those after [`LINEAR_STAGES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Late {
    index: u64,
    count: u64,
}

impl Lesson {
    /// A lesson of `games` games.
    pub fn new(games: u64, seed: u64) -> Self {
        Self { games, seed, late: None }
    }

    /// The shorter lessons that it consists of. Taking them in turn gives the same player, so a long lesson can be
    /// saved as it goes.
    pub fn stages(&self) -> impl Iterator<Item = Self> + use<> {
        let (mut random, mut seed) = (Xoshiro256PlusPlus::seed_from_u64(!self.seed), self.seed);
        let (stages, own) = (self.games.div_ceil(STAGE_GAMES), self.late);
        let stage = move |(number, games): (u64, u64)| {
            let late = number.checked_sub(LINEAR_STAGES).map(|index| Late { index, count: stages - LINEAR_STAGES });
            Self { games, seed: std::mem::replace(&mut seed, random.next_u64()), late: late.or(own) }
        };
        (0..).zip(shares(self.games, stages)).map(stage)
    }

    /// Plays the games on rayon's threads and gives the player that has learned from them. `carry_on` is called
    /// before each game; once it gives `false`, the lesson ends with `None`.
    pub fn teach(&self, pupil: &Player, rules: &Rules, carry_on: impl Fn() -> bool + Sync) -> Option<Player> {
        self.stages().try_fold(pupil.clone(), |pupil, stage| stage.teach_stage(&pupil, rules, &carry_on))
    }

    fn teach_stage(&self, pupil: &Player, rules: &Rules, carry_on: &(impl Fn() -> bool + Sync)) -> Option<Player> {
        let model = Model {
            is_symmetric: is_symmetric(pupil, rules),
            is_narrow: rules.is_narrow(),
            evidence: EVIDENCE,
            boldness: BOLDNESS,
            doubt: 1.0 + STRANGE_SPREAD * strangeness(rules),
        };
        let (mut random, mut fit, mut player) =
            (Xoshiro256PlusPlus::seed_from_u64(self.seed), Fit::new(model), pupil.clone());
        let mut seen = Vec::new();
        for games in shares(self.games, ROUNDS) {
            let seeds: Vec<u64> = (0..games).map(|_| random.next_u64()).collect();
            let observe = |seed| carry_on().then(|| observe_game(&player, pupil, rules, model, seed));
            for (observations, examples) in seeds.into_par_iter().map(observe).collect::<Option<Vec<_>>>()? {
                observations.iter().for_each(|observation| fit.add(observation));
                seen.extend(examples.into_iter().filter(|_| self.late.is_some()));
            }
            let changes = fit.step(KEPT, self.late.map_or(1.0, Late::share));
            player.learned = [0, 1].map(|color| pupil.learned[color].plus(&changes[color]));
        }
        if let Some((late, rules)) = self.late.zip(rules.narrow()) {
            let draft = refine::refine(&player, rules, &seen, late.pace(), &mut random);
            player.refined = Some(Arc::new(Refined::new(draft)));
        }
        Some(player)
    }
}

impl Late {
    /// How far the linear weights go toward its own fit, so that they end at the mean of all the fits.
    fn share(self) -> f64 {
        1.0 / (self.index + 2) as f64
    }

    /// The network's steps shrink to nothing by the end of the lesson, which averages out their noise.
    fn pace(self) -> Range<f32> {
        let left = |done: u64| 1.0 - done as f32 / self.count as f32;
        left(self.index)..left(self.index + 1)
    }
}

/// `total` in `parts` nearly equal shares.
fn shares(total: u64, parts: u64) -> impl Iterator<Item = u64> {
    (0..parts).map(move |part| (total + part) / parts).filter(|&share| share > 0)
}

/// From 0 for chess and its kin, to 1.
fn strangeness(rules: &Rules) -> f64 {
    f64::from(Advice::AKIN - rules.advice().kinship) / f64::from(Advice::AKIN)
}

fn is_symmetric(player: &Player, rules: &Rules) -> bool {
    rules.set().side(Color::White) == rules.set().side(Color::Black) && player.learned[0] == player.learned[1]
}

/// Has `player` play itself, and observes the game's quiet positions through the eyes of `start`.
fn observe_game<'r>(
    player: &Player,
    start: &Player,
    rules: &'r Rules,
    model: Model,
    seed: u64,
) -> (Vec<Observation>, Vec<Example<'r>>) {
    let mut seats = Color::ALL.map(|_| Seat::new(player, rules, NODES));
    let position = rules.start_numbered((seed >> 32) as u32);
    let Ok((game, scores, outcome)) = play::play(position, &mut seats, Opening { seed, ..OPENING });
    let mut judge = Judge::new(start, rules);
    let examples = examples(&game, &scores, outcome).skip(OPENING.plies as usize).flatten();
    let (observations, examples) =
        examples.map(|example| (model.observe(&mut judge, &example.position, example.target), example)).unzip();
    // Only the narrow layout has a network to train on them.
    (observations, if rules.is_narrow() { examples } else { Vec::new() })
}
