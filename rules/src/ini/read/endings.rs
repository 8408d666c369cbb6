//! Extinction, flags, rows and stalemate.
//!
//! Fairy-Stockfish asks for these in that order, and for each first about the side that has just moved. That side's
//! sentences run first, so they speak for both sides where the order matters.

use cozy_chess::Color;

use super::{Form, Kind, Output, Side, opposite, pieces, verb};
use crate::board::grid::BitBoard;
use crate::ini::pieces::Slot;
use crate::spec::RulesError;

const EXTINCTION: &str = "extinctionValue";

impl<'a> Side<'a> {
    /// The types that this side can run out of. Royal pieces cannot be captured, but by a blast.
    fn mortal_slots(self) -> Vec<Slot> {
        let applies =
            self.word(EXTINCTION) != "none" && (!self.flag("extinctionPseudoRoyal") || self.flag("blastOnCapture"));
        let is_listed = |slot: &Slot| applies && self.slots("extinctionPieceTypes").contains(slot);
        let lasts = |&slot: &Slot| {
            self.has_real_king() && self.number("extinctionPieceCount") == 0 && [Slot::ANY, Slot::KING].contains(&slot)
        };
        Slot::all().chain([Slot::ANY]).filter(is_listed).filter(|slot| !lasts(slot)).collect()
    }

    /// Whether a move of this side can bring its own extinction nearer.
    fn can_harm_itself(self) -> bool {
        let listed = self.kinds().filter(|kind| self.mortal_slots().contains(&kind.slot));
        let promotes_away = { listed }.any(|kind| !self.results(kind).is_empty());
        promotes_away || self.destroys_capturers() && !self.mortal_slots().is_empty()
    }

    /// Whether each extinction is a win for the side that has just moved, which then comes before any other end.
    fn extinction_favours_mover(self) -> bool {
        let is_moot = |side: Self| side.mortal_slots().is_empty();
        is_moot(self) && is_moot(self.enemy())
            || self.word(EXTINCTION) == "loss" && !self.can_harm_itself() && !self.enemy().can_harm_itself()
    }

    /// Whether our keys for extinction say it all.
    fn has_plain_extinction(self) -> bool {
        let counts_to_zero =
            self.number("extinctionPieceCount") == 0 && self.number("extinctionOpponentPieceCount") == 0;
        let is_one_kind = |&slot: &Slot| slot != Slot::ANY && self.kinds_in(&[slot]).len() == 1;
        // In our key, all six kinds of chess would stand for every kind.
        let of_chess =
            self.kinds_in(&self.mortal_slots()).into_iter().filter(|kind| kind.name.in_chess().is_some()).count();
        let is_listable =
            self.mortal_slots() == [Slot::ANY] || self.mortal_slots().iter().all(is_one_kind) && of_chess < 6;
        let is_ordered = self.word(EXTINCTION) == "win" || self.extinction_favours_mover();
        self.game.form == Form::Shortest
            && counts_to_zero
            && !self.flag("extinctionClaim")
            && !self.has_hands()
            && is_listable
            && is_ordered
    }

    fn has_extinction_keys(self) -> bool {
        self.has_plain_extinction() && self.enemy().has_plain_extinction()
    }

    /// Whether the side's extinction is that of a capturable king.
    pub(super) fn loses_with_king(self) -> bool {
        self.has_extinction_keys()
            && self.word(EXTINCTION) == "loss"
            && self.king().is_some_and(|king| self.mortal_slots() == [king.slot])
    }

    /// The words for this side's pieces of some types. `owner` is `my ` or `enemy `.
    fn men(self, owner: &str, slots: &[Slot]) -> String {
        if slots.is_empty() || slots.contains(&Slot::ANY) {
            format!("{owner}pieces")
        } else {
            pieces(owner, &self.kinds_in(slots))
        }
    }

    /// The words for how many pieces of a type a side has, on the board and in hand.
    fn stock(self, owner: &str, slot: Slot) -> String {
        let held = Vec::from_iter(self.kinds_in(&[slot]).into_iter().filter(|kind| !kind.letter.has_plus));
        let in_hand = if slot == Slot::ANY { "pieces".into() } else { pieces("", &held) };
        let in_hand = (self.has_hands() && !held.is_empty()).then(|| format!(" + count({in_hand} in {owner}hand)"));
        format!("count({}){}", self.men(owner, &[slot]), in_hand.unwrap_or_default())
    }

    /// The condition that this side is extinct, in a sentence of `speaker`.
    fn is_extinct(self, speaker: Color) -> Option<String> {
        let (own, other, has, moved) = match speaker == self.color {
            true => ("my ", "enemy ", "I have", "enemy is to move"),
            false => ("enemy ", "my ", "enemy has", "I am to move"),
        };
        let (most, least) = (self.number("extinctionPieceCount"), self.number("extinctionOpponentPieceCount"));
        let conditions = self.mortal_slots().into_iter().map(|slot| {
            let few = match most {
                0 if !self.has_hands() => format!("{has} no {}", self.men("", &[slot])),
                _ => format!("{} <= {most}", self.stock(own, slot)),
            };
            let theirs = self.stock(other, slot);
            match (self.flag("extinctionClaim"), least) {
                (true, _) => format!("{few} and ({theirs} > {least} or {moved} and {theirs} >= {least})"),
                (false, 0) => few,
                (false, _) => format!("{few} and {theirs} >= {least}"),
            }
        });
        conditions.reduce(|all, next| format!("{all} or {next}"))
    }

