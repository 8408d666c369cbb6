//! What a report says, in a form that the page, the Markdown and the terminal each set in their own way.
//!
//! All text here is plain. Each of those escapes it, so a name from a rule file can never become markup.

use crate::charts::Chart;
use crate::movement::{MoveDiagram, Sign};
use crate::stats::Estimate;
use crate::unit::Unit;

pub(crate) struct Document {
    pub title: String,
    /// A line on how much was played.
    pub lead: String,
    pub warnings: Vec<String>,
    /// The first screen.
    pub findings: Vec<Finding>,
    /// The figures.
    pub evidence: Vec<Section>,
    /// The rules, the method and the limits.
    pub background: Vec<Section>,
}

/// The answers about one rule set or match.
pub(crate) struct Finding {
    pub subject: String,
    pub about: String,
    pub answers: Vec<Answer>,
}

pub(crate) struct Answer {
    pub question: &'static str,
    /// A few words.
    pub verdict: String,
    /// The figure behind them, and how sure it is.
    pub detail: String,
    /// Whether the verdict is a significant difference.
    pub is_finding: bool,
}

pub(crate) struct Section {
    pub title: &'static str,
    pub blocks: Vec<Block>,
    /// Subsections with their titles, which the page folds away.
    pub parts: Vec<(String, Vec<Block>)>,
}

pub(crate) enum Block {
    Text(String),
    List(Vec<String>),
    Code(String),
    Table(Table),
    Charts(Vec<Chart>),
    Moves(Moves),
}

/// Diagrams of how kinds move.
pub(crate) struct Moves {
    /// Each kind's title and diagrams, and each of those with its caption.
    pub kinds: Vec<(String, Vec<(String, MoveDiagram)>)>,
    /// What each sign in them means.
    pub legend: Vec<(Sign, &'static str)>,
}

/// The first column names the rows.
pub(crate) struct Table {
    pub caption: String,
    pub head: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

#[derive(Clone, Default)]
pub(crate) struct Cell {
    pub text: String,
    /// May be empty.
    pub interval: String,
}

impl Document {
    pub fn charts(&self) -> impl Iterator<Item = &Chart> {
        let parts = self.evidence.iter().flat_map(|section| &section.parts).flat_map(|(_, blocks)| blocks);
        let blocks = self.evidence.iter().flat_map(|section| &section.blocks).chain(parts);
        blocks.flat_map(|block| if let Block::Charts(charts) = block { &charts[..] } else { &[] })
    }

    pub fn move_diagrams(&self) -> impl Iterator<Item = &MoveDiagram> {
        let blocks = self.background.iter().flat_map(|section| &section.parts).flat_map(|(_, blocks)| blocks);
        let kinds = blocks.flat_map(|block| if let Block::Moves(moves) = block { &moves.kinds[..] } else { &[] });
        kinds.flat_map(|(_, diagrams)| diagrams).map(|(_, diagram)| diagram)
    }
}

impl Section {
    /// A section without its empty tables, lists and groups of charts. If only words remain, there is none.
    pub fn of_figures(title: &'static str, blocks: Vec<Block>) -> Option<Self> {
        let blocks = Block::present(blocks);
        let has_figures = blocks.iter().any(|block| !matches!(block, Block::Text(_)));
        has_figures.then_some(Self { title, blocks, parts: Vec::new() })
    }

    /// Its anchor in the page.
    pub fn id(&self) -> String {
        self.title.to_ascii_lowercase().replace(' ', "-")
    }
}

impl Block {
    pub fn text(text: impl Into<String>) -> Self {
        Self::Text(text.into())
    }

    pub fn charts(charts: impl IntoIterator<Item = Option<Chart>>) -> Self {
        Self::Charts(charts.into_iter().flatten().collect())
    }

    /// The blocks that have something in them.
    pub fn present(mut blocks: Vec<Self>) -> Vec<Self> {
        blocks.retain(|block| match block {
            Self::Text(text) | Self::Code(text) => !text.is_empty(),
            Self::List(items) => !items.is_empty(),
            Self::Table(table) => !table.rows.is_empty(),
            Self::Charts(charts) => !charts.is_empty(),
            Self::Moves(moves) => !moves.kinds.is_empty(),
        });
        blocks
    }
}

impl Table {
    /// A table without the columns that no row has a figure for.
    pub fn new(caption: &str, head: &[&str], rows: impl IntoIterator<Item = Vec<Cell>>) -> Self {
        let mut rows: Vec<Vec<Cell>> = rows.into_iter().collect();
        let mut head: Vec<String> = head.iter().map(|&title| title.into()).collect();
        for column in (1..head.len()).rev() {
            if rows.iter().all(|row| row[column].text.is_empty()) {
                head.remove(column);
                rows.iter_mut().for_each(|row| drop(row.remove(column)));
            }
        }
        rows.retain(|row| row.len() > 1);
        Self { caption: caption.into(), head, rows }
    }
}

impl Cell {
    pub fn estimate(unit: Unit, estimate: impl Into<Option<Estimate>>) -> Self {
        let cell = |estimate| Self { text: unit.value(estimate), interval: unit.interval(estimate) };
        estimate.into().map(cell).unwrap_or_default()
    }

    /// Marks a significant figure.
    pub fn starred(mut self, significant: bool) -> Self {
        self.text.extend(significant.then_some('*'));
        self
    }

    /// The text and the interval on one line.
    pub fn line(&self) -> String {
        if self.interval.is_empty() { self.text.clone() } else { format!("{} ({})", self.text, self.interval) }
    }
}

impl<T: Into<String>> From<T> for Cell {
    fn from(text: T) -> Self {
        Self { text: text.into(), interval: String::new() }
    }
}
