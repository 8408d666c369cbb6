//! The search beyond the horizon, of only those moves that gain something, until the position is quiet.

use super::Tree;
use super::layout::WIDE;
use super::order::{Candidate, bring_best_forward};
use super::table::{Bound, Finding};
use crate::score::{FORCED, INFINITE};

/// After this many moves, the rest are left out.
const MOVES_TRIED: usize = 3;
/// How far it goes where gains need not run out.
const PLIES: usize = 5;

impl Tree<'_, '_> {
    #[inline(always)]
    pub(super) fn beyond_horizon(&mut self, alpha: i32, beta: i32) -> i32 {
        if !self.advice.gains_run_out && self.prunes {
            self.quiescence_end = self.ply + PLIES;
        }
        self.quiescence(alpha, beta)
    }

    #[inline(always)]
    pub(super) fn quiescence_body(&mut self, mut alpha: i32, beta: i32) -> i32 {
        if let Some(score) = self.ending() {
            return score;
        }
        if self.ply >= self.quiescence_end {
            return self.evaluator.evaluate(&self.position);
        }
        let finding = self.probe();
        if let Some(finding) = finding.filter(|finding| finding.settles(alpha, beta)) {
            return finding.score;
        }

        // Unless it is pressed, the side to move may stand on the evaluation instead of moving.
        let is_pressed = self.position.is_pressed();
        let (raw, evaluation) = if is_pressed { (0, -INFINITE) } else { self.evaluations(finding.as_ref()) };
        let stand = finding.filter(|_| !is_pressed).map_or(evaluation, |finding| finding.refine(evaluation));
        let mut found = Finding { best: None, score: stand, bound: Bound::None, depth: 0, evaluation: raw };
        if stand >= beta {
            if finding.is_none() {
                self.table.store(self.position.hash(), self.ply, found);
            }
            return stand;
        }
        alpha = alpha.max(stand);

        let start = self.candidates.len();
        // A side is lost only if every way of choosing loses, and one that is pressed has few moves.
        let lists_stems = self.lists_stems;
        self.lists_stems &= !is_pressed;
        self.list_noisy();
        if is_pressed {
            self.list_quiet(self.candidates.len());
        }
        self.lists_stems = lists_stems;
        let mut tried = 0;
        for next in start..self.candidates.len() {
            let candidate = bring_best_forward(&mut self.candidates[next..]).expect("the range is not empty");
            if !WIDE {
                self.prefetch(candidate.mv);
            }
            if found.score > -FORCED && !self.is_worth_trying(&candidate, tried, evaluation, alpha) {
                continue;
            }
            if WIDE {
                self.prefetch(candidate.mv);
            }
            tried += 1;
            let candidate =
                if lists_stems && !is_pressed && !candidate.wins() { self.best_way(candidate) } else { candidate };
            let score = self.after(
                &candidate,
                #[inline(always)]
                |tree| tree.for_mover((alpha, beta), Self::quiescence),
            );
            found.score = found.score.max(score);
            if score > alpha {
                (alpha, found.best) = (score, Some(candidate.mv.key()));
                self.frames[self.ply].best = Some(candidate.mv);
            }
            if score >= beta || self.is_stopped {
                break;
            }
        }
        self.candidates.truncate(start);

        if is_pressed && tried == 0 {
            return self.score_without_moves();
        }
        if !self.is_stopped {
            found.bound = if found.score >= beta { Bound::AtLeast } else { Bound::AtMost };
            self.table.store(self.position.hash(), self.ply, found);
        }
        found.score
    }

    #[inline(always)]
    fn is_worth_trying(&mut self, candidate: &Candidate, tried: usize, evaluation: i32, alpha: i32) -> bool {
        let (gains, is_pressed) = (candidate.gain() > 0, self.position.is_pressed());
        if candidate.wins() || !self.prunes {
            return candidate.wins() || gains || is_pressed;
        }
        if !self.advice.values_material {
            return is_pressed && tried < MOVES_TRIED;
        }
        let could_matter = is_pressed || evaluation + candidate.gain() + self.dials.quiescence_margin > alpha;
        let has_turn = tried < if candidate.is_forcing { MOVES_TRIED } else { 1 };
        gains && could_matter && has_turn && self.exchange_reaches(candidate.mv, -self.dials.quiescence_loss)
    }
}
