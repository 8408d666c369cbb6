//! Names for samples and entrants, no longer than is needed to tell them apart.

use std::collections::BTreeSet;

use super::start_names::start_names;
use crate::shorten;
use crate::study::Experiment;
use crate::summary::{Entrant, Match, SampleSummary, Summary};
use crate::unit::count;

pub(crate) struct Labels {
    /// The engine that goes without saying: one that plays both colours of a sample, and ours before any other.
    usual_player: Option<String>,
    /// The strength that goes without saying, if self-play and matches have only one.
    only_strength: Option<u64>,
    /// The ids of the second samples of pairings.
    second_halves: BTreeSet<String>,
    /// The FENs of a sweep over `start`, each with a short name.
    starts: Vec<(String, String)>,
}

impl Labels {
    pub(super) fn new(summary: &Summary) -> Self {
        let main = summary.samples.iter().filter(|sample| sample.experiment != Experiment::Skill);
        let strengths = strengths(main.flat_map(|sample| sample.nodes).flatten());
        let own = summary.samples.iter().find(|sample| !sample.outside_engine);
        let usual = own.or_else(|| summary.samples.iter().find(|sample| sample.players[0] == sample.players[1]));
        Self {
            usual_player: usual.map(|sample| sample.players[0].clone()),
            only_strength: (strengths.len() == 1).then(|| strengths[0]),
            second_halves: summary.matches.iter().map(|pairing| pairing.samples[1].clone()).collect(),
            starts: start_names(summary),
        }
    }

    /// What a rule set is called.
    pub fn name(&self, rules: &str) -> String {
        shorten::name(&self.with_short_starts(rules))
    }

    /// A text with rule sets' names in it.
    pub(super) fn with_short_starts(&self, text: &str) -> String {
        let shorten = |text: String, (fen, name): &(String, String)| {
            text.replace(&format!("+start={fen}"), &format!(" ({name})"))
        };
        self.starts.iter().fold(text.into(), shorten)
    }

    /// What a value of a sweep's key is called.
    pub(super) fn value(&self, value: &str) -> String {
        self.starts.iter().find(|(fen, _)| fen == value).map_or(value, |(_, name)| name).into()
    }

    /// The rule set of a sample, or its two in the same order whichever has White.
    pub fn rule_sets(&self, sample: &SampleSummary) -> String {
        let mut names = [&sample.white, &sample.black].map(|rules| self.name(rules));
        if self.second_halves.contains(&sample.id) {
            names.reverse();
        }
        if names[0] == names[1] { names[0].clone() } else { names.join(" against ") }
    }

    pub fn sample(&self, sample: &SampleSummary) -> String {
        let [white, black] = [0, 1].map(|side| self.entrant(&sample.entrant(side)));
        let is_second = self.second_halves.contains(&sample.id);
        let lesser_side = if is_second { "White" } else { "Black" };
        match sample.experiment {
            Experiment::PawnOdds => format!("{white}, {lesser_side} a pawn down"),
            Experiment::Knowledge => format!("{white}, {lesser_side} ignoring the rule"),
            Experiment::TaggedMove if is_second => {
                format!("{white}, declining the {}", tagged_move(sample.tag.as_deref()))
            }
            Experiment::TaggedMove => format!("{white}, after the {}", tagged_move(sample.tag.as_deref())),
            _ if white != black => format!("{white} (White) against {black}"),
            _ if is_second => format!("{white}, colours swapped"),
            _ => white,
        }
    }

    /// A rule set and its player, at whatever strength.
    pub(super) fn ladder(&self, sample: &SampleSummary) -> String {
        let [white, black] = [0, 1].map(|side| self.entrant(&Entrant { nodes: None, ..sample.entrant(side) }));
        if white == black { white } else { format!("{white} against {black}") }
    }

    pub(super) fn entrant(&self, entrant: &Entrant) -> String {
        let mut label = self.name(&entrant.rules);
        if self.usual_player.as_ref() != Some(&entrant.player) {
            label += &format!(" by {}", shorten::name(&entrant.player));
        }
        if let Some(nodes) = self.notable(entrant.nodes) {
            label += &format!(" at {} nodes", count(nodes));
        }
        label
    }

    /// A strength, unless it goes without saying.
    pub(super) fn notable(&self, nodes: Option<u64>) -> Option<u64> {
        nodes.filter(|_| nodes != self.only_strength)
    }

    pub(super) fn pairing(&self, pairing: &Match) -> String {
        let [first, second] = pairing.entrants.each_ref().map(|entrant| self.entrant(entrant));
        match pairing.experiment {
            Experiment::SelfPlay | Experiment::Match | Experiment::Skill => format!("{first} against {second}"),
            Experiment::PawnOdds => format!("a pawn more in {first}"),
            Experiment::Knowledge => format!("{first}: knowing the rule against ignoring it"),
            Experiment::TaggedMove => {
                format!("{first}: the {} against the best other", tagged_move(pairing.tag.as_deref()))
            }
        }
    }
}

pub(super) fn tagged_move(tag: Option<&str>) -> String {
    format!("{} move", tag.unwrap_or("special"))
}

/// Each node count once, from the lowest.
pub(super) fn strengths(nodes: impl IntoIterator<Item = u64>) -> Vec<u64> {
    nodes.into_iter().collect::<BTreeSet<_>>().into_iter().collect()
}

/// Such as `a, b and c`.
pub(crate) fn listed(items: &[String]) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => items.concat(),
    }
}

pub(super) fn listed_counts(numbers: &[u64]) -> String {
    listed(&numbers.iter().map(|&number| count(number)).collect::<Vec<_>>())
}
