//! What a node's outcome teaches the history.

use super::Tree;
use super::layout::Move;
use super::order::{Candidate, victim_kind};

/// The most that one node changes a record.
const MAX_BONUS: i32 = 2500;
/// About what having the move adds to the evaluations of two positions in a row.
const TEMPO: i32 = 20;

impl Tree<'_, '_> {
    /// Rewards the move that refuted this node, and marks down the `failures` before it: each with whether it was
    /// forcing.
    pub(super) fn remember_refutation(
        &mut self,
        depth: i32,
        refutation: &Candidate,
        failures: &[Option<(Move, bool)>],
    ) {
        let (us, context, dials) = (self.position.turn(), self.context(), &self.dials);
        let reward = (dials.reward_per_ply * depth + dials.reward_base).min(MAX_BONUS);
        let penalty = (dials.penalty_per_ply * depth + dials.penalty_base).min(MAX_BONUS);
        let failures = failures.iter().map_while(|&failure| failure).map(|(mv, is_forcing)| (mv, is_forcing, -penalty));
        for (mv, is_forcing, bonus) in failures.chain([(refutation.mv, refutation.is_forcing, reward)]) {
            if is_forcing {
                self.history.reward_capture(us, mv, victim_kind(&self.position, mv), bonus);
            } else if !refutation.is_forcing {
                self.history.reward_quiet(us, mv, context, bonus);
            }
        }
        if !refutation.is_forcing {
            self.frames[self.ply].killer = Some(refutation.mv);
        }
    }

    /// Rewards the quiet move that led here, since this node found no good answer to it.
    #[inline(always)]
    pub(super) fn remember_unanswered(&mut self, depth: i32) {
        if let Some(mv) = self.frames[self.ply].quiet_move {
            let bonus = (self.dials.reward_unanswered * depth).min(MAX_BONUS);
            self.history.reward_quiet(!self.position.turn(), mv, self.frames[self.ply - 1].context, bonus);
        }
    }

    /// Rewards the quiet move that led here by what it added to the evaluation.
    #[inline(always)]
    pub(super) fn judge_last_move(&mut self) {
        let (parent, own) = (&self.frames[self.ply - 1], &self.frames[self.ply]);
        if let (Some(mv), Some(before), Some(after)) = (own.quiet_move, parent.evaluation, own.evaluation) {
            let bonus = self.dials.reward_evaluation * (TEMPO - after - before).clamp(-150, 150) / 16;
            self.history.reward_quiet_anywhere(!self.position.turn(), mv, bonus);
        }
    }

    /// Notes that a search of this depth found `error` more than the corrected evaluation.
    #[inline(always)]
    pub(super) fn remember_error(&mut self, error: i32, depth: i32) {
        self.history.correct(&self.position, error * depth * self.dials.correction_rate / 64);
    }
}
