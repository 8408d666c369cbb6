//! Promotion, and the squares from which a piece has no move.
//!
//! Fairy-Stockfish has two ways to promote, each with its own rules: as a pawn does, and as in shogi. Our keys hold for all
//! kinds alike. So they allow what any kind may do, and sentences take back what one kind may not.

use cozy_chess::{Color, Piece};

use super::army::{promotes_as_pawn, results};
use super::{Kind, Output, Side, pieces};
use crate::board::grid::{BitBoard, Square};
use crate::ini::betza::Moves;
use crate::ini::pieces::Slot;
use crate::spec::RulesError;

impl<'a> Side<'a> {
    /// What a kind can promote to.
    pub(super) fn results(self, kind: &Kind) -> Vec<&'a Kind> {
        let letters = results(self.game.variant, self.color, kind.slot);
        self.kinds().filter(|result| letters.contains(&result.letter)).collect()
    }

    /// What a kind other than the pawn turns into as in shogi, which it also does on leaving the zone.
    pub(super) fn turned(self, kind: &Kind) -> Option<&'a Kind> {
        self.results(kind).into_iter().find(|result| result.letter.has_plus && kind.slot != Slot::PAWN)
    }

    fn zone_of_promotion(self) -> BitBoard {
        self.squares("promotionRegion")
    }

    fn limit(self, kind: &Kind) -> Option<u32> {
        self.game.variant.piece(kind.slot).limit
    }

    /// Whether a kind may not end a move in the zone as it is, even if it has nothing to promote to.
    fn must_promote_in_zone(self, kind: &Kind) -> bool {
        let is_mandatory = self.flag("mandatoryPawnPromotion") && !self.zone_of_promotion().is_empty();
        is_mandatory && promotes_as_pawn(self.game.variant, self.color, kind.slot)
    }

    /// Whether a kind must turn whenever it can.
    fn must_turn(self, kind: &Kind) -> bool {
        self.flag("mandatoryPiecePromotion") && self.turned(kind).is_some()
    }

    fn can_leave_zone(self, kind: &Kind) -> bool {
        // Black's moves are White's turned by half a circle, and its zone is mirrored, so both hands are tried.
        let (zone, size) = (self.flipped(self.zone_of_promotion()), self.game.size);
        let offsets = [kind.moves.offsets(), kind.first_moves.offsets()].concat();
        let targets = |files, ranks| zone.into_iter().filter_map(move |from| from.try_offset(files, ranks));
        let mut targets =
            offsets.into_iter().flat_map(|(files, ranks)| targets(files, ranks).chain(targets(-files, ranks)));
        targets.any(|target| size.has(target) && !zone.has(target))
    }

    /// `promotion.leaving`
    fn promotes_on_leaving(self) -> bool {
        self.kinds().any(|kind| self.turned(kind).is_some() && self.can_leave_zone(kind))
    }

    /// Whether our keys would let a capture en passant by this kind promote. Fairy-Stockfish's never does.
    fn would_promote_en_passant(self, kind: &Kind) -> bool {
        let squares = if self.takes_en_passant(kind) { self.en_passant_squares() } else { BitBoard::EMPTY };
        let leaves = self.promotes_on_leaving() && self.can_leave_zone(kind);
        !squares.is_disjoint(self.zone_of_promotion()) || leaves && !squares.is_empty()
    }

    /// Whether a kind can make a move that our keys let promote, and stay as it is.
    fn may_stay(self, kind: &Kind) -> bool {
        let always_turns = self.must_turn(kind) && self.turned(kind).is_some_and(|turned| self.limit(turned).is_none());
        let leaves = self.promotes_on_leaving() && self.can_leave_zone(kind);
        let has_choice = !always_turns && (!self.must_promote_in_zone(kind) || leaves);
        !self.results(kind).is_empty() && (has_choice || self.would_promote_en_passant(kind))
    }

    /// `promotion.optional`
    fn has_optional_promotion(self) -> bool {
        self.kinds().any(|kind| self.may_stay(kind))
    }

    /// The squares from which none of these moves reaches a square of `within`, on an empty board.
    fn dead_squares(self, moves: &Moves, within: BitBoard) -> BitBoard {
        let (offsets, turn) = (moves.offsets(), if self.color == Color::White { 1 } else { -1 });
        let holes = self.game.start.diagram.holes;
        let targets = |from: Square| {
            offsets.iter().filter_map(move |&(files, ranks)| from.try_offset(files * turn, ranks * turn))
        };
        (self.board() - holes).into_iter().filter(|&from| !targets(from).any(|to| (within - holes).has(to))).collect()
    }

    /// The squares from which our keys give a kind no move.
    fn dead_by_keys(self, kind: &Kind) -> BitBoard {
        self.dead_squares(&self.keyed_moves(kind), self.region(kind).unwrap_or(self.board()))
    }

    /// Where `immobilityIllegal` lets no piece of a kind stand after a move.
    fn barred_squares(self, kind: &Kind) -> BitBoard {
        if self.flag("immobilityIllegal") {
            self.dead_squares(&kind.moves.only(|way| !way.captures), self.board())
        } else {
            BitBoard::EMPTY
        }
    }

    /// Whether our keys, which let no piece be dropped or stay where it has no move, would bar too much.
    pub(super) fn is_stranded(self, kind: &Kind) -> bool {
        let dead = (self.dead_by_keys(kind) & self.region(kind).unwrap_or(self.board())) - self.barred_squares(kind);
        let may_stay = self.has_optional_promotion() && self.may_stay(kind);
        let is_immobile = kind.moves.is_empty() && !may_stay;
        !is_immobile && (may_stay && !dead.is_empty() || !dead.is_disjoint(self.drop_squares(kind)))
    }
}

