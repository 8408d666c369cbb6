//! The principal-variation search. Each way of saving work that could change its result is in `pruning`.

use super::Tree;
use super::layout::{MoveKey, WIDE};
use super::order::{Candidate, Picker};
use super::table::{Bound, Finding};
use crate::score::{FORCED, INFINITE, WIN};

/// The most moves of a node that are marked down for failing before the one that succeeded.
const REMEMBERED_FAILURES: usize = 12;

/// What the pruning rules know about a node.
pub struct Node {
    pub depth: i32,
    pub alpha: i32,
    pub beta: i32,
    /// Its exact score matters, and not just which side of a bound that lies on.
    pub is_principal: bool,
    /// It is expected to find a refutation.
    pub is_cut: bool,
    /// `None` if the side is pressed.
    pub evaluation: Option<i32>,
    /// The evaluation is better than on this side's last turn.
    pub is_improving: bool,
    /// The best score so far.
    pub best: i32,
    /// The moves searched so far.
    pub tried: usize,
}

impl Tree<'_, '_> {
    #[inline(always)]
    pub(super) fn alpha_beta_body(&mut self, depth: i32, alpha: i32, beta: i32, is_cut: bool) -> i32 {
        if depth <= 0 {
            return self.beyond_horizon(alpha, beta);
        }
        if let Some(score) = self.ending() {
            return score;
        }
        // No result here can beat a win that has been found nearer to the root.
        let (alpha, beta) = (alpha.max(self.ply as i32 - WIN), beta.min(WIN - self.ply as i32));
        if alpha >= beta {
            return alpha;
        }

        let is_principal = beta - alpha > 1;
        let finding = self.probe();
        if let Some(finding) =
            finding.filter(|found| !is_principal && found.depth >= depth && found.settles(alpha, beta))
        {
            return finding.score;
        }

        let evaluations = if self.position.is_pressed() { None } else { Some(self.evaluations(finding.as_ref())) };
        let evaluation = evaluations.map(|(_, corrected)| corrected);
        let is_improving = self.note_evaluation(evaluation);
        let mut node =
            Node { depth, alpha, beta, is_principal, is_cut, evaluation, is_improving, best: -INFINITE, tried: 0 };
        if finding.is_none() {
            self.judge_last_move();
        }
        if let Some(score) = self.prune_node(&node, finding.as_ref()) {
            return score;
        }

        let remembered = finding.and_then(|finding| finding.best);
        node.depth -= self.unguided_reduction(&node, remembered);
        let mut best = self.search_moves(&mut node, remembered);
        if self.lists_stems && node.tried > 0 && node.best <= -FORCED && node.best < beta {
            best = self.search_every_way(&mut node).or(best);
        }
        if self.is_stopped {
            return 0;
        }
        if node.tried == 0 {
            return self.score_without_moves();
        }

        let bound = match node.best {
            score if score >= beta => Bound::AtLeast,
            score if score > alpha => Bound::Exact,
            _ => Bound::AtMost,
        };
        if bound == Bound::AtMost {
            self.remember_unanswered(node.depth);
        }
        let raw = evaluations.map_or(0, |(raw, _)| raw);
        let finding = Finding {
            best: best.map(|best| best.mv.key()),
            score: node.best,
            bound,
            depth: node.depth,
            evaluation: raw,
        };
        self.table.store(self.position.hash(), self.ply, finding);
        if let Some(evaluation) = evaluation.filter(|_| !best.is_some_and(|best| best.is_forcing)) {
            self.remember_error(finding.refine(evaluation) - evaluation, node.depth);
        }
        node.best
    }

