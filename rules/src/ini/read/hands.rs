//! Captures to the hand, drops and gating.

use cozy_chess::Color;

use super::{Kind, Output, Side, pieces};
use crate::board::grid::BitBoard;
use crate::ini::pieces::Slot;
use crate::spec::RulesError;

impl Side<'_> {
    /// Whether a piece can be in either hand, and leave it.
    pub(super) fn has_hands(self) -> bool {
        let can_fill = self.flag("capturesToHand") || self.game.start.held().next().is_some();
        can_fill && (self.flag("pieceDrops") || self.flag("seirawanGating"))
    }

    pub(super) fn captures_to_hand(self) -> bool {
        self.has_hands() && self.flag("capturesToHand")
    }

    /// Where a kind may come from the hand, on an empty board.
    pub(super) fn drop_squares(self, kind: &Kind) -> BitBoard {
        if !self.has_hands() || kind.letter.has_plus || kind.slot == Slot::KING {
            return BitBoard::EMPTY;
        }
        let mut squares = self.squares("dropRegion");
        if kind.slot == Slot::PAWN && !self.flag("promotionZonePawnDrops") {
            squares -= self.squares("promotionRegion");
        }
        if kind.slot == Slot::PAWN && !self.flag("firstRankPawnDrops") {
            squares -= self.rank(1);
        }
        if kind.slot.is("rook") && self.flag("sittuyinRookDrop") {
            squares &= self.rank(1);
        }
        squares
    }
}

pub(super) fn translate(side: Side<'_>, out: &mut Output<'_>) -> Result<(), RulesError> {
    let gates = side.flag("gating") && side.flag("seirawanGating");
    side.refuse_if(side.flag("seirawanGating") && !gates, "seirawanGating", "needs `gating = true`")?;
    side.refuse_if(side.flag("gating") && !gates, "gating", "is translated only with `seirawanGating = true`")?;
    if !side.has_hands() {
        let counts_hands = side.flag("capturesToHand") && side.word("extinctionValue") != "none";
        return side.refuse_if(counts_hands, "capturesToHand", "needs `pieceDrops = true` in a game with extinction");
    }
    let is_king = |letter: char| side.game.variant.slot(letter) == Some(Slot::KING);
    side.refuse_if(
        side.game.start.held().any(|figure| is_king(figure.letter.capital)),
        "startFen",
        "has a king in hand",
    )?;
    out.set("hand.resets_clock", true, "pieceDrops");
    if side.captures_to_hand() {
        captures(side, out)?;
    }
    let held = Vec::from_iter(side.kinds().filter(|kind| !kind.letter.has_plus && kind.slot != Slot::KING));
    if gates {
        gating(side, &held, out)?;
    }
    if side.flag("pieceDrops") {
        drops(side, &held, out)
    } else {
        out.set("hand.drops", false, "pieceDrops");
        Ok(())
    }
}

fn captures(side: Side<'_>, out: &mut Output<'_>) -> Result<(), RulesError> {
    out.set("hand.captures", true, "capturesToHand");
    if side.flag("dropLoop") {
        side.refuse_beside("dropLoop", &[(side.kinds().any(|kind| kind.letter.has_plus), "`promotedPieceType`")])?;
        out.set("hand.reverts", false, "dropLoop");
        return Ok(());
    }
    // What comes of a promotion as a pawn goes to the hand as the last of `promotionPawnTypes`, and ours as a pawn.
    for kind in side.kinds() {
        let results = Vec::from_iter(side.results(kind).into_iter().filter(|result| !result.letter.has_plus));
        let reverts_to_pawn = kind.slot == Slot::PAWN && side.slots("promotionPawnTypes").last() == Some(&Slot::PAWN);
        let promotes_again = results.iter().any(|result| !side.results(result).is_empty());
        let others = [
            (!results.is_empty() && !reverts_to_pawn, "`promotionPawnTypes` other than the pawn"),
            (promotes_again, "a promoted pawn that promotes again"),
        ];
        side.refuse_beside("capturesToHand", &others)?;
    }
    Ok(())
}

