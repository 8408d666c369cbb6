//! Iterative deepening, and the root of each iteration.

use std::collections::HashSet;
use std::mem::replace;

use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;
use rulesmith_rules::Game;

use super::layout::Move;
use super::order::{Candidate, Picker};
use super::pace::Pace;
use super::{Choice, Limits, MAX_PLY, Tree, layout};
use crate::score::{self, FORCED, INFINITE, WIN};
use crate::searcher::{Listener, line};

/// The first iteration may use this many nodes for each line whatever the limit, so that a move is never chosen unseen.
const FIRST_ITERATION_NODES: u64 = 2000;
/// From this depth on, an iteration first tries a window around the last score.
const ASPIRATION_DEPTH: u32 = 4;

pub(super) struct RootMove {
    pub candidate: Candidate,
    /// Whether it stands for all moves that differ from it only in their choice. It is the best of them so far.
    is_stem: bool,
    /// Of its searches so far.
    nodes: u64,
    noise: i32,
    /// Without noise. It is kept up to date only for a move that has filled a place.
    pub score: i32,
}

pub(super) fn last_depth(limits: &Limits<'_>) -> u32 {
    limits.depth.unwrap_or(u32::MAX).min(MAX_PLY as u32 - 1)
}

impl RootMove {
    /// Whether no deeper search would change its score. Reductions can hide a quicker win until the depth is well
    /// beyond it.
    pub fn is_final_at(&self, depth: u32) -> bool {
        2 * (WIN - self.score.abs()) + 2 <= depth as i32
    }

    /// Noise never changes the order of forced results.
    fn noisy(&self, score: i32) -> i32 {
        if score::is_forced(score) { score } else { score + self.noise }
    }

    /// The score that this move needs for `noisy` to reach `bound`.
    fn needs(&self, bound: i32) -> i32 {
        if score::is_forced(bound) { bound } else { bound - self.noise }
    }
}

impl Tree<'_, '_> {
    pub(super) fn deepen(
        &mut self,
        game: &Game<'_>,
        limits: &Limits<'_>,
        mut listener: Listener<'_>,
    ) -> Option<Choice> {
        let (mut moves, node_limit) = (self.allowed_moves(limits), limits.nodes.unwrap_or(u64::MAX));
        let mut choice = Choice { best: moves.first()?.candidate.mv.into(), score: 0, depth: 0, nodes: 0 };
        let (mut pace, first_full) = (Pace::new(node_limit), self.first_useful_depth(limits));
        for depth in [1].into_iter().chain(first_full..=last_depth(limits)) {
            self.start_iteration(limits, depth, 1);
            self.fill_place(&mut moves, 0, limits, depth);
            let (best, depth) = (&moves[0], if self.is_stopped { choice.depth.max(1) } else { depth });
            let earlier = replace(
                &mut choice,
                Choice { best: best.candidate.mv.into(), score: best.score as i16, depth, nodes: self.nodes },
            );
            if let Some(listener) = &mut listener {
                listener(
                    &choice,
                    &line::expected(&|position| self.recall(position), game, choice.best, best.score, depth),
                );
            }
            let is_settled = best.is_final_at(depth) || moves.len() == 1 && !moves[0].is_stem && depth >= 3;
            let is_spent = pace.is_spent(&self.dials, [&earlier, &choice], best.nodes);
            if self.is_stopped || is_spent || is_settled && limits.depth.is_none() {
                break;
            }
        }
        Some(choice)
    }

    pub(super) fn start_iteration(&mut self, limits: &Limits<'_>, depth: u32, lines: u64) {
        let node_limit = limits.nodes.unwrap_or(u64::MAX);
        self.limit_nodes(if depth == 1 {
            node_limit.max(FIRST_ITERATION_NODES.saturating_mul(lines))
        } else {
            node_limit
        });
        if limits.nodes.is_none() {
            self.guard_against_capture_floods(depth);
        }
    }

    /// Brings the best of the moves from `place` on to that place, with its score.
    pub(super) fn fill_place(&mut self, moves: &mut Vec<RootMove>, place: usize, limits: &Limits<'_>, depth: u32) {
        self.aspire(&mut moves[place..], depth);
        if moves[place].is_stem && moves[place].score <= -FORCED && !self.is_stopped {
            // A side is lost only if every way of choosing loses.
            let (best, score) = (moves[place].candidate.mv, moves[place].score);
            let mut ways = self.root_moves(limits, &self.position.legal_moves());
            moves.truncate(place);
            moves.iter_mut().for_each(|placed| placed.is_stem = false);
            ways.retain(|way| moves.iter().all(|placed| placed.candidate.mv != way.candidate.mv));
            let index = ways.iter().position(|way| way.candidate.mv == best).unwrap_or(0);
            ways[..=index].rotate_right(1);
            ways[0].score = score;
            moves.append(&mut ways);
            self.aspire(&mut moves[place..], depth);
        }
    }

