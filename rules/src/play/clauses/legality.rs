//! Whether a move that has been played on a draft may stand, and whose turn it then is.

use super::layout::Color;
use super::layout::bitboards::{Move, at_most_one};
use super::layout::compile::program::Ban;
use super::{Draft, View};

/// A turn has at most this many moves.
pub(crate) const MAX_STEP: u8 = 99;

impl<'a> View<'a> {
    /// Whether an ordinary move is safe and not forbidden.
    #[inline]
    pub fn is_lawful(&self, mv: Move) -> bool {
        let draft = self.play_ordinary(self.turn, mv);
        self.is_safe(&draft) && self.ban(mv, &draft, |_| true).is_none()
    }

    /// Whether the kings are as they must be after a move of the side to move.
    #[inline]
    pub fn is_safe(&self, draft: &Draft) -> bool {
        let (after, us) = (self.after(draft), self.turn);
        let (own, enemy) = (after.kings(us), after.kings(!us));
        let (is_royal, is_enemy_royal) = (self.side(us).is_royal, self.side(!us).is_royal);
        if is_royal && (own.is_empty() || !at_most_one(own)) || is_enemy_royal && !at_most_one(enemy) {
            return false;
        }
        is_enemy_royal && enemy.is_empty() || !after.in_check(us)
    }

    /// The first `wanted` one of the `forbid` clauses that fit a move.
    #[inline]
    pub fn ban(&self, mv: Move, draft: &Draft, wanted: impl Fn(&Ban) -> bool) -> Option<&'a Ban> {
        self.side(self.turn).program.bans.iter().find(|ban| {
            wanted(ban)
                && self.is_on(&ban.label)
                && self.triggers(&ban.trigger, mv, &self.names(mv))
                && self.after(draft).holds(&ban.leaving, &draft.names)
        })
    }

    /// The place among the side's extra moves of the one that follows a move, unless the turn passes.
    pub fn extra_move(&self, mv: Move, draft: &Draft) -> Option<u8> {
        let (program, after) = (&self.side(self.turn).program, self.after(draft));
        let ends_turn = mv.choice().is_some_and(|index| program.choices[index].ends_turn());
        if program.extra_moves.is_empty() || ends_turn || self.step >= MAX_STEP {
            return None;
        }
        let names = self.names(mv);
        let repeats = program.repeats.iter();
        let holding = repeats
            .filter(|repeat| self.triggers(&repeat.trigger, mv, &names) && after.holds(&repeat.proviso, &draft.names));
        let is_optional = |index: u8| program.extra_moves[usize::from(index)].end_of_turn.is_some();
        let first = holding
            .map(|repeat| repeat.extra_move)
            .chain(draft.extra_move)
            .min_by_key(|&index| (is_optional(index), index));
        first.filter(|_| !after.in_check(!self.turn))
    }

    /// The position in which `color` moves next after a move, at this step.
    #[inline]
    pub fn next<'d>(&self, draft: &'d Draft, color: Color) -> View<'d>
    where
        'a: 'd,
    {
        let after = View { is_mid_move: false, ..self.after(draft) };
        if color == self.turn {
            return View { step: self.step + 1, en_passant: None, ..after };
        }
        View {
            turn: color,
            step: 1,
            move_number: self.move_number.saturating_add(u32::from(color == Color::White)),
            ..after
        }
    }
}
