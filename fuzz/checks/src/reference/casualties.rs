//! What a capture takes from the board besides its victim: poison and blasts.

use rulesmith_rules::Color;
use rulesmith_rules::general::{Piece, Square};

use super::{Board, Model, offset};

impl Model {
    /// Poison belongs to the victim's owner, and so does the list of those who are immune to it.
    pub(super) fn poisons(&self, victim: (Color, Piece), square: Square, capturer: Piece) -> bool {
        self.is_poisoned(victim, square) && !self.army(victim.0).poison_immune.contains(&capturer)
    }

    pub(super) fn is_poisoned(&self, (owner, piece): (Color, Piece), square: Square) -> bool {
        let rule = &self.side(owner).poison;
        rule.enabled && self.army(owner).poisoned.contains(&piece) && rule.ranks.contains(&self.own_rank(square, owner))
    }

    /// Clears the centre, and the eight squares around it of all that the capturer's table does not spare.
    pub(super) fn explode(&self, board: &mut Board, capturer: Color, centre: Square) {
        let immune = &self.army(capturer).blast_immune;
        for square in board.occupied() {
            let is_near = matches!(offset(centre, square, capturer), (-1..=1, -1..=1));
            if is_near && board.at(square).is_some_and(|(_, piece)| square == centre || !immune.contains(&piece)) {
                board.put(square, None);
            }
        }
    }
}
