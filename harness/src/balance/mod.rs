//! Finding rules that meet a goal.
//!
//! The `search` decides which games to play, from nothing but the results so far, which it keeps in a `field`. It asks
//! an `arena` for them a round at a time. In the program that is a `study`, where the games may already be, so every run
//! goes through the same rounds from the first, and plays only what is missing. The `answer` is written at the end.

mod answer;
mod arena;
mod field;
mod handicaps;
mod search;
#[cfg(test)]
mod simulation;
mod study;

pub use self::answer::{FOLDER, answer, write};
pub use self::handicaps::Handicaps;
pub use self::search::{Effort, Search};
pub use self::study::{Candidates, Pause, StudyArena};
