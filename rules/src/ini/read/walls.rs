//! Walls that a side places with each move.

use super::{Output, Side, pieces};
use crate::board::betza::Passage;
use crate::ini::pieces::Slot;
use crate::spec::RulesError;

impl Side<'_> {
    /// Whether walls come or go. If none does, those of the start are holes.
    pub(super) fn has_walls(self) -> bool {
        self.word("wallingRule") != "none" || self.petrifies()
    }
}

pub(super) fn translate(side: Side<'_>, out: &mut Output<'_>) -> Result<(), RulesError> {
    let rule = side.word("wallingRule");
    let wall = if rule == "duck" { "duck" } else { "wall" };
    if side.has_walls() {
        out.set_for_game(&format!("marks.{wall}.shared"), true, "wallingRule");
        out.set_for_game(&format!("marks.{wall}.blocks"), true, "wallingRule");
        side.refuse_beside("wallingRule", &[(side.flag("immobilityIllegal"), "`immobilityIllegal`")])?;
    }
    if rule == "none" {
        return Ok(());
    }
    let others = [
        (side.has_royals() || side.enemy().has_royals(), "royal pieces"),
        (side.has_hands(), "hands"),
        (side.flag("blastOnCapture"), "`blastOnCapture`"),
        (side.kinds().any(|kind| kind.letter.has_plus), "`promotedPieceType`"),
    ];
    side.refuse_beside("wallingRule", &others)?;
    side.refuse_if(rule == "edge", "wallingRule", "is not translated if it is `edge`")?;
    let region = side.squares("wallingRegion");
    let is_confined = region != side.board();
    let mut squares = match rule {
        "past" => "empty squares on the origin".into(),
        "arrow" => format!("empty squares on {}", arrows(side)?),
        _ => String::from("empty squares"),
    };
    if is_confined {
        side.refuse_beside("wallingRegion", &[(["past", "arrow"].contains(&rule), "that `wallingRule`")])?;
        squares = format!("{squares} on {}", side.place(region));
        let room = format!("((empty squares)/origin on {} except the target)", side.place(region));
        out.sentence("room-for-a-wall", format!("forbid any move if there is no {room}"), "wallingRegion");
    }
    let clear = if rule == "duck" { "clear duck, " } else { "" };
    out.sentence(
        wall,
        format!("after any move: must choose spot in {squares}: {clear}mark spot as {wall}"),
        "wallingRule",
    );
    Ok(())
}

/// The words for where the mover could go next. A piece that can always go back has at least that square.
fn arrows(side: Side<'_>) -> Result<String, RulesError> {
    let mut parts = Vec::new();
    for kind in side.kinds() {
        let quiet = kind.moves.only(|way| !way.captures);
        let has_way_back =
            |way: crate::ini::betza::Way| quiet.ways().any(|back| back.offset == (-way.offset.0, -way.offset.1));
        let is_plain = kind.slot != Slot::PAWN
            && side.results(kind).is_empty()
            && kind.first_moves.is_empty()
            && !side.holds_back(kind);
        let is_simple = is_plain && kind.moves.ways().all(|way| way.passage == Passage::Plain && has_way_back(way));
        side.refuse_beside("wallingRule", &[(!is_simple, "a piece that promotes, hops or cannot go back")])?;
        parts.extend(
            quiet.ours(side.game.size).map(|moves| format!("({moves} from (mover on {}))", pieces("", &[kind]))),
        );
    }
    Ok(parts.join("/"))
}