    pub(super) fn allowed_moves(&mut self, limits: &Limits<'_>) -> Vec<RootMove> {
        self.root_moves(limits, &Vec::from_iter(limits.among.iter().map(|&mv| mv.into())))
    }

    /// The best move and the score that the table has for a position.
    pub(super) fn recall(
        &self,
        position: &rulesmith_rules::Position<'_>,
    ) -> Option<(Option<rulesmith_rules::Move>, i32)> {
        let finding = self.table.probe(position.hash(), 0)?;
        Some((finding.best.and_then(|key| layout::position_in(position).move_for(key)).map(Into::into), finding.score))
    }

    /// The iteration after the first. Where earlier searches have seen this position, the next few would only list its
    /// moves again, which is dear for a small budget.
    fn first_useful_depth(&self, limits: &Limits<'_>) -> u32 {
        let known = self.probe().map_or(0, |finding| finding.depth as u32);
        let affordable = limits.nodes.filter(|_| limits.depth.is_none()).map_or(0, |nodes| (nodes / 32).max(1).ilog2());
        known.min(affordable).max(2)
    }

    /// The moves to choose among, in the order in which any node would try them.
    fn root_moves(&mut self, limits: &Limits<'_>, among: &[Move]) -> Vec<RootMove> {
        let finding = self.probe();
        self.frames[0].evaluation = (!self.position.is_pressed()).then(|| self.evaluations(finding.as_ref()).1);
        let score = self.frames[0].evaluation.unwrap_or(0);
        let (mut picker, mut moves) = (Picker::new(self, finding.and_then(|finding| finding.best)), Vec::new());
        let (lists_stems, among) = (self.lists_stems, HashSet::<_>::from_iter(among));
        self.lists_stems &= among.is_empty();
        while let Some(candidate) = picker.next(self) {
            if among.is_empty() || among.contains(&candidate.mv) {
                let is_stem = self.lists_stems && !candidate.wins();
                moves.push(RootMove { candidate, is_stem, nodes: 0, noise: self.noise(candidate.mv, limits), score });
            }
        }
        picker.finish(self);
        self.lists_stems = lists_stems;
        moves
    }

    /// It depends on the move's notation and not on its place in a list, so a move gets the same noise under any
    /// rules.
    fn noise(&self, mv: Move, limits: &Limits<'_>) -> i32 {
        if limits.noise == 0 {
            return 0;
        }
        let mix = |state: u64, byte: u8| SplitMix64::seed_from_u64(state ^ u64::from(byte)).next_u64();
        (self.position.uci(mv).bytes().fold(limits.noise_seed, mix) % (u64::from(limits.noise) + 1)) as i32
    }

    /// Searches to `depth` in a window that widens until the score lies inside it.
    fn aspire(&mut self, moves: &mut [RootMove], depth: u32) {
        let guess = moves[0].noisy(moves[0].score);
        let is_narrow = depth >= ASPIRATION_DEPTH && self.prunes && !score::is_forced(guess);
        let mut width = if is_narrow { self.dials.aspiration_window.max(1) } else { 2 * INFINITE };
        let (mut alpha, mut beta) = (guess - width, guess + width);
        // A move that has just beaten the window is confirmed a ply less deeply.
        let mut is_above = false;
        loop {
            let score = self.root(moves, depth as i32 - i32::from(is_above), alpha.max(-INFINITE), beta.min(INFINITE));
            (width, is_above) = (2 * width, score >= beta);
            match score {
                _ if self.is_stopped => return,
                _ if score <= alpha => alpha = score - width,
                _ if score >= beta => beta = score + width,
                _ => return,
            }
        }
    }

    /// Gives the best noisy score. Each move that proves better than those before it goes to the front at once, so an
    /// iteration that is cut short still counts.
    fn root(&mut self, moves: &mut [RootMove], depth: i32, mut alpha: i32, beta: i32) -> i32 {
        let mut best = -INFINITE;
        for index in 0..moves.len() {
            let root_move = &moves[index];
            let nodes = self.nodes;
            let reduction = self.root_reduction(&root_move.candidate, depth, index);
            let window = (root_move.needs(alpha), root_move.needs(beta));
            let mut search = |tree: &mut Self, way: &Candidate, alpha, is_first| {
                tree.after(way, |tree| {
                    tree.as_imagined(|tree| tree.child(depth, reduction, is_first && index == 0, (alpha, window.1)))
                })
            };
            let (way, score) = if root_move.is_stem {
                self.search_ways((root_move.candidate, root_move.nodes > 0), depth - reduction, window, &mut search)
            } else {
                (root_move.candidate, search(self, &root_move.candidate, window.0, true))
            };
            if self.is_stopped {
                break;
            }
            best = best.max(root_move.noisy(score));
            (moves[index].candidate, moves[index].nodes) = (way, moves[index].nodes + self.nodes - nodes);
            if best > alpha {
                alpha = best;
                moves[index].score = score;
                moves[..=index].rotate_right(1);
            }
            if best >= beta {
                break;
            }
        }
        best
    }
}