pub(super) fn translate(side: Side<'_>, out: &mut Output<'_>) -> Result<(), RulesError> {
    let zone = side.zone_of_promotion();
    side.refuse_if(side.slots("promotionPieceTypes").contains(&Slot::ANY), "promotionPieceTypes", "cannot be `*`")?;
    let is_default =
        |name: &&Kind| matches!(name.name.in_chess(), Some(Piece::Knight | Piece::Bishop | Piece::Rook | Piece::Queen));
    let of_pawn = side.kinds().find(|kind| kind.slot == Slot::PAWN).map(|pawn| side.results(pawn)).unwrap_or_default();
    if of_pawn.len() != 4 || !of_pawn.iter().all(is_default) {
        out.set_kinds("pawn.promotions", &of_pawn, "promotionPieceTypes");
    }
    if side.kinds().any(|kind| !side.results(kind).is_empty()) && zone != side.rank(side.game.size.ranks.into()) {
        out.set("promotion.zone", side.zone(zone), "promotionRegion");
    }
    if zone.is_empty()
        && side.kinds().any(|kind| kind.slot == Slot::PAWN)
        && side.game.variant.place("promotionRegion", side.color).is_none()
    {
        out.warn(
            "maxRank",
            &format!("{:?}'s pawns never promote, since `promotionRegion{0:?}` is off the board", side.color),
        );
    }
    for (key, is_on) in [("optional", side.has_optional_promotion()), ("leaving", side.promotes_on_leaving())] {
        if is_on {
            out.set(&format!("promotion.{key}"), true, "promotedPieceType");
        }
    }
    for kind in side.kinds() {
        if kind.slot != Slot::PAWN && !side.results(kind).is_empty() {
            out.set_kinds(&format!("kinds.{}.promotions", kind.name), &side.results(kind), "promotedPieceType");
        }
        if side.is_stranded(kind) {
            out.set_of(kind, "stranded", true, "immobilityIllegal");
        }
        for (rule, sentence, key) in exceptions(side, kind).into_iter().chain(limit(side, kind, out)) {
            // These ask what the mover has become, which cannot be seen once it has left the board.
            side.refuse_beside(
                key,
                &[(side.destroys_capturers() && sentence.contains("leaving"), "blasts or petrifying")],
            )?;
            out.sentence(&format!("{}-{rule}", kind.name), sentence, key);
        }
    }
    Ok(())
}

