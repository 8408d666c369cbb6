//! Two quick matches that show whether a player has plainly not learned a rule set.
#![allow(deprecated, reason = "this is the deprecated type itself")]

use rayon::prelude::*;
use rulesmith_rules::{Color, Rules};

use super::{Lesson, NODES};
use crate::play::{self, Opening, Seat};
use crate::player::Player;

const FURTHER_GAMES: u64 = 200;
const LESSON_PAIRS: u64 = 60;
/// A player that gains nothing from the further lesson scores this much about one time in 300.
const STILL_IMPROVING: f64 = 0.62;
const SEARCH_FACTOR: u64 = 4;
const SEARCH_PAIRS: u64 = 30;
/// The deeper search scores over 80% in chess, which is many standard errors from this.
const SEARCH_IS_IDLE: f64 = 0.58;
/// A colour that scores this much whoever plays it is favoured by the rules, and then search has nothing to decide.
const FOREGONE: f64 = 0.9;
/// If so many games last no more plies than this on average, a checkup takes a few seconds of one core.
const TRIAL_GAMES: u64 = 8;
const SHORT_GAME_PLIES: usize = 80;

/// How a player fared against two that should not be much better, and should be.
#[deprecated(note = "it sees only fast progress; compare the players and the results of a lesson's stages")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Checkup {
    /// What the same player scores against it after one more lesson, as White and as Black.
    further_lesson: [f64; Color::NUM],
    /// Likewise with more nodes.
    deeper_search: [f64; Color::NUM],
}

impl Checkup {
    /// The games that it plays in all.
    pub const GAMES: u64 = FURTHER_GAMES + 2 * (LESSON_PAIRS + SEARCH_PAIRS);

    /// Whether it would cost no more than `learning` games of a lesson and `games` games at `nodes` a move, or else
    /// only a few seconds. A few games are played to find that out.
    pub fn is_affordable(player: &Player, rules: &Rules, learning: u64, games: u64, nodes: u64) -> bool {
        // The length of a game multiplies both sides of this comparison alike.
        let own_cost = (FURTHER_GAMES + 2 * LESSON_PAIRS + (1 + SEARCH_FACTOR) * SEARCH_PAIRS) * NODES;
        let budget = learning.saturating_mul(NODES).saturating_add(games.saturating_mul(nodes));
        own_cost <= budget || has_short_games(player, rules)
    }

    /// Examines `player` on rayon's threads, with a result that does not depend on them. `carry_on` is as for
    /// [`Lesson::teach`].
    pub fn of(player: &Player, rules: &Rules, carry_on: impl Fn() -> bool + Sync) -> Option<Self> {
        let taught = Lesson::new(FURTHER_GAMES, u64::MAX).teach(player, rules, &carry_on)?;
        let scores = |challenger: &Player, nodes: u64, pairs: u64| {
            let quarters = |side: Color, pair: u64| {
                let seat = |color| {
                    if color == side { Seat::new(challenger, rules, nodes) } else { Seat::new(player, rules, NODES) }
                };
                let Ok((.., outcome)) =
                    play::play(rules.start_numbered(pair as u32), &mut Color::ALL.map(seat), Opening::new(pair));
                u32::from(outcome.result.quarters(side))
            };
            let score = |side| {
                let total: Option<u32> =
                    (0..pairs).into_par_iter().map(|pair| carry_on().then(|| quarters(side, pair))).sum();
                Some(f64::from(total?) / (4 * pairs) as f64)
            };
            Some([score(Color::White)?, score(Color::Black)?])
        };
        Some(Self {
            further_lesson: scores(&taught, NODES, LESSON_PAIRS)?,
            deeper_search: scores(player, SEARCH_FACTOR * NODES, SEARCH_PAIRS)?,
        })
    }

    /// A clause for each sign that the player has not learned the rules.
    pub fn symptoms(&self) -> Vec<String> {
        let [lesson, search] = [self.further_lesson, self.deeper_search].map(|[white, black]| (white + black) / 2.0);
        let is_foregone = (self.deeper_search[0] - self.deeper_search[1]).abs() >= 2.0 * FOREGONE - 1.0;
        let improving = format!(
            "it is still improving fast (after {FURTHER_GAMES} more games of learning, it scores {:.0}% in {} games \
             against its earlier self)",
            100.0 * lesson,
            2 * LESSON_PAIRS
        );
        let idle = format!(
            "more search does not clearly win (with {SEARCH_FACTOR} times the nodes, it scores {:.0}% in {} games \
             against itself)",
            100.0 * search,
            2 * SEARCH_PAIRS
        );
        let signs = [(lesson >= STILL_IMPROVING, improving), (search <= SEARCH_IS_IDLE && !is_foregone, idle)];
        signs.into_iter().filter_map(|(shows, symptom)| shows.then_some(symptom)).collect()
    }
}

fn has_short_games(player: &Player, rules: &Rules) -> bool {
    let spend = |plies_left: usize, number: u64| {
        let mut seats = Color::ALL.map(|_| Seat::new(player, rules, NODES));
        let Ok((game, ..)) = play::play(rules.start_numbered(number as u32), &mut seats, Opening::new(number));
        plies_left.checked_sub(game.moves().len())
    };
    (0..TRIAL_GAMES).try_fold(TRIAL_GAMES as usize * SHORT_GAME_PLIES, spend).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_player_is_not_blamed_for_a_game_that_one_colour_always_wins() {
        let symptoms = |further_lesson, deeper_search| Checkup { further_lesson, deeper_search }.symptoms();
        assert!(symptoms([0.5, 0.5], [0.9, 0.8]).is_empty() && symptoms([1.0, 0.0], [1.0, 0.1]).is_empty());
        assert!(symptoms([0.8, 0.6], [0.9, 0.8])[0].contains("it scores 70% in 120 games"));
        assert!(symptoms([0.5, 0.5], [0.6, 0.4])[0].contains("it scores 50% in 60 games"));
    }
}
