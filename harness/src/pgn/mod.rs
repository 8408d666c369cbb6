//! Studies as PGN: the tags that `export` writes, and reports from anyone's files.

mod import;
mod tags;

pub use self::import::import;
pub use self::tags::{Tags, game_tags, sample_tags};
