//! Kings, pieces that are royal by `extinctionPseudoRoyal`, and the rules of check.
//!
//! Fairy-Stockfish counts, forbids and demands checks only for a real king, which is one in the slot `king`.

use cozy_chess::Piece;

use super::{Kind, Output, Side, opposite, pieces};
use crate::board::grid::BitBoard;
use crate::ini::pieces::Slot;
use crate::spec::RulesError;

const PSEUDO_ROYAL: &str = "extinctionPseudoRoyal";

impl<'a> Side<'a> {
    fn real_king(self) -> Option<&'a Kind> {
        self.kinds().find(|kind| kind.slot == Slot::KING && self.can_have(kind))
    }

    pub(super) fn has_real_king(self) -> bool {
        self.real_king().is_some()
    }

    /// The types whose last pieces this side may not leave attacked.
    fn guarded(self) -> Vec<Slot> {
        let is_there = |&slot: &Slot| self.kinds_in(&[slot]).into_iter().any(|kind| self.can_have(kind));
        let is_listed = |slot: &Slot| self.flag(PSEUDO_ROYAL) && self.slots("extinctionPieceTypes").contains(slot);
        Slot::all().filter(is_listed).filter(is_there).collect()
    }

    pub(super) fn has_royals(self) -> bool {
        self.has_real_king() || !self.guarded().is_empty()
    }

    /// How many pieces of a type this side has on the board at the start.
    fn count_at_start(self, slot: Slot) -> u32 {
        self.kinds_in(&[slot]).iter().map(|kind| self.game.start.squares(self.color, kind.letter).len()).sum()
    }

    /// Whether a piece of this side can promote to a type.
    fn promotes_to(self, slot: Slot) -> bool {
        self.kinds()
            .filter(|kind| self.can_have(kind))
            .flat_map(|kind| self.results(kind))
            .any(|result| result.slot == slot)
    }

    /// Whether this side can drop a piece of a type. The enemy's pieces are safe from capture while they are royal.
    fn drops(self, slot: Slot) -> bool {
        let (enemy, letter) = (self.enemy(), self.game.variant.piece(slot).letter);
        let holds = |side: Self| {
            self.game.start.held().any(|held| held.color == side.color && Some(held.letter.capital) == letter)
        };
        let is_safe =
            self.guarded().contains(&slot) && enemy.count_at_start(slot) <= self.number("extinctionPieceCount") + 1;
        let enemy_has_one = self.kinds().any(|kind| Some(kind.letter.capital) == letter && enemy.can_have(kind));
        holds(self) || self.captures_to_hand() && enemy_has_one && (!is_safe || enemy.promotes_to(slot) || holds(enemy))
    }

    /// Whether this side can get more pieces of a type than it starts with.
    pub(super) fn multiplies(self, slot: Slot) -> bool {
        self.promotes_to(slot) || self.drops(slot)
    }

    /// The side's one royal piece, if it has exactly one throughout the game, which is then as the king of chess.
    pub(super) fn sole_royal(self) -> Option<&'a Kind> {
        let &[slot] = &self.guarded()[..] else { return self.real_king().filter(|_| self.guarded().is_empty()) };
        let &[kind] = &self.kinds_in(&[slot])[..] else { return None };
        let is_single = self.count_at_start(slot) == 1 && !self.multiplies(slot) && self.results(kind).is_empty();
        // A pass is written with the king's square only if that is a real king.
        (is_single && slot != Slot::PAWN && !self.has_real_king() && !self.can_pass()).then_some(kind)
    }

    /// The condition that the pieces of a type are few enough to be royal.
    fn has_few(self, slot: Slot) -> String {
        format!("count({}) <= {}", pieces("my ", &self.kinds_in(&[slot])), self.number("extinctionPieceCount") + 1)
    }

    /// The condition that this side is in check, if it has royal pieces that `[king]` cannot state.
    pub(super) fn check_of_royals(self) -> Option<String> {
        let (slots, is_duple) = (self.guarded(), self.flag("dupleCheck"));
        let men = |slots: &[Slot]| pieces("my ", &self.kinds_in(slots));
        let is_covered = is_duple && slots.len() == 1 && self.number("extinctionPieceCount") == 0;
        let each = slots
            .iter()
            .map(|&slot| format!("{} and {} is attacked by enemy pieces", self.has_few(slot), men(&[slot])));
        let all = is_duple.then(|| format!("all {} are attacked by enemy pieces", men(&slots)));
        let checks = Vec::from_iter(each.filter(|_| !is_covered).chain(all));
        (!slots.is_empty() && self.sole_royal().is_none()).then(|| checks.join(" or "))
    }

    /// The kind that `[king]` and castling are about.
    pub(super) fn king(self) -> Option<&'a Kind> {
        let named = || self.kinds().find(|kind| kind.name == Piece::King.into());
        self.real_king().or(self.sole_royal()).or_else(|| self.castling_king()).or_else(named)
    }
}

