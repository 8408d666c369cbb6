//! Example games, picked by stated criteria and never by taste.

use std::collections::BTreeMap;

use rulesmith_rules::{GameRecord, Reason, Tag};

use super::swings::BEHIND;
use super::trace::Trace;
use crate::stats::{Merge, merge_entry};

/// Why a game is shown. Where the page has no room for all, earlier criteria come first.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Criterion {
    /// The tag is played sooner than in any other game.
    Earliest(Tag),
    /// The name of a way to end that chess does not have.
    ShortestEndedBy(String),
    /// The lowest number, which is as good as a random draw.
    First,
    ShortestWin,
    BiggestComeback,
}

/// The best game so far for each criterion.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Picks(BTreeMap<Criterion, Pick>);

#[derive(Clone, Debug, PartialEq)]
struct Pick {
    /// The smallest wins. The game's number and hash break ties, so that the order of the work does not.
    rank: (u64, u64, u64),
    record: GameRecord,
}

impl Picks {
    pub(super) fn consider(&mut self, record: &GameRecord, trace: &Trace) {
        let deficit = trace.swings.and_then(|swings| swings.winners_deficit).filter(|&deficit| deficit >= BEHIND);
        let entries = (trace.played.iter().map(|(&tag, uses)| (Criterion::Earliest(tag), uses[0].ply)))
            .chain(new_ending(record).map(|name| (Criterion::ShortestEndedBy(name.into()), record.moves.len() as u64)))
            .chain([(Criterion::First, 0)])
            .chain(record.outcome.result.winner().map(|_| (Criterion::ShortestWin, record.moves.len() as u64)))
            .chain(deficit.map(|deficit| (Criterion::BiggestComeback, u64::from(u16::MAX - deficit))));
        for (criterion, measure) in entries {
            let rank = (measure, record.number, trace.hash);
            if self.0.get(&criterion).is_none_or(|best| rank < best.rank) {
                merge_entry(&mut self.0, criterion, Pick { rank, record: record.clone() });
            }
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Criterion, &GameRecord)> {
        self.0.iter().map(|(criterion, pick)| (criterion, &pick.record))
    }
}

/// The name of the reason that a game ended for, unless a game of chess could end so.
fn new_ending(record: &GameRecord) -> Option<&str> {
    let is_new = match record.outcome.reason {
        Reason::Stalemate | Reason::Repetition => record.outcome.result.winner().is_some(),
        Reason::KingGoal | Reason::KingLost | Reason::Checks | Reason::Extinction | Reason::Equalled => true,
        Reason::BareKing | Reason::Sentence | Reason::PerpetualCheck => true,
        _ => false,
    };
    is_new.then(|| record.reason_name())
}

impl Merge for Pick {
    fn absorb(&mut self, other: Self) {
        if other.rank < self.rank {
            *self = other;
        }
    }
}

impl Merge for Picks {
    fn absorb(&mut self, other: Self) {
        self.0.absorb(other.0);
    }
}