    /// Searches the node's moves until one refutes it. Gives the move that raised alpha last.
    #[inline(always)]
    fn search_moves(&mut self, node: &mut Node, remembered: Option<MoveKey>) -> Option<Candidate> {
        let mut picker = Picker::new(self, remembered);
        let (mut best, mut failures) = (None, [None; REMEMBERED_FAILURES]);
        while let Some(candidate) = picker.next(self) {
            // Making a move in the wide layout takes as long as loading its entry.
            if !WIDE {
                self.prefetch(candidate.mv);
            }
            if self.prunes_move(node, &candidate, &picker) {
                continue;
            }
            if WIDE {
                self.prefetch(candidate.mv);
            }
            let reduction = self.reduction(node, &candidate, &picker);
            let (candidate, score) = if self.lists_stems && !candidate.wins() {
                let stem = (candidate, picker.is_at_remembered_move());
                self.search_ways(
                    stem,
                    node.depth - reduction,
                    (node.alpha, node.beta),
                    &mut |tree, way, alpha, is_first| {
                        tree.after(way, |tree| {
                            tree.child(node.depth, reduction, is_first && node.tried == 0, (alpha, node.beta))
                        })
                    },
                )
            } else {
                (
                    candidate,
                    self.after(
                        &candidate,
                        #[inline(always)]
                        |tree| tree.score_in(node, reduction),
                    ),
                )
            };
            if self.is_stopped {
                break;
            }
            node.tried += 1;
            node.best = node.best.max(score);
            if score > node.alpha {
                (node.alpha, best) = (score, Some(candidate));
                self.frames[self.ply].best = Some(candidate.mv);
            }
            if score >= node.beta {
                self.remember_refutation(node.depth, &candidate, &failures);
                break;
            }
            if let Some(slot) = failures.get_mut(node.tried - 1) {
                *slot = Some((candidate.mv, candidate.is_forcing));
            }
            if self.prunes_quiets(node) && !self.tries_checks {
                picker.skip_quiets();
            }
        }
        picker.finish(self);
        best
    }

    /// A side is lost only if every way of choosing loses. Stops at the first that does not.
    #[cold]
    fn search_every_way(&mut self, node: &mut Node) -> Option<Candidate> {
        let mut best = None;
        for mv in self.position.legal_moves() {
            let candidate = self.assess(mv);
            let score = self.after(&candidate, |tree| tree.child(node.depth, 0, false, (node.alpha, node.beta)));
            if self.is_stopped {
                break;
            }
            node.best = node.best.max(score);
            if score > node.alpha {
                (node.alpha, best) = (score, Some(candidate));
            }
            if score >= node.beta || score > -FORCED {
                break;
            }
        }
        best
    }

    /// The score, for its `node`, of the move that was just made.
    #[inline(always)]
    fn score_in(&mut self, node: &Node, reduction: i32) -> i32 {
        if node.tried == 0 && !node.is_principal {
            return self.reply(self.extended(node.depth - 1), (node.alpha, node.beta), !node.is_cut);
        }
        self.child(node.depth, reduction, node.tried == 0, (node.alpha, node.beta))
    }

    /// The score, for the parent, of the move that was just made. A move after the first only has to be shown to be
    /// no better, which a shallower search with a closed window usually does.
    #[inline(always)]
    pub(super) fn child(
        &mut self,
        parent_depth: i32,
        reduction: i32,
        is_first: bool,
        (alpha, beta): (i32, i32),
    ) -> i32 {
        let depth = self.extended(parent_depth - 1);
        if !is_first {
            let reduced = (depth - reduction).clamp(0, depth);
            let mut score = self.reply(reduced, (alpha, alpha + 1), true);
            if score > alpha && reduced < depth {
                score = self.reply(depth, (alpha, alpha + 1), false);
            }
            if score <= alpha || beta - alpha == 1 {
                return score;
            }
        }
        self.reply(depth, (alpha, beta), false)
    }

    /// `is_refuted` says that the move which was just made is expected to fail.
    #[inline(always)]
    fn reply(&mut self, depth: i32, window: (i32, i32), is_refuted: bool) -> i32 {
        let is_cut = is_refuted != self.frames[self.ply].keeps_turn;
        self.for_mover(
            window,
            #[inline(always)]
            |tree, alpha, beta| tree.alpha_beta(depth, alpha, beta, is_cut),
        )
    }

    /// What the opponent can do if it is given a free move, as a score for the side that passes.
    pub(super) fn score_after_pass(&mut self, depth: i32, beta: i32) -> Option<i32> {
        self.after_pass(|tree| -tree.alpha_beta(depth, -beta, 1 - beta, false))
    }

    /// Keeps the evaluation for the nodes below, and says whether it has improved since this side's last turn.
    #[inline(always)]
    fn note_evaluation(&mut self, evaluation: Option<i32>) -> bool {
        self.frames[self.ply].evaluation = evaluation;
        self.frames[self.ply + 1].killer = None;
        let earlier = self.ply.checked_sub(2).filter(|_| self.advice.turns_alternate);
        evaluation.is_some() && earlier.is_none_or(|earlier| evaluation > self.frames[earlier].evaluation)
    }
}
