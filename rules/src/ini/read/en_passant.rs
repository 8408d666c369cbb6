//! En passant, and which kinds count as pawns for it and for the count of quiet moves.

use super::{Kind, Output, Side};
use crate::board::grid::BitBoard;
use crate::ini::betza::Offset;
use crate::ini::pieces::Slot;
use crate::spec::RulesError;

/// The moves of a kind that counts as a pawn that are double steps for us.
const DOUBLE_STEPS: [Offset; 3] = [(-2, 2), (0, 2), (2, 2)];

fn quiet_offsets(kind: &Kind) -> Vec<Offset> {
    kind.moves.only(|way| !way.captures).offsets()
}

impl Side<'_> {
    /// The squares from which a piece of this kind could go so many ranks forward, as a pawn's long step or a first move.
    pub(super) fn long_step_origins(self, kind: &Kind, length: u32) -> BitBoard {
        let region = if length == 2 { self.double_step_region() } else { self.squares("tripleStepRegion") };
        let lowest = if self.may_stand_on_first_rank(kind) { 1 } else { 2 };
        (lowest..=u32::from(self.game.size.ranks).saturating_sub(length))
            .flat_map(|rank| self.rank(rank) & region)
            .collect()
    }

    /// The first moves of a kind that pass over a square, and that it has not anyway. Each offers en passant.
    fn offers(self, kind: &Kind) -> Vec<Offset> {
        let is_on_line = |&(files, ranks): &Offset| files == 0 || ranks == 0 || files.abs() == ranks.abs();
        let is_offer =
            |offset: &Offset| offset.0.abs().max(offset.1.abs()) > 1 && !quiet_offsets(kind).contains(offset);
        let has_region = !self.double_step_region().is_empty();
        kind.first_moves.offsets().into_iter().filter(is_on_line).filter(is_offer).filter(|_| has_region).collect()
    }

    /// The squares that a kind's steps from these `origins` could skip.
    fn skipped(self, kind: &Kind, origins: BitBoard) -> BitBoard {
        let ahead = |length, (files, ranks): Offset| {
            let origins = self.flipped(self.long_step_origins(kind, length) & origins);
            self.flipped(origins.into_iter().filter_map(|origin| origin.try_offset(files, ranks)).collect())
        };
        match kind.slot {
            Slot::PAWN => ahead(2, (0, 1)) | ahead(3, (0, 1)) | ahead(3, (0, 2)),
            _ if self.offers(kind).is_empty() => BitBoard::EMPTY,
            _ if self.offers(kind).iter().any(|offset| !DOUBLE_STEPS.contains(offset)) => self.board(),
            _ => ahead(2, (-1, 1)) | ahead(2, (0, 1)) | ahead(2, (1, 1)),
        }
    }

    fn all_skipped(self) -> BitBoard {
        self.kinds().flat_map(|kind| self.skipped(kind, self.board())).collect()
    }

    /// A pawn of chess always may. Another kind must be listed, and have a capture that is not also a quiet move.
    pub(super) fn takes_en_passant(self, kind: &Kind) -> bool {
        let is_listed = kind.slot != Slot::KING && self.slots("enPassantTypes").contains(&kind.slot);
        let captures = kind.moves.only(|way| way.captures).offsets();
        kind.slot == Slot::PAWN || is_listed && captures.iter().any(|offset| !quiet_offsets(kind).contains(offset))
    }

    /// The squares on which this side could capture en passant.
    pub(super) fn en_passant_squares(self) -> BitBoard {
        let has_taker = self.kinds().any(|kind| self.takes_en_passant(kind));
        if has_taker { self.enemy().all_skipped() & self.squares("enPassantRegion") } else { BitBoard::EMPTY }
    }

    fn is_in_en_passant(self, kind: &Kind) -> bool {
        let offers = !self.skipped(kind, self.board()).is_disjoint(self.enemy().en_passant_squares());
        offers || self.takes_en_passant(kind) && !self.en_passant_squares().is_empty()
    }

    /// Whether a kind has a move that it cannot take back.
    fn has_one_way_move(self, kind: &Kind) -> bool {
        let quiet = quiet_offsets(kind);
        quiet.iter().chain(&kind.first_moves.offsets()).any(|&(files, ranks)| !quiet.contains(&(-files, -ranks)))
    }

    fn resets_clock(self, kind: &Kind) -> bool {
        self.slots("nMoveRuleTypes").contains(&kind.slot)
    }

    /// Whether a kind could count as a pawn without promoting as one when it should not.
    fn may_count_as_pawn(self, kind: &Kind) -> bool {
        let pawn_promotes = self.kinds().any(|pawn| pawn.slot == Slot::PAWN && !self.results(pawn).is_empty());
        kind.slot != Slot::KING
            && Some(kind.name) != self.king().map(|king| king.name)
            && !(pawn_promotes && self.results(kind).is_empty())
    }

    /// Whether it is a pawn, or gets `pawn = true`.
    fn counts_as_pawn(self, kind: &Kind) -> bool {
        let is_wanted = self.is_in_en_passant(kind) || self.resets_clock(kind) && self.has_one_way_move(kind);
        kind.slot == Slot::PAWN || is_wanted && self.may_count_as_pawn(kind)
    }

    /// The words that keep a `forbid` from an en passant capture, if this side has any.
    pub(super) fn unless_en_passant(self) -> Option<&'static str> {
        (!self.en_passant_squares().is_empty()).then_some("(there is no victim or the victim is on the target)")
    }
}

