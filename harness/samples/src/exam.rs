//! The match that shows whether a stage of learning has made a player stronger.

use rayon::prelude::*;
use rulesmith_engine::{Lesson, Opening, Player, Seat, play_game};
use rulesmith_rules::{Color, Position, Reason, Rules};

use crate::settling;

/// Pairs of games are played in so many rounds of this size.
const ROUNDS: u64 = 3;
const PAIRS: u64 = 100;
/// With this score after a round, the others could hardly show that the gain is small.
const PLAIN_GAIN: f64 = 0.66;

pub const MOST_GAMES: u64 = 2 * ROUNDS * PAIRS;

pub struct Exam<'a> {
    pub newer: &'a Player,
    pub older: &'a Player,
    pub rules: &'a Rules,
    /// In the place of the rules' own starts.
    pub start: Option<&'a Position<'a>>,
    pub seed: u64,
}

impl Exam<'_> {
    /// The games by the newer player's quarter points. `carry_on` is as for [`Lesson::teach`].
    pub fn hold(&self, carry_on: impl Fn() -> bool + Sync) -> Option<[u64; 5]> {
        let mut counts = [0; 5];
        for round in 0..ROUNDS {
            let games = (round * PAIRS..(round + 1) * PAIRS)
                .into_par_iter()
                .flat_map_iter(|pair| Color::ALL.map(|side| (pair, side)));
            let quarters: Option<Vec<_>> =
                games.map(|(pair, side)| carry_on().then(|| self.play(pair, side))).collect();
            quarters?.into_iter().flatten().for_each(|quarters| counts[usize::from(quarters)] += 1);
            if settling::score(counts) >= PLAIN_GAIN {
                break;
            }
        }
        Some(counts)
    }

    /// The quarter points of the newer player as `side`, unless the game is a fault of its rules.
    fn play(&self, pair: u64, side: Color) -> Option<u8> {
        let seed = self.seed.wrapping_add(pair);
        let start = self.start.cloned().unwrap_or_else(|| self.rules.start_numbered(seed as u32));
        let mut seats = Color::ALL
            .map(|color| Seat::new(if color == side { self.newer } else { self.older }, self.rules, Lesson::NODES));
        let Ok(game) = play_game(start, &mut seats, Opening::new(seed));
        (game.outcome.reason != Reason::TooManyChoices).then(|| game.outcome.result.quarters(side))
    }
}
