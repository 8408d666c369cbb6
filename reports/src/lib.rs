//! Games of chess variants go in; statistics, charts and pages come out.
//!
//! A [`Study`] says what was played. A [`Tally`] counts the games as they stream past, on any number of threads. A
//! [`Report`] turns the two into JSON, a table for the terminal, a self-contained page, Markdown and charts. Nothing
//! here touches a file, and nothing knows a particular variant.
//!
//! ```
//! use rulesmith_reports::{Experiment, Report, Sample, Study, Tally};
//! use rulesmith_rules::{Game, GameRecord, RuleSet, Rules};
//!
//! let rules = Rules::chess();
//! let mut game = Game::new(rules.start());
//! for san in ["f3", "e5", "g4", "Qh4#"] {
//!     game.play(game.position().parse_move(san)?);
//! }
//! let record = GameRecord::new(&game, game.outcome().unwrap());
//!
//! let chess = RuleSet::default();
//! let sample = Sample::new("fools".into(), Experiment::SelfPlay, &chess, &chess)?;
//! let mut tally = Tally::default();
//! tally.add(&sample, &record)?;
//!
//! let study = Study { samples: vec![sample], ..Study::default() };
//! let report = Report::new(&study, &tally);
//! assert!(report.table().contains("0.0% (0.0 to 83.3)"));
//! assert!(report.files().iter().any(|file| file.path == "report.html"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Inside, the work goes one way: `tally` measures, `summary` applies `stats`, `words` makes a `document` of
//! sentences, tables, `charts`, diagrams of `movement` and boards of `scene`, and `page`, `markdown` and
//! `terminal` set it.

pub mod balance;
mod charts;
mod document;
mod markdown;
mod movement;
mod page;
mod report;
mod scene;
mod shorten;
mod solved;
mod stats;
mod study;
mod summary;
mod tally;
mod terminal;
mod unit;
mod words;

#[doc(hidden)]
pub use page::parts;
pub use page::{differences_page, examples_page};
pub use report::{Report, ReportFile};
pub use solved::{ChessAnswer, Ending, EndingResults, Endings, LongestWin, Puzzle};
pub use stats::{Hypothesis, Obstacle, Sprt, SprtState};
pub use study::{Experiment, Learning, Pairing, Sample, Stage, Study, Variation};
pub use tally::{Outlook, Tally};

/// The notice of the font that is compiled in, for charts and pieces. It must go with every copy of a program that
/// uses this crate.
pub const FONT_LICENSE: &str = include_str!("../LICENSE-DEJAVU");
