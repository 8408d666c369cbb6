//! Rebirth in plain words.

use cozy_chess::Piece;

use super::{Check, Guard, Line, Rebirth, RebirthWhen};
use crate::spelling::{list, piece_name};

impl Rebirth {
    pub(super) fn rule(&self) -> String {
        let ([base, middle, tip], result) = self.names();
        let who = match self.when {
            RebirthWhen::Missing => format!("A player without a {result}"),
            RebirthWhen::Always => "A player".into(),
        };
        let lines = self.lines.iter().flat_map(|line| match line {
            Line::Diagonal => &["diagonal"][..],
            Line::Orthogonal => &["rank", "file"],
        });
        let mut conditions = vec!["the player may not start the turn in check or end it in check".to_owned()];
        if self.guard != Guard::Never {
            conditions.push(format!("no enemy piece may attack the {base}'s square"));
        }
        if self.check != Check::Never {
            conditions.push("the turn may not give check".into());
        }
        format!(
            "{who} may end any move by fusing a {base}, a {middle} and a {tip} that stand in that order on three \
             touching squares of one {}. The {base} becomes a {result}, and the other two leave the board. For this, {}.",
            list(lines, "or"),
            conditions.join("; "),
        )
    }

    pub(super) fn rulings(&self) -> Vec<String> {
        let ([base, middle, tip], result) = self.names();
        let mut rulings = vec!["A turn holds at most one rebirth, and it resets the count of quiet moves.".to_owned()];
        if self.when == RebirthWhen::Missing {
            rulings.push(format!("A {result} lost in the same move does not stand in the way of a rebirth."));
        }
        rulings.extend(match self.guard {
            Guard::Before => {
                Some(format!("Attacks on the {base}'s square are judged with the formation still standing."))
            }
            Guard::After => {
                Some(format!("Attacks on the {base}'s square are judged once the {middle} and {tip} are gone."))
            }
            Guard::Never => None,
        });
        rulings.extend(match self.check {
            Check::Either => Some("No rebirth follows a checking move, even one that would lift the check.".into()),
            Check::After => Some("A rebirth may follow a checking move if it lifts the check.".into()),
            Check::Never => None,
        });
        if self.pieces.contains(&Piece::Pawn) {
            rulings
                .push("A pawn that completes a formation on the last rank may be spent instead of promoting.".into());
        }
        rulings.push("A rebirth may follow a promotion, and the new piece may take part in it.".into());
        rulings
    }

    fn names(&self) -> ([&'static str; 3], &'static str) {
        (
            [0, 1, 2].map(|index| self.pieces.get(index).map_or("piece", |&piece| piece_name(piece))),
            piece_name(self.result),
        )
    }
}
