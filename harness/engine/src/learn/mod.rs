//! Adapting a player to a rule set by self-play.

mod checkup;
mod coach;
mod equations;
pub(crate) mod fit;
pub(crate) mod optimiser;
pub(crate) mod practice;
#[cfg(test)]
mod tests;
mod ties;
mod transplant;

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;
use rulesmith_rules::{Advice, Color, Position, Rules};

#[allow(deprecated, reason = "it was released")]
pub use self::checkup::Checkup;
use self::coach::Coach;
use self::fit::{Fit, Model};
use self::practice::{Practice, Starts};
use crate::eval::Judge;
use crate::eval::shape::Shape;
use crate::player::Player;

const NODES: u64 = 300;
/// The player is refitted after at most so many games, and at least so many times in a stage, so that later games try
/// out what earlier ones taught.
const ROUND_GAMES: u64 = 200;
const ROUNDS: u64 = 5;
/// The linear terms are few, so they are fitted to at most so many of a stage's games.
const FITTED_GAMES: u64 = 1000;
/// After each round of a short stage the earlier games count for this much, since a weaker player made them.
const KEPT: f64 = 0.9;
/// For the linear terms, a position's target is this much the next position's target.
const TARGET_DECAY: f64 = 0.88;
/// Under rules that are no kin to chess the first scores mean little, so this much more of it is the next one's.
const STRANGE_DECAY: f64 = 0.07;
/// Under such rules, each weight may be this many times further from where it starts.
const STRANGE_SPREAD: f64 = 1.5;
/// The weights of a player that has trained its network on the rules may move only this share as far.
const TRAINED_SPREAD: f64 = 0.4;
const EVIDENCE: f64 = 0.35;
const BOLDNESS: f64 = 1.06;
/// A shorter stage leaves the network as it is.
const FEWEST_FOR_NETWORK: u64 = 500;
/// Each later stage is as long as all before it.
const FIRST_STAGE_GAMES: u64 = 1000;

/// A course of self-play. Its result depends on these fields, the player and the rules, and not on the threads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lesson {
    /// How many games.
    pub games: u64,
    /// Lessons with different seeds give independent players.
    pub seed: u64,
    /// Whether it is one of the stages of a lesson, and so has none of its own.
    is_stage: bool,
}

/// What a lesson gives.
#[derive(Clone)]
#[non_exhaustive]
pub struct Taught {
    /// The player that has learned from it.
    pub player: Player,
    /// Half of a lesson's games start as those of a study do. This counts those of the last stage, by the quarters of
    /// the point that White got.
    pub results: [u64; 5],
}

impl Lesson {
    /// The nodes a move in its games.
    pub const NODES: u64 = NODES;

    /// A lesson of `games` games.
    pub fn new(games: u64, seed: u64) -> Self {
        Self { games, seed, is_stage: false }
    }

    /// The shorter lessons that it consists of. Taking them in turn gives the same player, so a long lesson can be
    /// saved as it goes. Any longer lesson with the same seed starts with the same ones, but for the last.
    pub fn stages(&self) -> impl Iterator<Item = Self> + use<> {
        let (mut random, mut seed) = (Xoshiro256PlusPlus::seed_from_u64(!self.seed), self.seed);
        let (Self { games: total, is_stage, .. }, mut done) = (*self, 0);
        std::iter::from_fn(move || {
            let (usual, left) = (done.max(FIRST_STAGE_GAMES), total - done);
            // A short last stage would forget more than it teaches.
            let games = if is_stage || left.saturating_sub(usual) < usual { left } else { usual };
            done += games;
            (games > 0).then(|| Self { games, seed: std::mem::replace(&mut seed, random.next_u64()), is_stage: true })
        })
    }

    /// Plays the games on rayon's threads and gives the player that has learned from them. `carry_on` is called
    /// before each game; once it gives `false`, the lesson ends with `None`.
    pub fn teach(&self, pupil: &Player, rules: &Rules, carry_on: impl Fn() -> bool + Sync) -> Option<Player> {
        self.teach_from(pupil, rules, None, carry_on).map(|taught| taught.player)
    }