pub(super) fn translate(side: Side<'_>, out: &mut Output<'_>) -> Result<(), RulesError> {
    let is_listed = |slot| side.flag(PSEUDO_ROYAL) && side.slots("extinctionPieceTypes").contains(&slot);
    side.refuse_beside(
        PSEUDO_ROYAL,
        &[(is_listed(Slot::ANY) || is_listed(Slot::KING), "`*` or the king in `extinctionPieceTypes`")],
    )?;
    let role = match side.king() {
        _ if side.has_real_king() || side.sole_royal().is_some() => None,
        Some(king) if king.slot != Slot::KING => Some(if side.loses_with_king() { "capturable" } else { "ordinary" }),
        _ => Some("absent"),
    };
    role.inspect(|&role| out.set("king.role", role, "king"));
    if let Some(king) = side.king().filter(|king| king.name != Piece::King.into()) {
        out.set_of(king, "royal", true, PSEUDO_ROYAL);
    }
    if let Some(in_check) = side.check_of_royals() {
        guard(side, &in_check, out)?;
    }
    if side.has_real_king() {
        king_moves(side, out);
    }
    if side.enemy().has_real_king() && !side.flag("checking") {
        out.set("check.allowed", false, "checking");
    } else if side.enemy().has_real_king() && side.flag("checkCounting") {
        out.set("check.to_win", side.game.start.checks[side.color as usize], "checkCounting");
    }
    side.refuse_if(side.word("checkmateValue") == "none", "checkmateValue", "must be `win`, `loss` or `draw`")?;
    if side.word("checkmateValue") != "loss" {
        out.set("goal.checkmate", opposite(side.word("checkmateValue")), "checkmateValue");
    }
    Ok(())
}

fn king_moves(side: Side<'_>, out: &mut Output<'_>) {
    if side.flag("makpongRule") {
        let sentence = "forbid any move by my king if my king is attacked by (enemy pieces except the target)";
        out.sentence("stand-fast", sentence, "makpongRule");
    }
    let Some((own, enemy)) = side.real_king().zip(side.enemy().real_king()).filter(|_| side.flag("flyingGeneral"))
    else {
        return;
    };
    let ranks = |side: Side<'_>, king: &Kind| {
        let squares = side.region(king).unwrap_or(side.board()) | side.game.start.squares(side.color, king.letter);
        squares.into_iter().flat_map(|square| square.rank().bitboard()).collect::<BitBoard>()
    };
    let line = if ranks(side, own).is_disjoint(ranks(side.enemy(), enemy)) { "vR" } else { "R" };
    let unless = side.unless_en_passant().map(|words| format!(" if {words}")).unwrap_or_default();
    out.sentence(
        "facing-kings",
        format!("forbid any move{unless} leaving enemy has a king on {line} from my king"),
        "flyingGeneral",
    );
    if side.castling_king().is_some() {
        let sentence = "forbid castling if enemy has a king on vR from (between the origin and the target)";
        out.sentence("castling-past-the-king", sentence, "flyingGeneral");
    }
}

/// The sentences for royal pieces that come and go, or stand beside a real king.
fn guard(side: Side<'_>, in_check: &str, out: &mut Output<'_>) -> Result<(), RulesError> {
    let (slots, most) = (side.guarded(), side.number("extinctionPieceCount") + 1);
    let all = side.kinds_in(&slots);
    let is_duple = side.flag("dupleCheck");
    let sources = |slot| {
        Vec::from_iter(side.kinds().filter(|kind| {
            side.can_have(kind) && side.results(kind).iter().any(|result| result.letter.has_plus && result.slot == slot)
        }))
    };
    // One royal piece that turns into another stays the only one.
    let is_one_line = slots.iter().map(|&slot| side.count_at_start(slot)).sum::<u32>() == 1
        && side.kinds().filter(|kind| side.can_have(kind)).all(|kind| {
            side.results(kind).iter().all(|result| slots.contains(&result.slot) == slots.contains(&kind.slot))
        });
    let turns_into = |slot| !is_one_line && !sources(slot).is_empty();
    let others = [
        (side.destroys_capturers(), "blasts or petrifying, and several royal pieces"),
        (slots.iter().any(|&slot| side.drops(slot)), "drops of royal pieces"),
        (!is_one_line && all.iter().any(|kind| !side.results(kind).is_empty()), "a royal piece that promotes"),
        (
            slots.iter().any(|&slot| turns_into(slot) && (is_duple || side.count_at_start(slot) < most)),
            "a piece that turns into a royal one",
        ),
        (side.can_pass() && side.has_real_king(), "passing, and several royal pieces"),
    ];
    side.refuse_beside(PSEUDO_ROYAL, &others)?;

    out.sentence("royal", format!("forbid any move leaving {in_check}"), PSEUDO_ROYAL);
    for &slot in slots.iter().filter(|&&slot| turns_into(slot)) {
        let kinds = side.kinds_in(&[slot]);
        let (by, earlier) = (pieces("my ", &sources(slot)), format!("({} except the mover)", pieces("my ", &kinds)));
        let sentence = format!(
            "forbid promotion by {by} if {} leaving there is {earlier} attacked by enemy pieces",
            side.has_few(slot)
        );
        out.sentence(&format!("royal-{}", kinds[0].name), sentence, PSEUDO_ROYAL);
    }
    if let Some(king) = side.castling_king().filter(|king| slots.contains(&king.slot)) {
        let path = "origin/(between the origin and the target)";
        let sentence =
            format!("forbid castling if {} and there is {path} attacked by enemy pieces", side.has_few(king.slot));
        out.sentence("royal-castling", sentence, PSEUDO_ROYAL);
    }
    // Fairy-Stockfish takes a royal partner to be destroyed when it leaves its square.
    let partners = side.slots("castlingRookPieces");
    if let Some(&slot) = partners.iter().find(|slot| slots.contains(slot)).filter(|_| side.castling_king().is_some()) {
        side.refuse_beside(PSEUDO_ROYAL, &[(partners.len() > 1, "a royal piece among several `castlingRookPieces`")])?;
        out.sentence("royal-partner", format!("forbid castling if {}", side.has_few(slot)), PSEUDO_ROYAL);
    }
    Ok(())
}