    fn flag_region(self) -> BitBoard {
        self.squares("flagRegion")
    }

    /// The condition that this side has reached its flag, in a sentence of `speaker`.
    fn has_flag(self, speaker: Self, must_be_safe: bool) -> Option<String> {
        let (own, other, has) =
            if speaker.color == self.color { ("my ", "enemy ", "I have") } else { ("enemy ", "my ", "enemy has") };
        let (region, needed) = (speaker.place(self.flag_region()), self.number("flagPieceCount"));
        let arrived = format!("{} on {region}", self.men(own, self.slots("flagPiece")));
        let any = format!("{has} {} on {region}", self.men("", self.slots("flagPiece")));
        let reached = match (needed, self.flag("flagPieceBlockedWin")) {
            (0 | 1, _) => any,
            (_, false) => format!("count({arrived}) >= {needed}"),
            (_, true) => format!("(count({arrived}) >= {needed} or {any} and there is no empty square on {region})"),
        };
        let safe = format!(" and (count({arrived}) != {needed} or there is no {arrived} attacked by {other}pieces)");
        (!self.flag_region().is_empty()).then(|| reached + if must_be_safe { &safe } else { "" })
    }

    fn races_with_king(self) -> bool {
        self.slots("flagPiece") == [Slot::KING]
    }
}

pub(super) fn translate(side: Side<'_>, out: &mut Output<'_>) -> Result<(), RulesError> {
    let has_later_end = !(side.flag_region() | side.enemy().flag_region()).is_empty() || side.number("connectN") > 0;
    extinction(side, has_later_end, out)?;
    flags(side, out)?;
    rows(side, out)?;
    if let Some(in_check) = side.check_of_royals() {
        let mate = format!(
            "{} if I am to move and ({in_check}) and I cannot play any move",
            verb(side.word("checkmateValue"))
        );
        out.sentence("royal-mate", mate, "extinctionPseudoRoyal");
    }
    stalemate(side, out)
}

fn extinction(side: Side<'_>, has_later_end: bool, out: &mut Output<'_>) -> Result<(), RulesError> {
    let (slots, result) = (side.mortal_slots(), side.word(EXTINCTION));
    if side.flag("blastOnCapture") && side.flag("extinctionPseudoRoyal") {
        let is_atomic =
            result == "loss" && side.number("extinctionPieceCount") + side.number("extinctionOpponentPieceCount") == 0;
        // In Fairy-Stockfish a royal piece gives check from afar, though it could not survive that capture.
        let is_near = |king: &Kind| {
            king.moves.only(|way| way.captures).offsets().iter().all(|(files, ranks)| files.abs().max(ranks.abs()) == 1)
        };
        let is_single = side.sole_royal().is_some_and(|king| slots == [king.slot] && is_near(king))
            && !side.flag("extinctionClaim");
        let cause = "is translated beside `blastOnCapture` only for one royal piece a side, which captures by a step \
                     and whose loss loses";
        return side.refuse_if(!is_atomic || !is_single, "extinctionPseudoRoyal", cause);
    }
    side.refuse_beside(
        EXTINCTION,
        &[(side.flag("checkCounting") && !side.extinction_favours_mover(), "`checkCounting`")],
    )?;
    if side.has_extinction_keys() {
        if !slots.is_empty() && !side.loses_with_king() {
            let kinds: Vec<&Kind> = side.kinds_in(&slots);
            out.set_kinds("extinction.pieces", &kinds, "extinctionPieceTypes");
            out.set(
                "extinction.when",
                if slots == [Slot::ANY] || kinds.len() == 1 { "all" } else { "any" },
                EXTINCTION,
            );
            out.set("extinction.result", result, EXTINCTION);
        }
        return Ok(());
    }
    if let Some(condition) = side.is_extinct(side.color) {
        out.sentence("extinct", format!("{} if {condition}", verb(result)), EXTINCTION);
    }
    if let Some(condition) =
        side.enemy().is_extinct(side.color).filter(|_| has_later_end && !side.extinction_favours_mover())
    {
        out.sentence("enemy-extinct", format!("{} if {condition}", verb(opposite(result))), EXTINCTION);
    }
    Ok(())
}

