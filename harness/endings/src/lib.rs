//! Small endings, solved exactly: rules and some material go in, and who wins how soon comes out.
//!
//! A [`Solver`] works back from the finished games through every position of a [`Material`], and of all that play can
//! turn it into. It knows no rule of any game: the moves and the outcomes are the rule set's own. [`three_pieces`] gives
//! the answers that a report shows.
//!
//! ```
//! use rulesmith_endings::{Material, Solver, Verdict};
//! use rulesmith_rules::{Color, RuleSet, Rules};
//!
//! let rules = Rules::new(&RuleSet::load("chess")?)?;
//! let ending = Solver::new(&rules).solve(&Material::parse(&rules, "KRvK")?, Color::White)?;
//! assert_eq!(ending.verdict, Verdict::Win);
//! assert_eq!(ending.longest.map(|win| win.turns), Some(16));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Each module imports only from those above it.
mod refusal;

mod answers;
mod history;

mod value;

mod facts;

mod class;

mod material;
mod symmetry;

mod index;
mod layouts;

mod solve;

mod solver;

mod census;
mod overview;

pub use answers::{Ending, Endings, Forecast, InChess, LeftOut, LongestWin, Verdict};
pub use material::Material;
pub use overview::{REPORT_BUDGET, three_pieces};
pub use refusal::Refusal;
pub use solve::Progress;
pub use solver::{DEFAULT_MEGABYTES, Solver};
