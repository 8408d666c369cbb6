//! What goes to one colour's hand, and where it may be dropped.

use super::kinds::{SideKinds, Spelling, zone_or};
use super::layout::bitboards::{Board, Kinds, Placed, Shape, all_if};
use super::layout::{BitBoard, Color, Piece, WIDE};
use super::movement::Movement;
use crate::spec::RuleSet;

#[derive(Clone, Debug, Default)]
pub(crate) struct HandRules {
    drops: bool,
    /// Where each kind may be dropped, on an empty square.
    pub zones: Kinds,
    /// By the kind of a victim, what it goes to the hand as. Empty unless captures go there.
    captured: Vec<Piece>,
    reverts: bool,
}

impl HandRules {
    pub fn new(set: &RuleSet, color: Color, shape: &Shape, kinds: &SideKinds, movement: &Movement) -> Self {
        if !set.has_hands() {
            return Self::default();
        }
        let (keys, spelling, mut zones) = (set.side(color), Spelling::new(set), Kinds::default());
        let common = zone_or(set, keys.hand.zone.as_ref(), color, BitBoard::FULL) & shape.squares();
        for (piece, kind) in Piece::ALL.into_iter().zip(set.kinds(color)) {
            let mobile = movement.mobile_squares(piece);
            let mobile = mobile | all_if(mobile.is_empty() || kind.stranded);
            let barred = shape.first_rank(color) & all_if(!keys.pawn.first_rank)
                | shape.last_rank(color) & all_if(!kind.stranded);
            zones.0[piece as usize] = (zone_or(set, kind.drop_zone.as_ref(), color, common)
                & shape.squares()
                & mobile
                & all_if(set.may_enter(color, kind.name))
                & kinds.zones.squares(piece))
                - (barred & all_if(piece == Piece::Pawn));
        }
        let captured = |&piece: &Piece| spelling.unpromoted(piece);
        Self {
            drops: keys.hand.drops,
            zones,
            captured: Piece::ALL[..spelling.count()].iter().filter(|_| keys.hand.captures).map(captured).collect(),
            reverts: keys.hand.reverts,
        }
    }

    #[inline(always)]
    pub fn drops(&self) -> bool {
        WIDE && self.drops
    }

    #[inline(always)]
    pub fn takes_captures(&self) -> bool {
        WIDE && !self.captured.is_empty()
    }

    /// Whether a promoted pawn that the side captures goes to its hand as a pawn.
    pub fn reverts_pawns(&self) -> bool {
        self.takes_captures() && self.reverts
    }

    /// What the hand gains by the capture of `victim`.
    #[inline(always)]
    pub fn gain(&self, board: &Board, victim: Placed) -> Option<Piece> {
        let piece = *self.captured.get(victim.piece as usize).filter(|_| WIDE)?;
        Some(if self.reverts && board.promoted().has(victim.square) { Piece::Pawn } else { piece })
    }
}
