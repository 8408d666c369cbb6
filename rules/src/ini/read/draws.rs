//! Repetition, the count of quiet moves, and the other rules that judge a game by its history.

use cozy_chess::Color;

use super::{Output, Side, opposite};
use crate::spec::RulesError;

pub(super) fn translate(side: Side<'_>, out: &mut Output<'_>) -> Result<(), RulesError> {
    match side.number("nMoveRule") {
        50 => {}
        0 => out.set_for_game("draws.quiet_plies", "off", "nMoveRule"),
        moves => out.set_for_game("draws.quiet_plies", 2 * moves, "nMoveRule"),
    }
    match side.number("nFoldRule") {
        0 => out.set_for_game("draws.repetitions", "off", "nFoldRule"),
        times => repetition(side, times.max(2), out)?,
    }
    if side.word("countingRule") != "none" {
        out.leave_out("countingRule", "its counting rules");
    }
    let odds = side.word("materialCounting");
    side.refuse_if(
        ["janggi", "unweighted"].contains(&odds),
        "materialCounting",
        "is translated only if it gives draw odds",
    )?;
    if odds == format!("{:?}drawodds", side.color).to_lowercase() {
        // Fairy-Stockfish leaves these draws as they are.
        let is_draw = |key| side.word(key) == "draw";
        let other_draws = ["checkmateValue", "extinctionValue", "connectValue"].into_iter().any(is_draw);
        side.refuse_beside(
            "materialCounting",
            &[(other_draws || side.flag("flagMove") || side.flag("flagPieceSafe"), "other ways to draw")],
        )?;
        out.set("scoring.wins_draws", "always", "materialCounting");
    }
    Ok(())
}

/// `nFoldValue` is the result for the side to move, or for White. Our key is that for the side that has just moved.
fn repetition(side: Side<'_>, times: u32, out: &mut Output<'_>) -> Result<(), RulesError> {
    if times != 3 {
        out.set_for_game("draws.repetitions", times, "nFoldRule");
    }
    let (value, is_absolute) = (side.word("nFoldValue"), side.flag("nFoldValueAbsolute"));
    side.refuse_if(value == "none", "nFoldValue", "must be `win`, `loss` or `draw`")?;
    if value != "draw" {
        out.set(
            "scoring.repetition",
            if is_absolute && side.color == Color::White { value } else { opposite(value) },
            "nFoldValue",
        );
    }
    let has_goal = !side.squares("flagRegion").is_empty() || out.has_sentences();
    if value != "draw" && !side.captures_to_hand() && !has_goal {
        out.leave_out("nFoldValue", "wins by repetition once the material is too little to mate");
    }
    if value == "loss" && !is_absolute && side.game.variant.place("nFoldValue", side.color).is_some() {
        out.warn(
            "nFoldValue",
            "`loss` is for the side to move, so the side that repeats a position wins; write `win` if it should lose",
        );
    }
    if side.flag("perpetualCheckIllegal") && side.enemy().has_real_king() {
        out.set("scoring.perpetual_check", "loss", "perpetualCheckIllegal");
    }
    if side.word("chasingRule") != "none" {
        out.leave_out("chasingRule", "its rules against chasing");
    }
    if side.flag("moveRepetitionIllegal") {
        out.leave_out("moveRepetitionIllegal", "its rule against moving one piece back and forth");
    }
    Ok(())
}
