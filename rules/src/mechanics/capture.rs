//! `[capture]`: taking one's own pieces.

use cozy_chess::{BitBoard, Piece};

use super::{Mechanic, Tag, tags_where};
use crate::moves::Move;
use crate::position::Position;
use crate::ruleset::{Explanation, Fault, Key};

/// The table `[capture]`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Capture {
    /// Whether a piece may capture pieces of its own colour, other than the king.
    pub own_pieces: bool,
}

impl Mechanic for Capture {
    fn table(&self) -> &'static str {
        "capture"
    }

    fn keys(&mut self) -> Vec<Key<'_>> {
        vec![("own_pieces", &mut self.own_pieces)]
    }

    fn settle(&mut self) -> Result<(), Fault> {
        Ok(())
    }

    fn explain(&self, out: &mut Explanation) {
        if self.own_pieces {
            out.rules.push(
                "A piece may capture any piece of its own colour but the king, as it would an enemy piece, though \
                 never en passant."
                    .into(),
            );
        }
    }

    fn tags(&self) -> Vec<Tag> {
        tags_where([(self.own_pieces, Tag::SELF_CAPTURE)]).collect()
    }
}

/// The pieces that the side to move is allowed to capture.
#[inline]
pub(crate) fn prey(position: &Position<'_>) -> BitBoard {
    let (board, us) = (position.board(), position.turn());
    if position.rules().set().side(us).capture.own_pieces {
        board.occupied() - board.kind(Piece::King)
    } else {
        board.color(!us)
    }
}

pub(super) fn takes_own_piece(position: &Position<'_>, mv: Move) -> bool {
    position.victim(mv).is_some_and(|victim| victim.color == position.turn())
}
