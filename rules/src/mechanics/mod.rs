//! The mechanics. Each file holds one table of a rule file: its keys, their constraints, the sentences that state
//! it, its part in move generation, and the tags and features that it offers.

pub mod capture;
pub mod castling;
pub mod draws;
mod feature;
pub mod goal;
pub mod pass_through;
pub mod pawn;
pub mod pieces;
pub mod poison;
pub mod rebirth;
pub mod start;
mod tag;

use cozy_chess::{BitBoard, Color, Rank};

pub use feature::Feature;
pub use tag::{Tag, Tags};

use crate::ruleset::{Explanation, Fault, Key};

/// A table of a rule file.
pub(crate) trait Mechanic {
    fn table(&self) -> &'static str;

    fn keys(&mut self) -> Vec<Key<'_>>;

    /// Checks the constraints, and gives equal rules one form: sorted lists, and defaults for a mechanic that is off.
    fn settle(&mut self) -> Result<(), Fault>;

    /// Adds sentences for whatever differs from chess.
    fn explain(&self, out: &mut Explanation);

    /// The tags that moves can carry with these keys.
    fn tags(&self) -> Vec<Tag> {
        Vec::new()
    }
}

/// The squares of some ranks, counted from 1 on the side of `color`.
fn rank_squares(ranks: &[u32], color: Color) -> BitBoard {
    let squares = |&rank: &u32| Rank::index(rank as usize - 1).relative_to(color).bitboard();
    ranks.iter().map(squares).fold(BitBoard::EMPTY, |all, rank| all | rank)
}

/// `tags` without those whose condition is false.
fn tags_where<const N: usize>(tags: [(bool, Tag); N]) -> impl Iterator<Item = Tag> {
    tags.into_iter().filter_map(|(holds, tag)| holds.then_some(tag))
}