fn flags(side: Side<'_>, out: &mut Output<'_>) -> Result<(), RulesError> {
    let (enemy, has_reply, is_safe) = (side.enemy(), side.flag("flagMove"), side.flag("flagPieceSafe"));
    let own = side.has_flag(side, is_safe);
    if !has_reply && !is_safe {
        let is_king = side
            .king()
            .is_some_and(|king| side.slots("flagPiece") == [king.slot] && side.kinds_in(&[king.slot]).len() == 1);
        let is_key = is_king
            && side.number("flagPieceCount") <= 1
            && side.extinction_favours_mover()
            && side.game.form == Form::Shortest;
        let moved = if side.flag("flagPieceBlockedWin") { "enemy is to move and " } else { "" };
        match own {
            Some(_) if is_key && side.king().is_some_and(|king| side.can_have(king)) => {
                let squares = side.flipped(side.flag_region()).into_iter().map(|square| square.to_string());
                out.set("goal.king_squares", Vec::from_iter(squares), "flagRegion");
            }
            Some(own) => out.sentence("flag", format!("win if {moved}{own}"), "flagRegion"),
            None => {}
        }
        return Ok(());
    }
    let key = if has_reply { "flagMove" } else { "flagPieceSafe" };
    let others = [
        (
            side.flag("checkCounting") || !side.extinction_favours_mover(),
            "`checkCounting`, or extinction by one's own move",
        ),
        (is_safe && side.destroys_capturers(), "blasts or petrifying"),
    ];
    if own.is_some() {
        side.refuse_beside(key, &others)?;
    }
    let mut end =
        |name, verb, condition: String| out.sentence(name, format!("{verb} if enemy is to move and {condition}"), key);
    if let Some(theirs) = enemy.has_flag(side, is_safe && !has_reply) {
        let both_draw = !has_reply || side.color == Color::Black && side.races_with_king();
        if let Some(own) = own.as_ref().filter(|_| both_draw) {
            end("both-flags", "draw", format!("{theirs} and {own}"));
        }
        end("enemy-flag", "lose", theirs);
    }
    if let Some(own) = own.filter(|_| is_safe || enemy.races_with_king()) {
        let may_equal = has_reply && side.color == Color::White && enemy.races_with_king() && enemy.has_real_king();
        let to_flag = format!("by enemy king to {}", side.place(enemy.flag_region()));
        let can_arrive = match side.flag("mustCapture") {
            true => format!(
                "(enemy can play a capture {to_flag}) or (enemy can play any move {to_flag}) and (enemy cannot play a capture)"
            ),
            false => format!("enemy can play any move {to_flag}"),
        };
        end(
            "flag",
            "win",
            if may_equal { format!("{own} and (enemy is in check or not ({can_arrive}))") } else { own },
        );
    }
    Ok(())
}

fn rows(side: Side<'_>, out: &mut Output<'_>) -> Result<(), RulesError> {
    let (length, result) = (side.number("connectN"), side.word("connectValue"));
    let lines = [
        ("connectHorizontal", "rW"),
        ("connectVertical", "fW"),
        ("connectDiagonal", "frF"),
        ("connectDiagonal", "flF"),
    ];
    let steps = Vec::from_iter(lines.into_iter().filter(|(key, _)| side.flag(key)).map(|(_, step)| step));
    if length == 0 || steps.is_empty() {
        return Ok(());
    }
    // A `*` that a file writes stands for no type, unlike the default.
    let is_written = side.game.variant.place("connectPieceTypes", side.color).is_some();
    let slots = side.slots("connectPieceTypes");
    side.refuse_if(
        slots.is_empty() || is_written && slots.contains(&Slot::ANY),
        "connectPieceTypes",
        "must list letters",
    )?;
    side.refuse_if(result == "none", "connectValue", "must be `win`, `loss` or `draw`")?;
    side.refuse_if(length > 6, "connectN", "is translated only up to 6")?;
    side.refuse_beside(
        "connectN",
        &[(side.flag("checkCounting") || side.flag("flagMove") || side.flag("flagPieceSafe"), "other wins that wait")],
    )?;
    let men = side.men("my ", slots);
    let row = |step| (1..length).fold(men.clone(), |shorter, _| format!("{men} on {step} from ({shorter})"));
    let rows = Vec::from_iter(steps.into_iter().map(|step| format!("there is {}", row(step))));
    out.sentence("row", format!("{} if enemy is to move and ({})", verb(result), rows.join(" or ")), "connectN");
    Ok(())
}

fn stalemate(side: Side<'_>, out: &mut Output<'_>) -> Result<(), RulesError> {
    let result = side.word("stalemateValue");
    side.refuse_if(result == "none", "stalemateValue", "must be `win`, `loss` or `draw`")?;
    if result != "draw" && side.flag("stalematePieceCount") {
        let is_safe = if side.has_royals() { " and I am not in check" } else { "" };
        for (name, result, sign) in
            [("stalemate-with-fewer", result, '<'), ("stalemate-with-more", opposite(result), '>')]
        {
            let count = format!("count(my pieces) {sign} count(enemy pieces)");
            let sentence = format!("{} if I am to move and {count}{is_safe} and I cannot play any move", verb(result));
            out.sentence(name, sentence, "stalematePieceCount");
        }
    } else if result != "draw" {
        out.set("goal.stalemate", opposite(result), "stalemateValue");
    }
    Ok(())
}
