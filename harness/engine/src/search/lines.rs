//! Iterative deepening for several best lines. Each iteration finds the best move, then the best of the others, and so on.

use std::cmp::Reverse;

use rulesmith_rules::{Game, Move};

use super::root::{RootMove, last_depth};
use super::{Analysis, Limits, Tree};
use crate::score::{self, WIN};
use crate::searcher::{Line, line};

impl Tree<'_, '_> {
    /// An iteration that is cut short does not count, since scores of different depths cannot be ranked. The first one is
    /// cut short only by the clock, the stop flag or a flood of captures, and then gives the lines that it has come to.
    pub(super) fn deepen_lines(
        &mut self,
        game: &Game<'_>,
        limits: &Limits<'_>,
        count: usize,
        listener: &mut dyn FnMut(&Analysis),
    ) -> Analysis {
        let (mut moves, mut analysis) = (self.allowed_moves(limits), Analysis::default());
        if moves.is_empty() || count == 0 {
            return analysis;
        }
        self.tries_checks = true;
        for depth in 1..=last_depth(limits).max(1) {
            self.start_iteration(limits, depth, count as u64);
            let mut filled = 0;
            while filled < count.min(moves.len()) && !self.is_stopped {
                self.fill_place(&mut moves, filled, limits, depth);
                filled += usize::from(filled == 0 || !self.is_stopped);
            }
            analysis.nodes = self.nodes;
            if self.is_stopped && depth > 1 {
                break;
            }
            let best = &mut moves[..filled];
            best.sort_by_key(|root_move| Reverse(root_move.score));
            analysis.lines = best.iter().map(|root_move| self.line_of(game, root_move, depth)).collect();
            analysis.depth = depth;
            listener(&analysis);
            if self.is_stopped || limits.depth.is_none() && best.iter().all(|root_move| root_move.is_final_at(depth)) {
                break;
            }
        }
        analysis
    }

    fn line_of(&self, game: &Game<'_>, &RootMove { candidate, score, .. }: &RootMove, depth: u32) -> Line {
        let moves = line::expected(&|position| self.recall(position), game, candidate.mv.into(), score, depth);
        let mate = score::is_forced(score).then(|| score.signum() * winners_moves(game, &moves, score).max(1));
        Line { moves, score: score as i16, mate }
    }
}

/// They are counted along the `line` if it is whole, since a turn may have several moves.
fn winners_moves(game: &Game<'_>, line: &[Move], score: i32) -> i32 {
    let (plies, mut position) = (WIN - score.abs(), game.position().clone());
    if line.len() != plies as usize {
        return (plies + i32::from(score > 0)) / 2;
    }
    let winner = if score > 0 { position.turn() } else { !position.turn() };
    line.iter().filter(|&&mv| (position.turn() == winner, position.make(mv)).0).count() as i32
}
