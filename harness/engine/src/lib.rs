//! The player: rules and a game go in, and a move with its score comes out.
//!
//! A [`Player`] is what is known about the worth of things: built-in weights, and whatever it has [learned](Lesson)
//! about one rule set. A [`Searcher`] uses that to choose moves by alpha-beta search. With a limit in nodes, its moves
//! depend on nothing but the player, the rules and the calls made so far, on any machine.
//!
//! ```
//! use rulesmith_engine::{Limits, Player, Searcher};
//! use rulesmith_rules::{Game, Position, RuleSet, Rules};
//!
//! let rules = Rules::new(&RuleSet::load("king-of-the-hill")?)?;
//! let game = Game::new(Position::from_fen(&rules, "7k/8/8/8/8/2K5/1r6/8 w - - 0 1")?);
//!
//! let mut searcher = Searcher::new(&Player::default(), &rules, 1000);
//! let choice = searcher.search(&game, &Limits::nodes(1000)).expect("there is a legal move");
//! assert_eq!(game.position().san(choice.best), "Kd4#");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bench;
mod dials;
mod eval;
mod layouts;
mod learn;
mod play;
mod player;
mod score;
mod searcher;
#[cfg(feature = "training")]
#[doc(hidden)]
pub mod training;

pub use bench::{BENCH_POSITIONS, bench};
#[allow(deprecated, reason = "it was released")]
pub use learn::Checkup;
pub use learn::{Lesson, Taught};
pub use play::{Chooser, MOVE_LIMIT, Opening, Seat, play_game};
pub use player::{Player, PlayerError};
pub use searcher::{Analysis, Choice, Limits, Line, Searcher};

/// Names the way that this release searches, evaluates, samples openings and learns. Games of two versions are never
/// mixed, so any change that can alter a move must raise it; a test ties it to the [`bench()`] signature.
pub const VERSION: u32 = 3;
