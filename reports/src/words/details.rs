//! A closer look at each sample: its openings, its lengths, and when and where its special moves were made.

use rulesmith_rules::general::{File, Rank, Square};

use super::Writer;
use crate::charts::{Chart, Columns, Grid, Plot};
use crate::document::{Block, Cell, Section, Table};
use crate::summary::{SampleSummary, StartScore, Usage};
use crate::tally::{BIN_PLIES, BINS, OPENING_PLIES};
use crate::unit::{Unit, count, counted};

/// The page's size allows a closer look at so many samples.
const MOST_SAMPLES: usize = 24;

impl Writer<'_> {
    pub(super) fn details(&self) -> Option<Section> {
        let samples = self.charted();
        let mut blocks = Vec::new();
        if samples.len() > MOST_SAMPLES {
            blocks
                .push(Block::text(format!("The first {MOST_SAMPLES} are shown. summary.json has the figures of all.")));
        }
        let parts = (1..).zip(samples).take(MOST_SAMPLES).map(|(number, sample)| self.detail(number, sample));
        let parts: Vec<_> = parts.collect();
        (!parts.is_empty()).then(|| Section { parts, ..Section::new("A closer look", blocks) })
    }

    /// `number` keeps the charts' file names apart, whatever the rule sets are called.
    fn detail(&self, number: usize, sample: &SampleSummary) -> Section {
        let label = self.labels.sample(sample);
        let chart = |subject: &str, title: &str, note: &str, plot: &dyn Plot| {
            Chart::new(&format!("{number} {subject} {label}"), &format!("{title}: {label}"), note, plot)
        };
        let histogram = |counts, across| Columns { counts, bin_width: BIN_PLIES / 2, across };

        let mut note = format!("Shares of {}.", counted(sample.games, "game"));
        if sample.length_histogram.len() == BINS {
            note += " The last column takes all longer games.";
        }
        let mut charts = vec![chart("lengths", "Game lengths", &note, &histogram(&sample.length_histogram, "Moves"))];
        for (tag, usage) in sample.usage.iter().filter(|(_, usage)| !usage.ply_histogram.is_empty()) {
            let shares = format!("Shares of the {} played.", counted(usage.ply_histogram.iter().sum(), "such move"));
            let when = histogram(&usage.ply_histogram, "Move of the game");
            charts.push(chart(&format!("{tag} when"), &format!("When {tag} is played"), &shares, &when));
            if !usage.squares.is_empty() {
                let holes = holes_note(sample, usage);
                let (note, map) = (format!("{shares} Black's squares are mirrored.{holes}"), board(sample, usage));
                charts.push(chart(&format!("{tag} where"), &format!("Where {tag} is played"), &note, &map));
            }
        }

        let mut blocks = vec![Block::Text(variety(sample)), Block::Table(first_moves(sample)), Block::Charts(charts)];
        blocks.extend(starts(sample));
        Section::folded(&label, blocks)
    }
}

fn variety(sample: &SampleSummary) -> String {
    let about = if sample.distinct_exact { "" } else { "about " };
    format!(
        "Of {}, {about}{} distinct, with {about}{} in the first {} moves.",
        counted(sample.games, "game"),
        count(sample.distinct_games) + if sample.distinct_games == 1 { " is" } else { " are" },
        counted(sample.distinct_openings, "different opening"),
        OPENING_PLIES / 2,
    )
}

fn first_moves(sample: &SampleSummary) -> Table {
    let rows = sample.first_moves.iter().map(|first| {
        let [share, score] = [first.share, first.white_score].map(|share| Cell::estimate(Unit::PERCENT, share));
        vec![first.san.as_str().into(), count(first.games).into(), share, score]
    });
    Table::new("The commonest first moves", &["Move", "Games", "Share", "White's score"], rows)
}

/// Holes are not mirrored, so one of Black's squares may fall on one.
fn holes_note(sample: &SampleSummary, usage: &Usage) -> &'static str {
    if sample.holes.iter().any(|hole| usage.squares.contains_key(&hole.to_string())) {
        " A hole is crossed out, unless one of those falls on it."
    } else if sample.holes.is_empty() {
        ""
    } else {
        " A cross is a hole."
    }
}

fn board(sample: &SampleSummary, usage: &Usage) -> Grid {
    let total = usage.ply_histogram.iter().sum::<u64>() as f64;
    let cell = |file, rank| {
        let share = *usage.squares.get(&Square::new(file, rank).to_string())? as f64 / total;
        Some((share, if share <= 0.005 { "<1%".into() } else { format!("{:.0}%", 100.0 * share) }))
    };
    let (files, ranks) = (&File::ALL[..sample.size.files.into()], &Rank::ALL[..sample.size.ranks.into()]);
    let place = |hole: Square| (ranks.len() - 1 - hole.rank() as usize, hole.file() as usize);
    Grid {
        across: String::new(),
        columns: files.iter().map(File::to_string).collect(),
        rows: ranks.iter().rev().map(Rank::to_string).collect(),
        cells: ranks.iter().rev().map(|&rank| files.iter().map(|&file| cell(file, rank)).collect()).collect(),
        crossed: sample.holes.iter().map(place).collect(),
    }
}

fn starts(sample: &SampleSummary) -> Vec<Block> {
    let Some(starts) = &sample.starts else { return Vec::new() };
    let positions = count(starts.ranked as u64) + if starts.complete { "" } else { " randomly chosen" };
    if !starts.differ {
        return vec![Block::text(format!(
            "The scores of {positions} start positions differ by no more than chance, so none can be called the most \
             or least balanced. More games from each may show a difference."
        ))];
    }
    let table = |caption, scores: &[StartScore]| {
        let rows = scores.iter().map(|start| {
            let score = Cell::estimate(Unit::PERCENT, start.white_score).starred(start.significant);
            vec![
                start.fen.as_str().into(),
                count(start.games).into(),
                score,
                Unit::PERCENT.plain(start.adjusted_score).into(),
            ]
        });
        Block::Table(Table::new(caption, &["Position", "Games", "White's score", "Allowing for chance"], rows))
    };
    vec![
        Block::text(format!(
            "The scores of {positions} start positions differ by more than chance. They are ranked after taking out \
             the luck to be expected among so many; * marks a score that is significantly uneven."
        )),
        table("The most balanced start positions", &starts.most_balanced),
        table("The least balanced start positions", &starts.least_balanced),
    ]
}
