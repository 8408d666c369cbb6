//! `[capture]`: taking one's own pieces, and having to take the enemy's.

use super::{Matchup, Mechanic, tags_where};
use crate::board::Size;
use crate::spec::{Advice, Explanation, Fault, Key, Tag, key};

/// The table `[capture]`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Capture {
    /// Whether a piece may capture pieces of its own colour, other than the king.
    pub own_pieces: bool,
    /// Whether a side that can capture an enemy piece must.
    pub compulsory: bool,
}

impl Mechanic for Capture {
    fn table(&self) -> &'static str {
        "capture"
    }

    fn keys(&mut self) -> Vec<Key<'_>> {
        vec![key("own_pieces", &mut self.own_pieces), key("compulsory", &mut self.compulsory)]
    }

    fn settle(&mut self, _: Size) -> Result<(), Fault> {
        Ok(())
    }

    fn explain(&self, _: Matchup<'_>, out: &mut Explanation) {
        if self.own_pieces {
            out.rules.push(
                "A piece may capture any piece of its own colour but the king, as it would an enemy piece, though \
                 never en passant."
                    .into(),
            );
        }
        if self.compulsory {
            out.rules.push("A player who can capture an enemy piece must, and chooses which.".into());
        }
    }

    fn tags(&self, _: Matchup<'_>) -> Vec<Tag> {
        tags_where([(self.own_pieces, Tag::SELF_CAPTURE), (self.compulsory, Tag::FORCED_CAPTURE)]).collect()
    }

    fn advise(&self, advice: &mut Advice) {
        advice.limit_kinship(self.compulsory, 40);
    }
}
