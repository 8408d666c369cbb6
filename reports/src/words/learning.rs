//! How far the players have learned their rules, and what follows for the answers.

use super::Writer;
use super::warnings::briefly_listed;
use crate::charts::{Chart, Lines, NEUTRAL, PALETTE};
use crate::document::{Answer, Block, Section, Table};
use crate::shorten;
use crate::stats::Estimate;
use crate::summary::{LearningSummary, SampleSummary, StageSummary, group_by};
use crate::unit::{Unit, count};

/// The page's size allows so many curves.
const MOST_CURVES: usize = 6;

impl<'a> Writer<'a> {
    pub(super) fn learning(&self) -> Option<Section> {
        let mut learners = self.learners();
        let rows = Vec::from_iter(learners.iter().map(|(name, learning)| {
            vec![name.clone().into(), count(learning.games).into(), if learning.settled { "yes" } else { "no" }.into()]
        }));
        learners.retain(|(_, learning)| !learning.stages.is_empty());
        learners.first()?;
        // Those that a reader has to doubt come first.
        learners.sort_by_key(|(_, learning)| learning.settled);
        let curves =
            (1..).zip(&learners).take(MOST_CURVES).map(|(number, (name, learning))| curve(number, name, learning));
        let blocks = vec![
            Block::text(
                "The player learns each rule set in stages of quick games against itself. It has settled once White's \
                 score and the draw rate in those games have stopped moving, and a stage makes it no clearly stronger \
                 or, after long learning, only a little.",
            ),
            Block::Table(Table::new("Learning", &["Rules", "Games of learning", "Settled"], rows)),
            Block::Charts(curves.collect()),
        ];
        Section::of_figures("Learning", blocks)
    }

    /// One sentence for all the players that may have more to learn.
    pub fn unsettled_players(&self) -> Option<String> {
        let mut learners = self.learners();
        learners.retain(|(_, learning)| !learning.settled);
        let remedy = remedy(learners.iter().map(|&(_, learning)| learning).max_by_key(|learning| learning.games)?);
        let names = briefly_listed(learners.into_iter().map(|(name, _)| name).collect());
        Some(format!(
            "The player may not have learned {names}, so the figures may describe the player and not the game.{remedy}"
        ))
    }

    /// Each rule set or pair of them that our own player has learned, by name. The strengths share their players.
    fn learners(&self) -> Vec<(String, &'a LearningSummary)> {
        let learned = self.summary.ordinary().filter_map(|sample| Some((sample, sample.learning.as_ref()?)));
        let named = |(sample, learning): (&SampleSummary, _)| {
            let [white, black] = [&sample.white, &sample.black].map(|name| self.labels.name(name));
            (if white == black { white } else { format!("{white} against {black}") }, learning)
        };
        let groups =
            group_by(learned, |(sample, learning)| (&sample.white, &sample.black, learning.games, learning.settled));
        groups.into_iter().map(|group| named(group[0])).collect()
    }
}

/// Has each of the `answers` say so if one of the `samples` that they rest on is unsettled.
pub(super) fn qualify<'a>(answers: impl IntoIterator<Item = &'a mut Answer>, samples: &[&SampleSummary]) {
    if samples.iter().any(|sample| sample.unsettled_learning().is_some()) {
        answers.into_iter().for_each(|answer| answer.detail += " This is unsettled: more learning may change it.");
    }
}

/// A sentence after a space, or nothing.
pub(super) fn remedy(learning: &LearningSummary) -> String {
    let command = learning.command.as_deref().map(shorten::sentence);
    command.map(|command| format!(" To let it learn for longer, run `{command}`.")).unwrap_or_default()
}

fn curve(number: usize, name: &str, LearningSummary { stages, settled, .. }: &LearningSummary) -> Chart {
    let line = |name: &str, color, figure: fn(&StageSummary) -> Option<Estimate>| {
        (name.to_owned(), color, stages.iter().map(figure).collect())
    };
    let plot = Lines {
        across: "Games of learning".into(),
        settings: stages.iter().map(|stage| count(stage.games)).collect(),
        series: vec![
            line("Score against its earlier self", PALETTE[0], |stage| stage.score),
            line("White's score", PALETTE[1], |stage| stage.white_score),
            line("Draws", NEUTRAL, |stage| stage.draw_rate),
        ],
        unit: Unit::PERCENT,
    };
    let state = if *settled { "It has settled." } else { "It has not settled." };
    let note = format!("{state} At 50% against its earlier self, a stage has gained nothing. Bars are 95% intervals.");
    Chart::new(&format!("learning {number}"), &format!("Learning curve: {name}"), &note, &plot)
}
