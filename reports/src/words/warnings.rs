//! What a reader must know before trusting the figures.

use super::Writer;
use super::labels::listed;
use super::verdicts::forced_win;
use crate::shorten;
use crate::summary::{SampleSummary, group_by};
use crate::unit::{count, counted};

/// A warning names at most so many samples.
const MOST_NAMED: usize = 6;

impl Writer<'_> {
    pub fn warnings(&self) -> Vec<String> {
        let own = [
            self.warn("The start is a forced win", |sample| {
                sample.forced_win.as_ref().map(|win| format!(" ({})", forced_win(win).1))
            }),
            self.warn("Many games repeat, so the intervals are widened to match", |sample| {
                (10 * sample.distinct_games < 9 * sample.games)
                    .then(|| format!(" ({} distinct of {})", count(sample.distinct_games), count(sample.games)))
            }),
            self.warn("An outside engine played these games, so they may not be reproducible", |sample| {
                sample.outside_engine.then(String::new)
            }),
            self.warn("Games that a fault cut short are in no figure", |sample| {
                (sample.engine_faults > 0).then(|| format!(" ({})", counted(sample.engine_faults, "game")))
            }),
            self.warn("No games have been played yet", |sample| {
                (sample.games + sample.engine_faults + sample.starts_not_found == 0).then(String::new)
            }),
        ];
        self.summary
            .warnings
            .iter()
            .map(|warning| shorten::sentence(&self.labels.with_short_starts(warning)))
            .chain(own.into_iter().flatten())
            .collect()
    }

    /// One sentence for all the samples that `concern` has something to add about.
    fn warn(&self, problem: &str, concern: impl Fn(&SampleSummary) -> Option<String>) -> Option<String> {
        let concerned =
            self.summary.samples.iter().filter_map(|one| concern(one).map(|it| self.labels.sample(one) + &it));
        let named: Vec<String> = concerned.collect();
        (!named.is_empty()).then(|| format!("{problem}: {}.", briefly_listed(named)))
    }

    /// A sentence for each thing that rule sets lack of the game that people play.
    pub fn omissions(&self) -> Vec<String> {
        let sentence = |group: Vec<(&String, &String)>| {
            let names = briefly_listed(group.iter().map(|(name, _)| self.labels.name(name)).collect());
            format!("The rules of {names} leave out {}.", shorten::sentence(group[0].1))
        };
        group_by(&self.summary.leaves_out, |(_, omission)| omission).into_iter().map(sentence).collect()
    }
}

pub(super) fn briefly_listed(mut names: Vec<String>) -> String {
    if names.len() > MOST_NAMED {
        let others = names.split_off(MOST_NAMED - 1).len();
        names.push(format!("{others} others"));
    }
    listed(&names)
}
