//! Fairy-Stockfish's `variants.ini`, in both directions.
//!
//! A [`File`] is cut into sections, and a section is laid over its parent to give a `Variant`, which holds what
//! Fairy-Stockfish would make of each key. `read` translates that into the text of a rule file, or refuses it. `write`
//! goes the other way, and checks its result with `read`.

mod betza;
mod file;
mod keys;
mod pieces;
mod read;
mod squares;
mod variant;
mod write;

pub(crate) use self::file::File;
pub(crate) use self::read::Translation;
pub use self::write::IniGame;
pub(crate) use self::write::Reader;
