//! Measuring: games go in one at a time, and counts of bounded size come out.

mod beside_chess;
mod ledger;
mod material;
mod paired;
mod picks;
mod sample;
mod swings;
mod trace;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rulesmith_rules::{GameRecord, RecordError};

pub(crate) use ledger::Figure;
pub(crate) use material::{Material, has_unequal_armies, valued_kinds};
pub(crate) use paired::Paired;
pub(crate) use picks::Criterion;
pub(crate) use sample::{BIN_PLIES, BINS, SampleTally};
pub(crate) use swings::ScorePath;
pub(crate) use trace::OPENING_PLIES;

use crate::stats::{Mean, Merge, Obstacle, SprtState, growth_until};
use crate::study::{Pairing, Sample};

/// What the games of a study add up to.
///
/// Tallies merge, and the result is the same for any order or split of the games, so they can be folded on many
/// threads. Memory is bounded for each sample, but for one byte a game in matches.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    samples: BTreeMap<String, SampleTally>,
}

/// How far games are from a wanted precision.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outlook {
    /// The score and the draw rate are both precise enough.
    Reached,
    /// They should be after about this many games in all.
    Needs(u64),
    /// More games will not get there.
    Unreachable(Obstacle),
}

impl Tally {
    /// Replays and counts one of `sample`'s games. A game that is not legal is refused, and changes nothing.
    pub fn add(&mut self, sample: &Sample, game: &GameRecord) -> Result<(), RecordError> {
        let trace = trace::Trace::of(sample, game)?;
        self.samples.entry(sample.id.clone()).or_default().add(sample.experiment, game, trace);
        Ok(())
    }

    /// Adds the games of another tally.
    pub fn merge(&mut self, other: Self) {
        self.samples.absorb(other.samples);
    }

    /// Whether a sample's score and draw rate are each known within `precision`, a fraction.
    pub fn outlook(&self, sample: &Sample, precision: f64) -> Outlook {
        let tally = self.sample(&sample.id);
        outlook(tally.games(), [tally.score(), tally.rate(&Figure::Drawn)], precision)
    }

    /// The same for a match, whose games are those of both samples.
    pub fn match_outlook(&self, pairing: &Pairing, precision: f64) -> Outlook {
        let paired = self.paired(pairing);
        outlook(2 * paired.pairs.moments().count, [paired.score, paired.draw_rate], precision)
    }

    /// Where a match's sequential test stands, if it has one.
    pub fn sprt(&self, pairing: &Pairing) -> Option<SprtState> {
        pairing.sprt.map(|test| self.paired(pairing).sprt(test))
    }

    /// Why more games will not end a match's sequential test, if it has one and that has become clear.
    pub fn sprt_obstacle(&self, pairing: &Pairing) -> Option<Obstacle> {
        self.paired(pairing).sprt_obstacle(pairing.sprt?)
    }

    pub(crate) fn sample(&self, id: &str) -> &SampleTally {
        static EMPTY: LazyLock<SampleTally> = LazyLock::new(SampleTally::default);
        self.samples.get(id).unwrap_or(&EMPTY)
    }

    pub(crate) fn paired(&self, pairing: &Pairing) -> Paired {
        Paired::new(self.sample(&pairing.samples[0]), self.sample(&pairing.samples[1]))
    }
}

fn outlook(games: u64, means: [Option<Mean>; 2], precision: f64) -> Outlook {
    let mut most: f64 = 1.0;
    for mean in means {
        let Some(mean) = mean else {
            // Before any game, plan for the widest case: a rate of one half, whose margin is about 1 / sqrt(games).
            return Outlook::Needs(precision.powi(-2).ceil() as u64);
        };
        match growth_until(|growth| mean.grown(growth).estimate().margin() <= precision) {
            Some(growth) => most = most.max(growth),
            None => return Outlook::Unreachable(mean.dependence.obstacle()),
        }
    }
    if most > 1.0 { Outlook::Needs((games as f64 * most).ceil() as u64) } else { Outlook::Reached }
}
