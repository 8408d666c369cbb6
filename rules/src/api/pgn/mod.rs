//! Games in Portable Game Notation.
//!
//! ```
//! use rulesmith_rules::{Rules, pgn};
//!
//! let rules = Rules::chess();
//! let text = pgn::read("1.f3 e5 {a comment} 2.g4?? (2.e4) Qh4 0-1").next().unwrap()?;
//! let game = text.play(&rules)?;
//!
//! let written = pgn::write(&game, &[("Event", "Fool's mate")], &[], text.result);
//! assert!(written.ends_with("1. f3 e5 2. g4 Qh4# 0-1\n"));
//! # Ok::<(), pgn::PgnError>(())
//! ```

mod ending;
mod game;
mod names;
mod read;
mod score;
mod start;
mod tokens;
mod variant;
mod write;

pub use game::{PgnError, PgnGame};
pub use names::{KnownVariant, Letters};
pub use read::{read, read_blocks};
pub use start::read_fen;
pub use variant::{rule_tags, tagged_rules};
pub use write::{numbered_moves, write};
