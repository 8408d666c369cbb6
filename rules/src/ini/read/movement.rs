//! The letters and moves of the kinds, their regions, and passing.

use super::{Kind, Output, Side, pieces};
use crate::board::betza::Passage;
use crate::board::grid::BitBoard;
use crate::board::{KindName, Letter};
use crate::ini::betza::Moves;
use crate::ini::pieces::Slot;
use crate::spec::{NO_MOVES, RulesError};

impl Side<'_> {
    /// The only squares that a kind may go to, if it is confined.
    pub(super) fn region(self, kind: &Kind) -> Option<BitBoard> {
        let region = self.game.variant.piece(kind.slot).region[self.color as usize];
        (!region.is_empty() && !self.board().is_subset(region)).then(|| region & self.board())
    }

    /// Where pawns may step two squares, and other pieces make their first moves.
    pub(super) fn double_step_region(self) -> BitBoard {
        if self.flag("doubleStep") { self.squares("doubleStepRegion") } else { BitBoard::EMPTY }
    }

    /// Whether a soldier goes only forward on some ranks.
    pub(super) fn holds_back(self, kind: &Kind) -> bool {
        kind.slot.is("soldier") && self.number("soldierPromotionRank") > 1
    }

    /// The moves that a kind has on every square.
    pub(super) fn keyed_moves(self, kind: &Kind) -> Moves {
        kind.moves.only(|way| !self.holds_back(kind) || way.offset.0 == 0)
    }

    pub(super) fn can_pass(self) -> bool {
        self.flag("pass") || self.flag("passOnStalemate")
    }

    pub(super) fn has_hoppers(self) -> bool {
        self.kinds().flat_map(|kind| kind.moves.ways()).any(|way| way.hops())
    }

    /// Whether a piece of this kind can come to its first rank, or starts there.
    pub(super) fn may_stand_on_first_rank(self, kind: &Kind) -> bool {
        let is_dropped_there = self.has_hands() && (kind.slot != Slot::PAWN || self.flag("firstRankPawnDrops"));
        let retreats = kind.moves.ways().chain(kind.first_moves.ways()).any(|way| way.offset.1 < 0);
        is_dropped_there || retreats || !self.game.start.squares(self.color, kind.letter).is_disjoint(self.rank(1))
    }
}

pub(super) fn translate(side: Side<'_>, out: &mut Output<'_>) -> Result<(), RulesError> {
    for name in KindName::of_chess().into_iter().filter(|&name| side.kinds().all(|kind| kind.name != name)) {
        out.set(&format!("kinds.{name}"), "off", name.as_str());
    }
    for kind in side.kinds() {
        let key = kind.slot.key();
        if kind.name.in_chess().is_none_or(|piece| kind.letter != Letter::plain(piece.into())) {
            out.set_of(kind, "letter", kind.letter.to_string(), &key);
        }
        if let Some(region) = side.region(kind) {
            out.set_of(kind, "zone", side.zone(region), &kind.slot.region_key(side.color));
        }
        if kind.slot == Slot::PAWN { pawn_steps(side, kind, out)? } else { moves(side, kind, out)? }
    }
    let cannons = Vec::from_iter(side.kinds().filter(|kind| kind.slot.is("janggiCannon")));
    if !cannons.is_empty() {
        let (own, all) = (pieces("my ", &cannons), pieces("", &cannons));
        let beyond_a_cannon = format!("R from ({all} on R from the mover)");
        out.sentence(
            "cannon-meets-cannon",
            format!("{own} cannot move to ({all})/({beyond_a_cannon})"),
            "janggiCannon",
        );
    }
    if side.can_pass() {
        let key = if side.flag("passOnStalemate") { "passOnStalemate" } else { "pass" };
        side.refuse_beside(
            key,
            &[(side.flag("mustDrop"), "`mustDrop`"), (side.word("wallingRule") != "none", "walls")],
        )?;
        out.set("pass.when", if key == "pass" { "always" } else { "stalemated" }, key);
        if !side.has_real_king()
            && side.number("nMoveRule") > 0
            && !side.kinds_in(side.slots("nMoveRuleTypes")).is_empty()
        {
            out.leave_out(key, "a pass that resets the count of quiet moves, if it is written with a pawn's square");
        }
        if side.enemy().can_pass() {
            out.leave_out(key, "the draw after two passes in a row");
        }
    }
    Ok(())
}

fn moves(side: Side<'_>, kind: &Kind, out: &mut Output<'_>) -> Result<(), RulesError> {
    let (key, name, size) = (kind.slot.key(), kind.name, side.game.size);
    let is_plain = kind.moves.ways().all(|way| way.passage == Passage::Plain);
    side.refuse_if(
        kind.slot == Slot::KING && !is_plain,
        &key,
        "has a hop or a lame leap, which Fairy-Stockfish's king cannot have",
    )?;
    let moves = side.keyed_moves(kind).ours(size);
    match (name.in_chess(), moves) {
        (Some(piece), Some(moves)) if moves == char::from(piece).to_ascii_uppercase().to_string() => {}
        (Some(_), moves) => out.set(&format!("pieces.{name}"), moves.unwrap_or_default(), &key),
        (None, moves) => out.set_of(kind, "moves", moves.unwrap_or(NO_MOVES.into()), &key),
    }
    if side.holds_back(kind) {
        let far = (side.number("soldierPromotionRank")..=size.ranks.into()).flat_map(|rank| side.rank(rank)).collect();
        let sentence = format!("my {name} on {} can move as sW", side.place(far));
        out.sentence(&format!("{name}-sideways"), sentence, "soldierPromotionRank");
    }
    if let Some(first_moves) = kind.first_moves.ours(size).filter(|_| !side.double_step_region().is_empty()) {
        let region = side.place(side.double_step_region());
        out.sentence(
            &format!("{name}-first-move"),
            format!("my {name} on {region} can move quietly as {first_moves}"),
            &key,
        );
    }
    Ok(())
}

fn pawn_steps(side: Side<'_>, pawn: &Kind, out: &mut Output<'_>) -> Result<(), RulesError> {
    let (doubles, triples) = (side.long_step_origins(pawn, 2), side.long_step_origins(pawn, 3));
    let has_long_steps = !(doubles | triples | side.enemy().double_step_region()).is_empty();
    let cause = "is not translated for a pawn in a game with double steps";
    side.refuse_if(side.region(pawn).is_some() && has_long_steps, &Slot::PAWN.region_key(side.color), cause)?;
    if side.may_stand_on_first_rank(pawn) {
        out.set("pawn.first_rank", true, "startFen");
    }
    let ranks = Vec::from_iter((1..=side.game.size.ranks.into()).filter(|&rank| side.rank(rank).is_subset(doubles)));
    if ranks.iter().flat_map(|&rank| side.rank(rank)).collect::<BitBoard>() != doubles {
        out.set("pawn.double_step_zone", side.zone(doubles), "doubleStepRegion");
    } else if ranks != [2] {
        out.set("pawn.double_step_ranks", ranks, "doubleStepRegion");
    }
    if !triples.is_empty() {
        out.set("pawn.triple_step_zone", side.zone(triples), "tripleStepRegion");
    }
    Ok(())
}
