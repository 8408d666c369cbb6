//! What a report says, in a form that the page, the Markdown and the terminal each set in their own way.
//!
//! All text here is plain. Each of those escapes it, so a name from a rule file can never become markup.

mod table;

pub(crate) use table::{Cell, Table};

use crate::charts::{Chart, slug};
use crate::movement::{MoveDiagram, Sign};
use crate::scene::{Captioned, Card, ExampleGame, Line, Link};

pub(crate) struct Document {
    pub title: String,
    /// A few lines on what was played or searched.
    pub lead: String,
    pub warnings: Vec<String>,
    pub sections: Vec<Section>,
}

pub(crate) struct Section {
    /// Its anchor in the page. May be empty.
    pub id: String,
    pub title: String,
    pub blocks: Vec<Block>,
    /// Subsections, which follow the blocks.
    pub parts: Vec<Self>,
    /// Whether the page shows only its title until it is asked for.
    pub is_folded: bool,
    /// Whether the page's list of contents has it, unless it is a subsection.
    pub is_in_contents: bool,
    pub is_only_in_page: bool,
}

pub(crate) enum Block {
    Text(String),
    /// Text that stands out.
    Summary(String),
    /// Text that may be skipped.
    Hint(String),
    List(Vec<String>),
    /// Findings, each with a heading.
    Points(Vec<(String, String)>),
    /// Words with their meanings.
    Terms(Vec<(String, String)>),
    Answers(Vec<Answer>),
    Links(Vec<Link>),
    Code(String),
    /// Text to be copied or saved.
    File {
        name: String,
        text: String,
    },
    Table(Table),
    /// A table, and for each row the anchor that its name leads to.
    Index(Table, Vec<String>),
    SideBySide(SideBySide),
    Charts(Vec<Chart>),
    /// Words and their picture, beside each other where there is room.
    Beside([Vec<Self>; 2]),
    Board(Captioned),
    Moves(Moves),
    Cards(Vec<Card>),
    Games(Vec<ExampleGame>),
    Puzzles(Vec<PuzzleCard>),
    Line(Line),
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

/// Diagrams of how kinds move.
#[derive(Clone, PartialEq)]
pub(crate) struct Moves {
    /// Each kind's title and diagrams, and each of those with its caption.
    pub kinds: Vec<(String, Vec<(String, MoveDiagram)>)>,
    /// What each sign in them means.
    pub legend: Vec<(Sign, &'static str)>,
}

pub(crate) struct PuzzleCard {
    pub task: String,
    pub fen: String,
    pub is_for_black: bool,
    /// The moves, and what to notice in them.
    pub solution: String,
    pub line: Line,
}

/// What two rule sets say.
pub(crate) struct SideBySide {
    pub names: [String; 2],
    /// Each with the key that it is about, which may be empty, and the sentences of both.
    pub rows: Vec<(String, [Vec<String>; 2])>,
}

impl Document {
    pub fn charts(&self) -> Vec<&Chart> {
        self.sections.iter().flat_map(Section::charts).collect()
    }
}

impl Section {
    /// One without its empty blocks, whose anchor comes from its title.
    pub fn new(title: &str, blocks: Vec<Block>) -> Self {
        let (id, title, blocks) = (slug(title), title.into(), Block::present(blocks));
        Self { id, title, blocks, parts: Vec::new(), is_folded: false, is_in_contents: true, is_only_in_page: false }
    }

    /// One that has no anchor.
    pub fn folded(title: &str, blocks: Vec<Block>) -> Self {
        Self { is_folded: true, ..Self::new(title, blocks).with_id("") }
    }

    /// If only words remain of the blocks, there is none.
    pub fn of_figures(title: &str, blocks: Vec<Block>) -> Option<Self> {
        Some(Self::new(title, blocks)).filter(|own| own.blocks.iter().any(|block| !matches!(block, Block::Text(_))))
    }

    pub fn with_id(self, id: &str) -> Self {
        Self { id: id.into(), ..self }
    }

    pub fn with_prefix(self, prefix: &str) -> Self {
        Self { id: format!("{prefix}{}", self.id), ..self }
    }

    pub fn link(&self) -> Link {
        Link { text: self.title.clone(), target: self.id.clone() }
    }

    fn charts(&self) -> Vec<&Chart> {
        self.blocks.iter().flat_map(Block::all_charts).chain(self.parts.iter().flat_map(Self::charts)).collect()
    }
}

impl Block {
    pub fn text(text: impl Into<String>) -> Self {
        Self::Text(text.into())
    }

    pub fn charts(charts: impl IntoIterator<Item = Option<Chart>>) -> Self {
        Self::Charts(charts.into_iter().flatten().collect())
    }

    pub fn beside(words: Vec<Self>, picture: Vec<Self>) -> Self {
        Self::Beside([words, picture].map(Self::present))
    }

    /// The blocks that have something in them.
    pub fn present(mut blocks: Vec<Self>) -> Vec<Self> {
        blocks.retain(|block| match block {
            Self::Text(text) | Self::Summary(text) | Self::Hint(text) | Self::Code(text) => !text.is_empty(),
            Self::List(items) => !items.is_empty(),
            Self::Answers(answers) => !answers.is_empty(),
            Self::Links(links) => !links.is_empty(),
            Self::Table(table) => !table.rows.is_empty(),
            Self::Charts(charts) => !charts.is_empty(),
            Self::Beside(columns) => columns.iter().any(|column| !column.is_empty()),
            Self::Cards(cards) => !cards.is_empty(),
            _ => true,
        });
        blocks
    }

    fn all_charts(&self) -> Vec<&Chart> {
        match self {
            Self::Charts(charts) => charts.iter().collect(),
            Self::Beside(columns) => columns.iter().flatten().flat_map(Self::all_charts).collect(),
            _ => Vec::new(),
        }
    }
}

impl Answer {
    /// One that is no significant difference.
    pub fn plain(question: &'static str, verdict: impl Into<String>, detail: String) -> Self {
        Self { question, verdict: verdict.into(), detail, is_finding: false }
    }
}

/// The pieces of a text, each with whether it stands between backticks.
pub(crate) fn spans(text: &str) -> Vec<(&str, bool)> {
    let are_paired = text.matches('`').count().is_multiple_of(2);
    if are_paired { text.split('`').zip([false, true].into_iter().cycle()).collect() } else { vec![(text, false)] }
}
