//! What a move does to the board.

use super::Position;
use super::layout::bitboards::{Changes, Edit, Move, Placed};
use super::layout::compile::formation::Formation;
use super::layout::{BitBoard, HAND, Square};

impl Position<'_> {
    /// The piece that a legal move captures. It may be the mover's own.
    #[inline(always)]
    pub fn victim(&self, mv: Move) -> Option<Placed> {
        if mv.is_castling() {
            return None;
        }
        self.piece_on(if mv.is_en_passant() { self.state.en_passant?.pawn } else { mv.to() })
            .filter(|_| !mv.is_instead())
    }

    /// The square on which the piece of a move ends, which for castling is not [`Move::to`].
    #[inline(always)]
    pub(crate) fn landing(&self, mv: Move) -> Square {
        mv.landing(&self.rules.side(self.turn()).castling)
    }

    /// What a legal move does to the board.
    #[inline(always)]
    pub fn changes(&self, mv: Move) -> Changes {
        let mut changes = Changes::default();
        self.edit(mv, &mut changes);
        changes
    }

    /// The one place that says what a move does to the board.
    #[inline(always)]
    pub(crate) fn edit(&self, mv: Move, changes: &mut impl Edit) {
        if self.rules.interprets_effects() && self.may_have_effects(mv) {
            std::hint::cold_path();
            let all = self.changes_by_clauses(mv);
            all.removed().iter().for_each(|&placed| changes.remove(placed));
            return all.added().iter().for_each(|&placed| changes.add(placed));
        }
        self.edit_by_shapes(mv, changes);
    }

    /// Likewise without the effects that only clauses or an aura give.
    #[inline(always)]
    pub(super) fn edit_by_shapes(&self, mv: Move, changes: &mut impl Edit) {
        let color = self.turn();
        let mover = Placed { color, piece: mv.piece(), square: mv.from() };
        changes.remove(mover);
        if mv.is_castling() {
            let (king_to, rook_to) = self.rules.side(color).castling.landings(mv.from(), mv.to());
            let partner = Placed { color, piece: self.board.partner(mv), square: mv.to() };
            changes.remove(partner);
            changes.add(Placed { square: king_to, ..mover });
            changes.add(Placed { square: rook_to, ..partner });
        } else {
            let mut survives = true;
            if let Some(victim) = self.victim(mv) {
                changes.remove(victim);
                if let (Some(piece), Some(square)) = (self.rules.side(color).hand.gain(&self.board, victim), HAND) {
                    changes.add(Placed { color, piece, square });
                }
                if self.rules.removal_squares.has(victim.square) {
                    let removals = &self.rules.side(color).removals;
                    survives = !removals.removes_capturer(victim, mover.piece);
                    let bystanders =
                        removals.around(&self.board, mv.to()) - mv.from().bitboard() - victim.square.bitboard();
                    bystanders
                        .into_iter()
                        .filter_map(|square| self.piece_on(square))
                        .for_each(|placed| changes.remove(placed));
                }
            }
            if survives {
                changes.add(Placed { color, piece: mv.promotion().unwrap_or(mover.piece), square: mv.to() });
            }
        }
        if let (Some(0), Some(fusion)) = (mv.choice(), &self.rules.side(color).fusion) {
            fusion.fuse(color, Formation::of(mv), changes);
        }
    }

    /// Whether a clause could change the board in this move.
    #[inline]
    pub(super) fn may_have_effects(&self, mv: Move) -> bool {
        self.rules.side(self.turn()).shortlists.may_write_board(self.victim(mv).map(|victim| victim.piece))
            || mv.is_instead()
            || self.choice_of(mv).is_some_and(|choice| choice.writes.board)
    }

    /// The enemies that the side's aura acts on in a move, if that is all that the move sets off.
    #[inline(always)]
    pub(super) fn swayed(&self, mv: Move) -> Option<BitBoard> {
        let side = self.rules.side(self.turn());
        let aura = side.aura.as_ref().filter(|_| !mv.is_castling() && !mv.is_en_passant())?;
        Some(aura.on(&self.board, &side.movement)(mv))
    }

    #[inline(never)]
    fn changes_by_clauses(&self, mv: Move) -> Changes {
        let mut changes = Changes::default();
        if self.edit_by_aura(mv, &mut changes) {
            return changes;
        }
        self.with_view(|view| Changes::between(&self.board, &view.play(mv).board, mv.from()))
    }

    /// Does as [`edit`](Self::edit) if an aura is all that the move sets off, and says whether it is.
    #[inline(always)]
    pub(super) fn edit_by_aura(&self, mv: Move, changes: &mut impl Edit) -> bool {
        let (Some(swayed), Some(aura)) = (self.swayed(mv), &self.rules.side(self.turn()).aura) else { return false };
        self.edit_by_shapes(mv, changes);
        for enemy in swayed.into_iter().filter_map(|square| self.piece_on(square)) {
            changes.remove(enemy);
            if aura.converts {
                changes.add(Placed { color: !enemy.color, ..enemy });
            }
        }
        true
    }
}
