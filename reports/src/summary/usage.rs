//! How one kind of special move was used.

use std::collections::BTreeMap;

use rulesmith_rules::{Rules, Tag};
use serde::Serialize;

use super::{estimate, histogram};
use crate::stats::{Estimate, Scale};
use crate::tally::{Figure, SampleTally};

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Usage {
    /// The share of games in which such a move was legal at least once.
    pub available: Option<Estimate>,
    /// The share of games in which one was made.
    pub played: Option<Estimate>,
    pub description: String,
    /// The ply at which it was first made, in the games in which it was.
    pub first_ply: Option<Estimate>,
    /// The score of the side that made it first. A correlation: that side may have been winning anyway.
    pub players_score: Option<Estimate>,
    /// All such moves, by the bin of their ply.
    pub ply_histogram: Vec<u64>,
    /// All such moves by their square, with Black's mirrored. A pass has none.
    pub squares: BTreeMap<String, u64>,
}

impl Usage {
    pub(super) fn new(rules: &Rules, tag: Tag, tally: &SampleTally) -> Self {
        Self {
            available: estimate(tally.rate(&Figure::Available(tag))),
            played: estimate(tally.rate(&Figure::Played(tag))),
            description: rules.tag_description(tag),
            first_ply: estimate(tally.mean(&Figure::Played(tag), Scale::COUNT)),
            players_score: estimate(tally.mean(&Figure::PlayersScore(tag), Scale::SCORE)),
            ply_histogram: histogram(counts_of(tag, &tally.tag_plies)),
            squares: counts_of(tag, &tally.tag_squares).map(|(square, count)| (square.to_string(), count)).collect(),
        }
    }
}

fn counts_of<K: Copy>(tag: Tag, counts: &BTreeMap<(Tag, K), u64>) -> impl Iterator<Item = (K, u64)> {
    counts.iter().filter(move |(key, _)| key.0 == tag).map(|(key, &count)| (key.1, count))
}
