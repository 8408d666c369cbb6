//! Pawns in plain words.

use cozy_chess::Piece;

use super::{Direction, Pawn};
use crate::spec::Explanation;
use crate::spelling::{any_of, list};

impl Pawn {
    pub(super) fn describe(&self, out: &mut Explanation) {
        if self.has_new_directions() {
            self.describe_directions(out);
        }
        if self.first_rank {
            out.rules.push("Pawns may stand on their first rank.".into());
        }
        if self.double_step_ranks.contains(&1) {
            out.rulings.push("A double step may be taken en passant, unless it is from the first rank.".into());
        }
        match self.double_step_ranks[..] {
            [2] => {}
            [] => out.rules.push("Pawns have no double step.".into()),
            ref ranks => {
                let (ranks, risk) =
                    (list(ranks, "or"), if ranks[0] == 1 { "" } else { ", and may then be taken en passant" });
                out.rules.push(format!("A pawn may double-step from rank {ranks}, counted from its own side{risk}."));
            }
        }
        for (zone, squares) in [(&self.double_step_zone, "two"), (&self.triple_step_zone, "three")] {
            out.rules.extend(
                zone.iter()
                    .map(|zone| format!("A pawn may step {squares} squares from {zone}, counted from its own side.")),
            );
        }
        if !self.en_passant {
            out.rules.push("There is no capture en passant.".into());
        }
        if self.sideways {
            out.rules.push(
                "A pawn may step sideways onto an empty square, which does not reset the count of quiet moves.".into(),
            );
        }
        if self.backward {
            out.rules.push(
                "A pawn may step back onto an empty square, but not onto its first rank. A pawn's move resets the \
                 count of quiet moves only if it captures or promotes."
                    .into(),
            );
        }
        let promotions = self.promotion_kinds();
        if promotions.is_empty() {
            out.rules.push("A pawn does not promote.".into());
        } else if promotions != Self::default().promotion_kinds() {
            let only = if self.promotions.contains(&Piece::King) { "" } else { " only" };
            out.rules.push(format!("A pawn promotes{only} to {}.", any_of(&promotions)));
        }
    }

    fn describe_directions(&self, out: &mut Explanation) {
        let [steps, captures] = [&self.all_steps(), &self.captures].map(|directions| match &directions[..] {
            [] => "in no direction".into(),
            directions => list(directions.iter().map(|direction| direction.words()), "or"),
        });
        out.rules.push(format!("A pawn steps {steps}, and captures {captures}."));
        let rulings = [
            (self.steps.contains(&Direction::ForwardDiagonal), "A double step goes twice in one forward direction."),
            (
                self.steps.iter().chain(&self.captures).any(|direction| direction.ranks() < 0),
                "No pawn goes back onto its first rank.",
            ),
            (
                self.steps.contains(&Direction::BackwardDiagonal),
                "A pawn's move resets the count of quiet moves only if it captures or promotes.",
            ),
            (
                self.en_passant && !self.captures.is_empty(),
                "A pawn takes en passant by capturing onto the square that was skipped.",
            ),
        ];
        out.rulings.extend(rulings.into_iter().filter(|&(holds, _)| holds).map(|(_, ruling)| ruling.into()));
    }
}

impl Direction {
    fn words(self) -> &'static str {
        ["straight ahead", "diagonally ahead", "sideways", "straight back", "diagonally back"][self as usize]
    }
}
