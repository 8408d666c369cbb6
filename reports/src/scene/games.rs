//! The example games that the page has room for.

use rulesmith_rules::{GameRecord, pgn};
use serde::Serialize;

use super::{Line, Link};
use crate::charts::slug;
use crate::shorten;
use crate::study::{Sample, Study};
use crate::summary::{SampleSummary, Summary, group_by};
use crate::tally::{Criterion, Tally};
use crate::words::Labels;

/// For all games in the page.
const MOST_BYTES: usize = 2_400_000;
/// No ply takes less.
const PLY_BYTES: usize = 120;

/// In the order of the list.
pub(crate) struct ExampleGames(pub Vec<ExampleGame>);

#[derive(Serialize)]
pub(crate) struct ExampleGame {
    /// Its address in the page, and the stem of its file.
    pub id: String,
    /// The rule set, or the two of a match.
    #[serde(skip)]
    pub group: String,
    /// Why it was picked.
    #[serde(skip)]
    pub title: String,
    /// The place of its sample in the study, and its number.
    #[serde(skip)]
    source: (usize, u64),
    #[serde(flatten)]
    line: Line,
    pgn: String,
}

impl ExampleGames {
    /// The picked games of every sample. Special moves are given room first.
    pub fn new(study: &Study, summary: &Summary, tally: &Tally, labels: &Labels) -> Self {
        let mut picks = Vec::new();
        for (index, sample) in study.samples.iter().enumerate() {
            let is_everyday = |criterion: &Criterion| matches!(criterion, Criterion::Earliest(tag) if sample.everyday_tags.contains(tag));
            let own = tally.sample(&sample.id).picks.iter().filter(|(criterion, _)| !is_everyday(criterion));
            picks.extend(group_by(own, |(_, record)| record.number).into_iter().map(|same| (index, same)));
        }
        picks.sort_by_key(|(_, same)| same[0].0);

        let (mut games, mut room) = (Vec::<ExampleGame>::new(), MOST_BYTES);
        for (index, same) in picks {
            let (sample, record) = (&study.samples[index], same[0].1);
            let fits = PLY_BYTES * record.moves.len() <= room;
            let Some(mut game) = fits.then(|| ExampleGame::new(sample, record, index)).flatten() else { continue };
            let reasons = Vec::from_iter(same.iter().map(|(criterion, _)| reason(sample, criterion)));
            game.name(&summary.samples[index], labels, &reasons);
            // Names may differ only in what a slug drops.
            while games.iter().any(|other| other.id == game.id) {
                game.id += &format!("-{index}");
            }
            let bytes = serde_json::to_string(&game).expect("its keys are text").len() + game.title.len();
            if let Some(left) = room.checked_sub(bytes) {
                room = left;
                games.push(game);
            }
        }
        games.sort_by_key(|game| (summary.is_baseline(&summary.samples[game.source.0]), game.source.0));
        Self(games)
    }

    /// The link to a game of the sample at this place in the study, after so many plies, if the page has that game.
    pub fn link(&self, sample: usize, record: &GameRecord, plies: usize) -> Option<Link> {
        let game = self.0.iter().find(|game| game.source == (sample, record.number))?;
        Some(Link { text: format!("See it in game {}", record.number), target: format!("{}/{plies}", game.id) })
    }

    /// The link to the first game of the sample at this place.
    pub fn link_to_first(&self, sample: usize) -> Option<Link> {
        let game = self.0.iter().find(|game| game.source.0 == sample)?;
        Some(Link { text: "Its games".into(), target: game.id.clone() })
    }
}

impl ExampleGame {
    fn new(sample: &Sample, record: &GameRecord, index: usize) -> Option<Self> {
        let game = record.replay(&sample.rules).ok()?;
        let mut line = Line::new(&game, &record.scores, &sample.everyday_tags);
        line.outcome = format!("{} by {}", record.outcome.result, record.reason_name());

        let mut set = sample.rules.set().clone();
        set.name = shorten::name(&set.name);
        let (round, rule_tags) = (record.number.to_string(), pgn::rule_tags(&set));
        let [white, black] = sample.sets.each_ref().map(|set| shorten::name(&set.name));
        let mut tags = vec![("Event", "rulesmith"), ("Round", &round), ("White", &white), ("Black", &black)];
        tags.extend(rule_tags.iter().map(|(name, value)| (*name, value.as_str())));
        let pgn = pgn::write(&game, &tags, &record.scores, Some(record.outcome.result));
        let [id, group, title] = Default::default();
        Some(Self { id, group, title, source: (index, record.number), line, pgn })
    }

    fn name(&mut self, sample: &SampleSummary, labels: &Labels, reasons: &[String]) {
        let (label, number) = (labels.sample(sample), self.source.1);
        self.group = labels.rule_sets(sample);
        let setting = label.strip_prefix(&self.group).unwrap_or(&label).trim_start_matches([',', ' ']);
        let setting = if setting.is_empty() { String::new() } else { format!(" ({setting})") };
        self.title = format!("Game {number}{setting}: {}", reasons.join("; "));
        self.id = format!("{}-game-{number}", slug(&label).trim_end_matches('-')).trim_start_matches('-').into();
    }
}

fn reason(sample: &Sample, criterion: &Criterion) -> String {
    match criterion {
        Criterion::Earliest(tag) => format!("the earliest {} move", sample.rules.tag_name(*tag)),
        Criterion::ShortestEndedBy(reason) => format!("the shortest to end by {reason}"),
        Criterion::First => "the first, as good as a random one".into(),
        Criterion::ShortestWin => "the shortest win".into(),
        Criterion::BiggestComeback => "the biggest comeback".into(),
    }
}
