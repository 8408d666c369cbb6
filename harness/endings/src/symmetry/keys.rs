//! Whether a symmetry keeps what the keys say. Those that are not named here read no square and no direction.

use rulesmith_rules::Color;
use rulesmith_rules::general::{BitBoard, Piece};
use rulesmith_rules::keys::{KingLoss, SideRules, Zone};

use super::Test;
use crate::facts::{promotion_zone, rank};

impl Test<'_> {
    pub(super) fn keeps_keys(&self, color: Color) -> bool {
        let (set, side) = (self.facts.set(), self.facts.set().side(color));
        let (goal, size) = (side.goal.squares(), set.board.size());
        let poisoned = |owner| side.poison.ranks.iter().flat_map(|&number| rank(set, owner, number)).collect();
        let may_be_poisoned = side.poison.enabled && self.kinds.has_any_of(self.facts, &side.poison.kinds());

        self.kinds.iter().all(|piece| self.keeps_kind(color, piece))
            && self.keeps_own(color, |owner| goal.iter().map(|&square| size.relative(square, owner)).collect())
            && (!may_be_poisoned || self.keeps_own(color, poisoned))
            && self.keeps_start(side)
            && self.keeps_zone(color, &side.hand.zone)
            && (side.hand.one_per_file.is_empty() || !self.symmetry.transposes)
    }

    /// Whether it keeps how a kind moves by the keys.
    pub(super) fn keeps_movement(&self, color: Color, piece: Piece) -> bool {
        let (pieces, kind) = (&self.facts.set().side(color).pieces, self.facts.kind(color, piece));
        let betza = match piece {
            Piece::Pawn => "",
            Piece::Knight => &pieces.knight,
            Piece::Bishop => &pieces.bishop,
            Piece::Rook => &pieces.rook,
            Piece::Queen => &pieces.queen,
            Piece::King => &pieces.king,
            _ => &kind.moves,
        };
        self.keeps_moves(betza)
            && self.keeps_zone(color, &kind.zone)
            && (self.keeps_forward() || !self.facts.is_pawn(color, piece))
    }

    /// How many kings a side must keep, and which kinds, may follow from what it starts with.
    fn keeps_start(&self, side: &SideRules) -> bool {
        let reads_start = side.king.loss == KingLoss::Any || side.extinction.enabled;
        let count = |color, piece| self.facts.squares_at_start(color, piece).len();
        let is_even = |piece| count(Color::White, piece) == count(Color::Black, piece);
        !(reads_start && self.symmetry.swaps_colours) || self.facts.rules.general().kinds().into_iter().all(is_even)
    }

    fn keeps_kind(&self, color: Color, piece: Piece) -> bool {
        let (set, kind, is_pawn) = (self.facts.set(), self.facts.kind(color, piece), self.facts.is_pawn(color, piece));
        let promotes = is_pawn || !kind.promotions.is_empty();
        self.keeps_movement(color, piece)
            && self.keeps_zone(color, &kind.drop_zone)
            && (!promotes || self.keeps_own(color, |owner| promotion_zone(set, owner)))
            && (!is_pawn || self.keeps_pawn_keys(color, set.side(color)))
    }

    fn keeps_pawn_keys(&self, color: Color, side: &SideRules) -> bool {
        let files = self.facts.set().board.files as usize;
        let promotions = |file: usize| side.promotion.files.get(file).map_or(&[][..], Vec::as_slice);
        let wings_are_alike = (0..files).all(|file| promotions(file) == promotions(files - 1 - file));
        (wings_are_alike || !self.symmetry.mirrors_files)
            && self.keeps_zone(color, &side.pawn.double_step_zone)
            && self.keeps_zone(color, &side.pawn.triple_step_zone)
    }

    fn keeps_zone(&self, color: Color, zone: &Option<Zone>) -> bool {
        zone.as_ref().is_none_or(|zone| self.keeps_own(color, |owner| zone.squares(self.facts.set(), owner)))
    }

    /// Whether it keeps the squares that a rule of `color` names. Only if the colours are swapped, and so have the same
    /// rules, does it matter what that rule would mean for the other.
    pub(super) fn keeps_own(&self, color: Color, squares: impl Fn(Color) -> BitBoard) -> bool {
        self.keeps(|owner| squares(if self.symmetry.swaps_colours { owner } else { color }))
    }
}