pub(super) fn translate(side: Side<'_>, out: &mut Output<'_>) -> Result<(), RulesError> {
    for kind in side.kinds() {
        let cause = "has a piece that would capture or be captured en passant, but does not promote";
        let is_left_out = side.is_in_en_passant(kind) && !side.counts_as_pawn(kind);
        side.refuse_if(is_left_out && side.can_have(kind), "enPassantTypes", cause)?;
        if kind.slot != Slot::PAWN && side.counts_as_pawn(kind) {
            out.set_of(kind, "pawn", true, "nMoveRuleTypes");
        }
        let matters = side.number("nMoveRule") > 0 && side.can_have(kind) && side.has_one_way_move(kind);
        if matters && side.counts_as_pawn(kind) != side.resets_clock(kind) {
            out.leave_out("nMoveRuleTypes", "its own list of the pieces whose moves reset the count of quiet moves");
        }
    }
    let (enemy, squares) = (side.enemy(), side.en_passant_squares());
    let has_double_step = |kind: &Kind| quiet_offsets(kind).iter().any(|offset| DOUBLE_STEPS.contains(offset));
    let offering = Vec::from_iter(enemy.kinds().filter(|kind| enemy.counts_as_pawn(kind)));
    if squares.is_empty() {
        if !enemy.all_skipped().is_empty() || offering.iter().any(|kind| has_double_step(kind)) {
            out.set("pawn.en_passant", false, "enPassantRegion");
        }
        return Ok(());
    }
    let region = side.squares("enPassantRegion");
    for kind in offering {
        let (key, offers) = (kind.slot.key(), enemy.offers(kind));
        let is_unusual =
            offers.iter().any(|offset| !DOUBLE_STEPS.contains(offset)) || !offers.is_empty() && has_double_step(kind);
        enemy.refuse_if(is_unusual, &key, "has a first move that is taken en passant, and is no double step")?;
        let cause = "has the first rank, and a step from there cannot be taken en passant here";
        enemy.refuse_if(!enemy.skipped(kind, enemy.rank(1)).is_disjoint(region), "doubleStepRegion", cause)?;
        let cause = "is translated only for the pawn of chess, unless it has all squares or none";
        side.refuse_if(!offers.is_empty() && region != side.board(), "enPassantRegion", cause)?;
        if offers.is_empty() && has_double_step(kind) {
            out.sentence(
                &format!("{}-safe", kind.name),
                format!("forbid en passant if the victim is a {}", kind.name),
                &key,
            );
        }
    }
    let beyond_first_rank = enemy.kinds().flat_map(|kind| enemy.skipped(kind, enemy.board() - enemy.rank(1)));
    if !beyond_first_rank.collect::<BitBoard>().is_subset(region) {
        out.sentence(
            "en-passant-region",
            format!("forbid en passant to {}", side.place(side.board() - region)),
            "enPassantRegion",
        );
    }
    for kind in side.kinds().filter(|kind| kind.slot != Slot::PAWN && side.counts_as_pawn(kind)) {
        let (name, quiet) = (kind.name, kind.moves.only(|way| !way.captures));
        let overlaps =
            kind.moves.only(|way| way.captures).offsets().iter().any(|offset| quiet.offsets().contains(offset));
        let to = match quiet.ours(side.game.size) {
            _ if !side.takes_en_passant(kind) => String::new(),
            Some(quiet) if overlaps => format!(" to ({quiet} from the mover)"),
            _ => continue,
        };
        out.sentence(&format!("{name}-en-passant"), format!("forbid en passant by my {name}{to}"), "enPassantTypes");
    }
    Ok(())
}