/// The end of a sentence's name, its text, and the key that it comes from.
type Exception = (&'static str, String, &'static str);

/// What the keys would let a kind do, and Fairy-Stockfish does not.
fn exceptions(side: Side<'_>, kind: &Kind) -> Vec<Exception> {
    let (name, zone, mut all) = (kind.name, side.place(side.zone_of_promotion()), Vec::new());
    let (promotes, is_optional) = (!side.results(kind).is_empty(), side.has_optional_promotion());
    let stays = if promotes { format!(" leaving the mover is a {name}") } else { String::new() };
    let forbid_staying = |conditions: &[Option<String>]| {
        let not_en_passant = side.unless_en_passant().filter(|_| side.would_promote_en_passant(kind)).map(String::from);
        let conditions = Vec::from_iter(conditions.iter().cloned().chain([not_en_passant]).flatten());
        format!("forbid any move by my {name} if {}{stays}", conditions.join(" and "))
    };
    let is_no_drop = side.has_hands().then(|| "there is an origin".to_owned());
    if side.must_promote_in_zone(kind) && (is_optional || !promotes) {
        let sentence = forbid_staying(&[is_no_drop.clone(), Some(format!("the target is on {zone}"))]);
        all.push(("must-promote", sentence, "mandatoryPawnPromotion"));
    }
    if let Some(turned) = side.turned(kind).filter(|_| side.must_turn(kind) && is_optional) {
        let has_room = side
            .limit(turned)
            .map(|limit| format!("count({}) < {limit}", pieces("my ", &side.kinds_in(&[turned.slot]))));
        let sentence = forbid_staying(&[is_no_drop, Some(format!("origin/target is on {zone}")), has_room]);
        all.push(("must-turn", sentence, "mandatoryPiecePromotion"));
    }
    let as_pawn = Vec::from_iter(
        side.results(kind).into_iter().filter(|result| !result.letter.has_plus || kind.slot == Slot::PAWN),
    );
    if !as_pawn.is_empty() && side.promotes_on_leaving() && side.can_leave_zone(kind) {
        let sentence = format!(
            "forbid promotion by my {name} if the target is not on {zone} leaving the mover is {}",
            pieces("", &as_pawn)
        );
        all.push(("promotes-in-zone", sentence, "promotionRegion"));
    }
    if promotes && side.would_promote_en_passant(kind) {
        all.push((
            "stays-en-passant",
            format!("forbid en passant by my {name} leaving the mover is not a {name}"),
            "promotionRegion",
        ));
    }
    let barred = side.barred_squares(kind);
    let is_barred_by_keys =
        promotes && barred.is_subset(side.zone_of_promotion() & side.dead_by_keys(kind)) && !side.is_stranded(kind);
    if !barred.is_empty() && !is_barred_by_keys {
        let sentence = format!("forbid any move by my {name} if the target is on {}", side.place(barred));
        let but_en_passant = side.unless_en_passant().filter(|_| !barred.is_disjoint(side.en_passant_squares()));
        let but_en_passant = but_en_passant.map(|words| format!(" and {words}")).unwrap_or_default();
        all.push(("keeps-a-move", format!("{sentence}{but_en_passant}{stays}"), "immobilityIllegal"));
    }
    all
}

/// A limit counts all kinds of a type, and does not bind a pawn that turns as in shogi.
fn limit(side: Side<'_>, kind: &Kind, out: &mut Output<'_>) -> Option<Exception> {
    let is_of_pawn = kind.letter.has_plus && side.game.variant.slot(kind.letter.capital) == Some(Slot::PAWN);
    let is_result = side.kinds().any(|other| side.results(other).iter().any(|result| result.name == kind.name));
    let (limit, alike) = (side.limit(kind).filter(|_| is_result && !is_of_pawn)?, side.kinds_in(&[kind.slot]));
    if alike.len() == 1 {
        out.set_of(kind, "limit", limit, "promotionLimit");
        return None;
    }
    let sentence =
        format!("forbid promotion if count({}) >= {limit} leaving the mover is a {}", pieces("my ", &alike), kind.name);
    Some(("limit", sentence, "promotionLimit"))
}
