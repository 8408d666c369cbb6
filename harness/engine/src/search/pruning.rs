//! The guesses that save work: cutting a node or a move, and searching a move less deeply or more.

use super::alpha_beta::Node;
use super::layout::{Color, Move, MoveKey, Piece};
use super::order::{Candidate, Picker};
use super::table::Finding;
use super::{Dials, Tree};
use crate::score::{self, FORCED};

/// Reductions are summed in this fraction of a ply.
const PLY: i32 = 1024;

impl Tree<'_, '_> {
    /// The node's score, if it can be guessed without trying its moves.
    #[inline(always)]
    pub(super) fn prune_node(&mut self, node: &Node, finding: Option<&Finding>) -> Option<i32> {
        let evaluation =
            node.evaluation.filter(|_| self.prunes && !node.is_principal && !score::is_forced(node.beta))?;
        let estimate = finding.map_or(evaluation, |finding| finding.refine(evaluation));
        if !self.advice.quiet_moves_are_small {
            return self.null_move(node, estimate);
        }
        // A chain of `or_else` would not be inlined.
        if let Some(score) = node.reverse_futility(&self.dials, estimate) {
            return Some(score);
        }
        match self.razoring(node, estimate) {
            None => self.null_move(node, estimate),
            razored => razored,
        }
    }

    /// So far behind that only a capture could help.
    #[inline(always)]
    fn razoring(&mut self, node: &Node, estimate: i32) -> Option<i32> {
        let is_hopeless = node.depth <= 3
            && estimate + self.dials.razor_base + self.dials.razor_per_ply * node.depth < node.alpha
            && !self.is_stalemate_near();
        is_hopeless.then(|| self.beyond_horizon(node.alpha, node.beta)).filter(|&score| score <= node.alpha)
    }

    /// Still ahead after giving the opponent a free move. Without officers, or where pieces are a burden, having to
    /// move is often the trouble.
    #[inline(always)]
    fn null_move(&mut self, node: &Node, estimate: i32) -> Option<i32> {
        let may_pass = !self.frames[self.ply].follows_pass
            && self.has_officers(self.position.turn())
            && self.advice.values_material
            && self.advice.moving_helps;
        if node.depth < 2 || estimate < node.beta + self.dials.pass_lead || !may_pass || self.is_stalemate_near() {
            return None;
        }
        let Dials { pass_base, pass_per_ply, pass_per_pawn, .. } = self.dials;
        let reduction = pass_base + pass_per_ply * node.depth + pass_per_pawn * (estimate - node.beta).min(600) / 100;
        let score = self.score_after_pass(node.depth - reduction / PLY, node.beta)?;
        (score >= node.beta).then_some(if score >= FORCED { node.beta } else { score })
    }

    /// Whether to leave out all of the node's remaining quiet moves.
    #[inline(always)]
    pub(super) fn prunes_quiets(&self, node: &Node) -> bool {
        self.may_prune_moves(node)
            && (node.is_late(&self.dials) || self.advice.quiet_moves_are_small && node.is_futile(&self.dials))
    }

    /// Whether to leave out a move that cannot catch up, that has failed too often, or that loses more material than
    /// the depth left could make up for.
    #[inline(always)]
    pub(super) fn prunes_move(&mut self, node: &Node, candidate: &Candidate, picker: &Picker) -> bool {
        if !self.may_prune_moves(node) || candidate.wins() {
            return false;
        }
        if self.tries_checks {
            std::hint::cold_path();
            if self.checks_directly(candidate.mv) {
                return false;
            }
            if !candidate.is_forcing && self.prunes_quiets(node) {
                return true;
            }
        }
        let Dials { capture_loss, quiet_loss, poor_rank, .. } = self.dials;
        if candidate.is_forcing {
            return self.advice.quiet_moves_are_small && node.is_futile_capture(&self.dials, candidate)
                || picker.is_at_losing_moves() && !self.exchange_reaches(candidate.mv, -capture_loss * node.depth);
        }
        let depth = node.likely_depth(&self.dials);
        depth <= 3 && candidate.rank < -poor_rank * node.depth
            || !candidate.is_sheltered && !self.exchange_reaches(candidate.mv, -quiet_loss * depth * depth)
    }

    #[inline(never)]
    fn checks_directly(&self, mv: Move) -> bool {
        let (position, us) = (&self.position, self.position.turn());
        let posts =
            |king| position.rules().origins(us, mv.promotion().unwrap_or(mv.piece()), king, position.occupied());
        mv.squares().is_some() && position.kings(!us).next_square().is_some_and(|king| posts(king).has(mv.to()))
    }

    /// Not before some move has been found that avoids a forced loss.
    #[inline(always)]
    fn may_prune_moves(&self, node: &Node) -> bool {
        self.prunes && node.best > -FORCED && !self.is_stalemate_near()
    }