fn gating(side: Side<'_>, held: &[&Kind], out: &mut Output<'_>) -> Result<(), RulesError> {
    let is_confined = |kind: &&Kind| {
        let squares = side.drop_squares(kind) & side.region(kind).unwrap_or(side.board()) & side.rank(1);
        squares != side.rank(1)
            && !(kind.slot == Slot::PAWN && squares.is_empty() && !side.may_stand_on_first_rank(kind))
    };
    let promotes = |kind: &Kind| side.may_stand_on_first_rank(kind) && !side.results(kind).is_empty();
    let others = [
        (held.iter().any(is_confined) || !side.slots("dropNoDoubled").is_empty(), "limits on drops"),
        (
            !side.flag("dropChecks") || !side.flag("checking") || side.flag("immobilityIllegal"),
            "limits on checks or squares",
        ),
        (side.kinds().any(promotes), "a piece of the first rank that promotes"),
        (side.number("castlingRank") != 1, "`castlingRank`"),
        (side.has_hoppers(), "hoppers"),
        (side.flag("extinctionPseudoRoyal") || side.flag("mustDrop"), "`extinctionPseudoRoyal` or `mustDrop`"),
    ];
    side.refuse_beside("seirawanGating", &others)?;
    out.set("hand.gating", true, "seirawanGating");
    Ok(())
}

fn drops(side: Side<'_>, held: &[&Kind], out: &mut Output<'_>) -> Result<(), RulesError> {
    let region = side.squares("dropRegion");
    if region != side.board() {
        out.set("hand.zone", side.zone(region), "dropRegion");
    }
    for kind in held {
        let mut by_keys = region;
        if kind.slot == Slot::PAWN {
            let ends = [(1, side.may_stand_on_first_rank(kind)), (side.game.size.ranks.into(), side.is_stranded(kind))];
            ends.into_iter().filter(|&(_, is_open)| !is_open).for_each(|(rank, _)| by_keys -= side.rank(rank));
        }
        if !by_keys.is_subset(side.drop_squares(kind)) {
            out.set_of(kind, "drop_zone", side.zone(side.drop_squares(kind)), "dropRegion");
        }
    }
    if side.flag("mustDrop") {
        let has_type = side.slots("mustDropType").iter().any(|&slot| slot != Slot::ANY);
        side.refuse_beside("mustDrop", &[(has_type, "`mustDropType`"), (side.flag("mustCapture"), "`mustCapture`")])?;
        out.set("hand.compulsory", true, "mustDrop");
    }
    if let Some(&kind) = held.iter().find(|kind| side.slots("dropNoDoubled").contains(&kind.slot)) {
        match (side.kinds_in(&[kind.slot]), side.number("dropNoDoubledCount")) {
            (alike, 1) if alike.len() == 1 => out.set_kinds("hand.one_per_file", &alike, "dropNoDoubled"),
            (alike, most) => {
                let on_file = format!("count({} on file of the target)", pieces("my ", &alike));
                out.sentence(
                    "full-file",
                    format!("forbid a drop of {} if {on_file} >= {most}", kind.name),
                    "dropNoDoubled",
                );
            }
        }
    }
    if side.enemy().has_real_king() {
        let pawns = Vec::from_iter(held.iter().copied().filter(|kind| kind.slot.is("shogiPawn")));
        if !side.flag("dropChecks") {
            out.set_kinds("hand.no_check", held, "dropChecks");
        } else if side.flag("shogiPawnDropMateIllegal") && !pawns.is_empty() {
            out.set_kinds("hand.no_mate", &pawns, "shogiPawnDropMateIllegal");
        }
    }
    let rule = side.word("enclosingDrop");
    side.refuse_if(!["none", "top"].contains(&rule), "enclosingDrop", "is translated only if it is `top`")?;
    if rule == "top" {
        side.refuse_beside("enclosingDrop", &[(!side.game.start.diagram.holes.is_empty(), "walls")])?;
        let (bottom, up) = if side.color == Color::White { ("rank 1", "fW") } else { ("their rank 1", "bW") };
        out.sentence(
            "falls",
            format!("forbid a drop if the target is not on ({bottom})/({up} from pieces)"),
            "enclosingDrop",
        );
    }
    Ok(())
}