    /// Like [`teach`](Self::teach), with games from `start` if there is one, which must be under `rules`.
    pub fn teach_from<'r>(
        &self,
        pupil: &Player,
        rules: &'r Rules,
        start: Option<&Position<'r>>,
        carry_on: impl Fn() -> bool + Sync,
    ) -> Option<Taught> {
        let (untaught, starts) = (Taught { player: pupil.clone(), results: [0; 5] }, Starts { rules, position: start });
        self.stages().try_fold(untaught, |taught, stage| stage.teach_stage(&taught.player, starts, &carry_on))
    }

    fn teach_stage(
        &self,
        pupil: &Player,
        starts: Starts<'_, '_>,
        carry_on: &(impl Fn() -> bool + Sync),
    ) -> Option<Taught> {
        let (rules, model) = (starts.rules, model(pupil, starts.rules));
        let (mut random, mut fit) = (Xoshiro256PlusPlus::seed_from_u64(self.seed), Fit::new(model));
        let (mut player, mut results) = (pupil.clone(), [0; 5]);
        let trains_network = self.games >= FEWEST_FOR_NETWORK && !is_guessing(pupil, rules);
        let mut coach = trains_network.then(|| Coach::new(&mut player, starts, self.games));
        let decay = TARGET_DECAY + STRANGE_DECAY * strangeness(rules);
        for games in shares(self.games, ROUNDS.max(self.games.div_ceil(ROUND_GAMES))) {
            let seeds: Vec<u64> = (0..games).map(|_| random.next_u64()).collect();
            let play = |seed| carry_on().then(|| Practice::play(&player, starts, seed));
            let games = seeds.into_par_iter().map(play).collect::<Option<Vec<_>>>()?;
            games.iter().filter_map(|game| game.result).for_each(|quarters| results[usize::from(quarters)] += 1);

            // The fit is of changes to the pupil's terms, beside the network as it is now.
            player.learned = pupil.learned.clone();
            let observe = |game: &Practice| {
                let mut judge = Judge::new(&player, rules);
                game.examples(starts, decay, |position, target| model.observe(&mut judge, position, target))
            };
            let observed = games.par_iter().step_by(self.games.div_ceil(FITTED_GAMES) as usize).flat_map_iter(observe);
            observed.collect::<Vec<_>>().iter().for_each(|observation| fit.add(observation));
            let changes = fit.step(if self.games > FITTED_GAMES { 1.0 } else { KEPT });
            player.learned = [0, 1].map(|color| pupil.learned[color].plus(&changes[color]));
            if let Some(coach) = &mut coach {
                coach.review(&mut player, games, &mut random);
            }
        }
        if let Some(coach) = coach {
            coach.conclude(&mut player, &mut random);
        }
        Some(Taught { player, results })
    }
}

fn model(pupil: &Player, rules: &Rules) -> Model {
    let is_trained = pupil.refined.as_ref().is_some_and(|refined| refined.draft.shape == Shape::of(rules));
    Model {
        is_symmetric: is_symmetric(pupil, rules),
        is_narrow: rules.is_narrow(),
        evidence: EVIDENCE,
        boldness: BOLDNESS,
        doubt: (1.0 + STRANGE_SPREAD * strangeness(rules)) * if is_trained { TRAINED_SPREAD } else { 1.0 },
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

/// Whether the linear weights are still first guesses that may be far off. A network that learned from their scores would
/// hold them back.
fn is_guessing(pupil: &Player, rules: &Rules) -> bool {
    (strangeness(rules) > 0.0 || !rules.is_narrow()) && pupil.learned == Player::default().learned
}

fn is_symmetric(player: &Player, rules: &Rules) -> bool {
    rules.set().side(Color::White) == rules.set().side(Color::Black) && player.learned[0] == player.learned[1]
}
