//! Captures that are compulsory, explode, petrify or are barred.

use super::{Kind, Output, Side, pieces};
use crate::ini::pieces::Slot;
use crate::spec::RulesError;

impl<'a> Side<'a> {
    /// The kinds that a key lists, in which `*` means nothing.
    fn listed(self, key: &str) -> Vec<&'a Kind> {
        self.kinds().filter(|kind| self.slots(key).contains(&kind.slot)).collect()
    }

    pub(super) fn petrifies(self) -> bool {
        !self.listed("petrifyOnCaptureTypes").is_empty()
    }

    /// Whether a capture can take its capturer off the board.
    pub(super) fn destroys_capturers(self) -> bool {
        self.flag("blastOnCapture") || self.petrifies()
    }
}

pub(super) fn translate(side: Side<'_>, out: &mut Output<'_>) -> Result<(), RulesError> {
    if side.flag("mustCapture") {
        out.set("capture.compulsory", true, "mustCapture");
    }
    let has_royals = side.has_royals() || side.enemy().has_royals();
    if side.flag("blastOnCapture") {
        let others = [
            (side.kinds().any(|kind| kind.slot == Slot::KING), "a `king`; use a `commoner`"),
            (side.captures_to_hand(), "`capturesToHand`"),
            (side.petrifies() || side.flag("petrifyBlastPieces"), "petrifying"),
        ];
        side.refuse_beside("blastOnCapture", &others)?;
        blast(side, has_royals, out)?;
    }
    let petrifying = side.listed("petrifyOnCaptureTypes");
    if !petrifying.is_empty() {
        let others = [
            (petrifying.iter().any(|kind| kind.slot == Slot::KING), "a `king` that petrifies"),
            (petrifying.iter().any(|kind| !side.results(kind).is_empty()), "a piece that both petrifies and promotes"),
            (side.captures_to_hand(), "`capturesToHand`"),
            (side.word("wallingRule") != "none", "`wallingRule`"),
            (side.has_hoppers() || side.flag("flyingGeneral"), "hoppers or `flyingGeneral`"),
        ];
        side.refuse_beside("petrifyOnCaptureTypes", &others)?;
        let sentence =
            format!("after a capture by {}: remove the mover, mark the target as wall", pieces("my ", &petrifying));
        out.sentence("petrify", sentence, "petrifyOnCaptureTypes");
    }
    for &slot in side.slots("mutuallyImmuneTypes").iter().filter(|&&slot| slot != Slot::ANY) {
        side.refuse_beside("mutuallyImmuneTypes", &[(has_royals, "royal pieces")])?;
        let kinds = side.kinds_in(&[slot]);
        let Some(first) = kinds.first() else { continue };
        let sentence = format!("forbid a capture by {} if the target is {}", pieces("my ", &kinds), pieces("", &kinds));
        out.sentence(&format!("{}-truce", first.name), sentence, "mutuallyImmuneTypes");
    }
    Ok(())
}

/// An immune piece survives its own capture too.
fn blast(side: Side<'_>, has_royals: bool, out: &mut Output<'_>) -> Result<(), RulesError> {
    let immune = side.kinds_in(side.slots("blastImmuneTypes"));
    let is_immune = |kind: &Kind| immune.iter().any(|immune| immune.name == kind.name);
    let promotes = |kind: &Kind| side.results(kind).into_iter().any(|result| is_immune(result) || is_immune(kind));
    let others =
        [(has_royals && !immune.is_empty(), "royal pieces"), (side.kinds().any(promotes), "promotion to or from one")];
    side.refuse_beside("blastImmuneTypes", &others)?;
    let bystanders = Vec::from_iter(side.kinds().filter(|kind| kind.slot == Slot::PAWN || is_immune(kind)));
    out.set_kinds("blast.immune", &bystanders, "blastOnCapture");
    for name in immune.iter().map(|kind| kind.name) {
        let sentence = format!("after a capture by my {name}: put my {name} on the target");
        out.sentence(&format!("{name}-survives"), sentence, "blastImmuneTypes");
    }
    Ok(())
}