    /// By how many plies a move is first searched less deeply.
    #[inline(always)]
    pub(super) fn reduction(&self, node: &Node, candidate: &Candidate, picker: &Picker) -> i32 {
        if !self.prunes || node.depth < 2 || node.tried == 0 {
            return 0;
        }
        if candidate.is_forcing {
            return if picker.is_at_losing_moves() { self.dials.reduce_losing / PLY } else { 0 };
        }
        let dials = &self.dials;
        let doubt = dials.reduce_cut * i32::from(node.is_cut) + dials.reduce_worsening * i32::from(!node.is_improving);
        (late_move_reduction(dials, node.depth, node.tried) + doubt - dials.relief_rank * candidate.rank / 1024) / PLY
    }

    pub(super) fn root_reduction(&self, candidate: &Candidate, depth: i32, tried: usize) -> i32 {
        let is_reducible = self.prunes && depth >= 3 && tried >= 2 && !candidate.is_forcing;
        if is_reducible { (late_move_reduction(&self.dials, depth, tried) - self.dials.relief_root) / PLY } else { 0 }
    }

    /// A node that should have a best move but has none on record is cheaper to look at shallowly first.
    #[inline(always)]
    pub(super) fn unguided_reduction(&self, node: &Node, remembered: Option<MoveKey>) -> i32 {
        i32::from(self.prunes && node.depth >= 4 && remembered.is_none() && (node.is_principal || node.is_cut))
    }

    /// A check has few answers, so it costs no depth.
    #[inline(always)]
    pub(super) fn extended(&self, depth: i32) -> i32 {
        depth + i32::from(self.prunes && self.position.in_check())
    }

    /// Whether a quiet move may end the game by a stalemate that is no draw. No evaluation sees that coming, so
    /// nothing is left out for its evaluation.
    #[inline(always)]
    fn is_stalemate_near(&self) -> bool {
        self.stalemate_decides && Color::ALL.into_iter().any(|color| !self.has_officers(color))
    }

    #[inline(always)]
    fn has_officers(&self, color: Color) -> bool {
        let position = &self.position;
        position.occupied_by(color) != position.pieces(color, Piece::Pawn) | position.kings(color)
    }
}

impl Node {
    /// So far ahead that the plies left will not change it.
    #[inline(always)]
    fn reverse_futility(&self, dials: &Dials, estimate: i32) -> Option<i32> {
        let margin =
            dials.lead_base + dials.lead_per_ply * self.depth - dials.lead_improving * i32::from(self.is_improving);
        (self.depth <= 8 && estimate - margin.max(0) >= self.beta).then_some((estimate + self.beta) / 2)
    }

    /// So many moves have failed that the rest will too.
    #[inline(always)]
    fn is_late(&self, dials: &Dials) -> bool {
        let (base, growth) = if self.is_improving {
            (dials.late_base_improving, dials.late_growth_improving)
        } else {
            (dials.late_base, dials.late_growth)
        };
        16 * self.tried as i32 >= base + growth * self.depth * self.depth
    }

    /// So far behind that a quiet move will not catch up.
    #[inline(always)]
    fn is_futile(&self, dials: &Dials) -> bool {
        let depth = self.likely_depth(dials);
        depth <= 6 && self.trails_by(dials.futile_base + dials.futile_per_ply * depth)
    }

    /// So far behind that this capture will not catch up.
    #[inline(always)]
    fn is_futile_capture(&self, dials: &Dials, capture: &Candidate) -> bool {
        self.depth <= 4
            && self.trails_by(capture.gain() + dials.futile_capture_base + dials.futile_capture_per_ply * self.depth)
    }

    /// About how deep the node's next quiet move would be searched.
    #[inline(always)]
    fn likely_depth(&self, dials: &Dials) -> i32 {
        (self.depth - late_move_reduction(dials, self.depth, self.tried) / PLY).max(0)
    }

    /// No evaluation tells how near a forced win is.
    #[inline(always)]
    fn trails_by(&self, margin: i32) -> bool {
        self.alpha < FORCED && self.evaluation.is_some_and(|evaluation| evaluation + margin <= self.alpha)
    }
}

/// Grows with the logarithms of the depth and of the number of moves tried.
#[inline(always)]
fn late_move_reduction(dials: &Dials, depth: i32, tried: usize) -> i32 {
    dials.reduce_base
        + log2_in_sixteenths(depth as u32) * log2_in_sixteenths(tried as u32 + 1) * dials.reduce_growth / 256
}

/// Exact at powers of two and linear between them.
#[inline(always)]
fn log2_in_sixteenths(value: u32) -> i32 {
    let whole = (value | 1).ilog2();
    (16 * whole + (value << 4 >> whole) % 16) as i32
}
